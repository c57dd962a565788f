package simtest

import "slices"

func (g *generator) scenario() table {
	combatants := names("fighter", 1+g.upTo(1, 3))
	side := func() (seats []string) {
		for range pick(g, 1, g.upTo(2, 4)) {
			seats = append(seats, pick(g, combatants...))
		}
		return seats
	}
	fight := table{"a": side(), "b": side(), "order": pick(g, "initiative", "listed"), "max_time": 2 + g.upTo(5, 25)}
	g.maybe(3, fight, "scene", []string{"night"})
	g.maybe(4, fight, "distance", pick(g, 0, 3, 7))
	g.maybe(6, fight, "ambush", pick(g, "a", "b"))
	return table{"seed": g.between(1, 1000), "combatants": each(combatants, g.combatant), "fight": fight}
}

func (g *generator) combatant() table {
	c := table{"race": pick(g, "Elf", "Orc"), "level": g.between(1, 3)}
	if !g.oneIn(4) {
		c["class"] = pick(g, "Knight", "Mage")
	}
	if !g.oneIn(5) {
		c["priority"] = g.priority()
	}
	attributes := table{}
	g.maybe(3, attributes, pick(g, stats...), g.between(0, 4))
	g.maybe(6, attributes, pick(g, "HP", "MP"), pick(g, 2, 3, 3+g.upTo(6, 40)))
	g.maybe(4, attributes, "MOOD", pick(g, moods...))
	c["attributes"] = attributes
	g.maybe(3, c, "equipment", g.some(3, gear))
	g.maybe(6, c, "traits", g.some(2, traits))
	g.maybe(6, c, "abilities", []string{pick(g, "basic", "advanced")})
	g.maybe(10, c, "banned", []string{pick(g, g.actions...)})
	g.addTriggers(c)
	if !g.eldiron {
		g.maybe(5, c, "house", "Oak")
		g.maybe(10, c, "creature", "wolf")
		c["companions"] = g.large && !g.oneIn(4)
	}
	g.maybe(3, c, "items", table{pick(g, goods...): g.between(0, 3)})
	g.maybe(5, c, "conditions", g.some(2, g.conditions))
	g.maybe(2, c, "focus", pick(g, "weakest", "strongest", "first", "random"))
	g.maybe(10, c, "random", true)
	g.maybe(6, c, "position", []int{g.between(-3, 3), g.between(-3, 3)})
	g.maybe(8, c, "speed", pick(g, 0, 1.5, 6))
	g.maybe(5, c, "radius", 0.4)
	g.maybe(10, c, "facing", []int{pick(g, -1, 1), g.between(-1, 1)})
	g.maybe(20, c, "structure", true)
	g.maybe(10, c, "strategy", "hold")
	if g.oneIn(8) {
		c["strategy"], c["keep_distance"] = "keep_distance", pick(g, 1.5, 3)
	}
	if g.realtime {
		g.maybe(3, c, "reaction", g.span())
	}
	if g.tools != nil && !g.oneIn(3) {
		c["tool"], c["wielder"], c["aim"] = pick(g, g.tools...), pick(g, "human", "ai"), pick(g, "fixed", "track")
		c["priority"] = append(g.priority()[1:], table{"action": "tool"})
	}
	return c
}

func (g *generator) priority() (entries []table) {
	for _, action := range append(g.some(5, g.actions), pick(g, "auto_attack", pick(g, g.actions...))) {
		e := table{"action": action}
		g.maybe(4, e, "when", g.test())
		g.maybe(4, e, "overdraw", true)
		entries = append(entries, e)
	}
	return entries
}

// addCrawl leads both sides of the scenario's fight against one of them after the other.
func (g *generator) addCrawl(scenario table) {
	fight := scenario["fight"].(table)
	a, b := fight["a"].([]string), fight["b"].([]string)
	delete(fight, "a")
	delete(fight, "b")
	fight["max_time"] = 60
	last := table{"enemies": a}
	g.maybe(3, last, "scene", []string{"night"})
	g.maybe(3, last, "distance", 5)
	g.maybe(3, last, "ambush", pick(g, "a", "b"))
	finds := []table{{"item": "arrow", "quantity": 2}, {"item": "herb", "weight": g.between(0, 3)}, {"weight": 1}}
	scenario["crawl"] = table{
		"party": slices.Concat(a, b), "start": "first",
		"loot": table{"chest": table{"rolls": g.between(1, 3), "entries": finds}},
		"rooms": table{
			"first":  table{"enemies": b[:1], "loot": "chest", "exits": []table{{"to": "shrine", "weight": g.between(1, 3)}, {"to": "last"}}},
			"shrine": table{"rest": table{"health": pick(g, 0.3, 1), "pool": 0.5}, "exits": "last"},
			"last":   last,
		},
	}
}
