package simtest

func (g *generator) heritage() table {
	h := table{"attributes": table{pick(g, stats...): g.between(0, 3)}, "traits": g.some(1, traits), "progression": table{}}
	g.maybe(6, h, "combat", table{"kinds": table{pick(g, kinds...): g.damageKind()}})
	g.maybe(6, h["progression"].(table), "xp", table{"kill": table{"per_attacker_level": 2}})
	g.maybe(8, h["progression"].(table), "damage", table{"base": 1, "per_level": 0.5})
	g.addTriggers(h)
	return h
}

func (g *generator) class() table {
	c := g.heritage()
	c["primary_attributes"] = []string{pick(g, stats[:3]...)}
	c["unlocks"] = table{"level_1": table{"abilities": []string{"basic"}}, "level_2": table{"abilities": []string{"advanced"}}}
	c["starting_loadout"] = table{"weapons": g.some(1, []string{"sword", "bow"}), "armor": g.some(2, []string{"mail", "helm"}), "inventory": g.some(2, goods)}
	c["progression"].(table)["level"] = table{
		"primary_attribute_gain": g.between(0, 1),
		"resource_gains":         []table{{"attribute": "HP", "maximum_attribute": "MAX_HP", "per_level": g.upTo(1, 4)}},
	}
	if !g.eldiron {
		c["key_stat"] = pick(g, stats[:3]...)
	}
	return c
}

func (g *generator) progression() table {
	p := table{
		"level": table{"max_level": 4}, "xp_table": table{"level_2": 10, "level_3": 25, "level_4": 60},
		"xp": table{"kill": table{"base": 5, "per_defender_level": 5}},
	}
	if !g.eldiron {
		g.maybe(4, p, "xp", table{"kill": "12 * target.level - level"})
	}
	g.maybe(6, p, "xp", table{})
	g.maybe(4, p, "damage", table{"base": 1, "gain": "STR / 2"})
	return p
}

func (g *generator) trait() table {
	t := table{}
	g.maybe(3, t, "immunities", []string{pick(g, kinds[1:]...)})
	g.maybe(2, t, "vulnerabilities", table{pick(g, kinds...): pick(g, 0.5, 1.5, 2)})
	g.maybe(3, t, "modifiers", g.list(1, g.modifier))
	if g.oneIn(3) {
		g.addTriggers(t)
	}
	return t
}

// addGrants adds a set, a house, and a creature that is one of its perks.
func (g *generator) addGrants(r table) {
	grants := func() table {
		t := table{"attributes": table{pick(g, stats...): 1}, "traits": g.some(1, traits)}
		g.addTriggers(t)
		return t
	}
	set, perk := grants(), grants()
	set["pieces"], set["needs"] = []string{"sword", "mail", "helm"}, g.between(1, 3)
	perk["level"], perk["companions"] = g.between(1, 2), []string{"wolf"}
	r["sets"], r["houses"] = table{"suit": set}, table{"Oak": table{"perks": table{"pack": perk}}}
	r["creatures"] = table{"wolf": table{"attributes": table{"MAX_HP": 3 + g.upTo(2, 6)}, "priority": g.priority()}}
}
