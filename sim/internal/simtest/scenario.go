package simtest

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
	g.maybe(8, fight, "ambush", pick(g, "a", "b"))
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
	g.maybe(3, c, "attributes", table{pick(g, stats...): g.between(0, 4)})
	g.maybe(3, c, "items", table{pick(g, goods...): g.between(0, 3)})
	g.maybe(5, c, "conditions", g.some(2, g.conditions))
	g.maybe(2, c, "focus", pick(g, "weakest", "strongest", "first", "random"))
	g.maybe(10, c, "random", true)
	g.maybe(6, c, "position", []int{g.between(-3, 3), g.between(-3, 3)})
	g.maybe(8, c, "speed", pick(g, 0, 1.5, 6))
	g.maybe(10, c, "strategy", "hold")
	if g.oneIn(10) {
		c["strategy"], c["keep_distance"] = "keep_distance", 3
	}
	if g.realtime {
		g.maybe(3, c, "reaction", g.span())
	}
	if g.tools != nil && g.oneIn(2) {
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
