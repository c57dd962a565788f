package simtest

func (g *generator) ruleset() table {
	g.actions, g.conditions = names("act", 1+g.upTo(3, 7)), names("state", g.upTo(2, 4))
	if !g.eldiron && g.oneIn(2) {
		g.triggers = names("proc", g.upTo(2, 4))
	}
	r := table{
		"ruleset":    table{"id": "random", "version": "1.0.0", "schema_version": "2"},
		"attributes": g.attributes(),
		"combat":     g.combat(),
		"conditions": each(g.conditions, g.condition),
		"classes":    each([]string{"Knight", "Mage"}, g.class),
		"races":      each([]string{"Elf", "Orc"}, g.heritage),
		"equipment": table{
			"weapon_slots": []string{"hand"}, "armor_slots": []string{"body"},
			"weapon_categories": table{"arm": table{"handed": "one_handed"}}, "armor_categories": table{"coat": table{}},
		},
		"items": g.items(),
		"progression": table{
			"level": table{"max_level": 4}, "xp_table": table{"level_2": 10, "level_3": 25, "level_4": 60},
			"xp": table{"kill": table{"base": 5, "per_defender_level": 5}},
		},
	}
	derived := pick(g, "base + floor(STR / 2)", "base + level", "base + DEX * 0.5")
	g.maybe(3, r, "derived_stats", table{pick(g, "WIT", "ARMOR", "MAX_HP"): table{"formula": derived, "minimum": 1}})
	g.maybe(3, r, "resource_regen", table{pick(g, "MP", "MP", "HP"): table{
		"amount": pick(g, 1, 2, 0.5), "per_seconds": g.between(1, 3), "when": pick(g, "active", "always"),
	}})
	if g.eldiron {
		g.addEldironActions(r)
		return r
	}
	r["d20"], r["actions"], r["triggers"] = g.d20(), g.unlockable(each(g.actions, g.action)), each(g.triggers, g.trigger)
	r["traits"] = each(traits, g.trait)
	if g.realtime && g.oneIn(3) {
		g.tools = names("tool", 2)
		r["tools"], r["projectiles"] = each(g.tools, g.tool), table{"dart": table{"speed_mm_per_tick": 1500}}
	}
	return r
}

func (g *generator) attributes() table {
	roles := table{"health": "HP", "max_health": "MAX_HP", "level": "LEVEL", "experience": "XP"}
	health, pool := 3+g.upTo(5, 30), g.upTo(5, 12)
	defaults := table{"MAX_HP": health, "MAX_MP": pool, "LEVEL": 1, "XP": 0, "STR": 2, "DEX": 1, "WIT": 1, "ARMOR": 0}
	if g.eldiron {
		defaults["HP"], defaults["MP"], defaults["inventory_slots"] = health, pool, 8
	} else {
		roles["pool"], roles["max_pool"] = "MP", "MAX_MP"
		g.maybe(6, defaults, "MP", 2.5)
	}
	g.maybe(6, defaults, "DEX", 1.5)
	return table{
		"primary": stats, "resources": []string{"HP", "MAX_HP", "MP", "MAX_MP"}, "progression": []string{"LEVEL", "XP"},
		"roles": roles, "defaults": defaults,
	}
}

func (g *generator) combat() table {
	c := table{"kinds": each(kinds, g.damageKind), "unarmed_damage": g.rollTable()}
	if g.realtime {
		g.maybe(3, c, "tick", pick(g, 0.1, 0.5, 1))
	} else {
		c["clock"] = "rounds"
	}
	if !g.eldiron {
		c["healing_revives"] = g.oneIn(2)
		g.maybe(2, c, "ambush_condition", pick(g, g.conditions...))
	}
	return c
}

func (g *generator) damageKind() table {
	k := table{}
	g.maybe(3, k, "damage", table{"attacker_bonus_attribute": "WIT", "bonus_attribute": "STR", "bonus_every": 3})
	g.maybe(2, k, "reduction", table{"attribute": "ARMOR", "equipped_armor_attribute": "ARMOR"})
	g.maybe(8, k, "outgoing_damage", "value * 1.5 - attacker.DEX / 2")
	g.maybe(8, k, "incoming_damage", pick(g, "value - defender.ARMOR * 0.5", "value * 2 / defender.DEX"))
	return k
}

func (g *generator) d20() table {
	d := table{
		"level_mod": []int{1, 2, 2, 3}, "saves": table{"reflex": "DEX", "will": "WIT"},
		"partial_margin": g.between(0, 5), "overdraw": g.oneIn(2),
		"crit": pick(g, "double_dice", "double_total", "none"), "halves": pick(g, "down", "up"),
		"situations": each(names("case", g.upTo(2, 5)-1), g.situation),
	}
	g.maybe(3, d, "resist_mod", []int{0, 2})
	g.maybe(2, d, "backlash", pick(g, "1d2", "1d4", "2"))
	g.maybe(3, d, "initiative", pick(g, "DEX", "DEX + level"))
	return d
}

func (g *generator) situation() table {
	s := table{}
	for _, key := range g.some(3, []string{"cast", "cast_dc", "resist", "damage_dice", "cast_advantage", "resist_advantage"}) {
		s[key] = g.number()
	}
	if !g.oneIn(4) {
		s["when"] = g.test()
	}
	return s
}

func (g *generator) heritage() table {
	h := table{"attributes": table{pick(g, stats...): g.between(0, 3)}, "traits": g.some(1, traits)}
	g.maybe(6, h, "combat", table{"kinds": table{pick(g, kinds...): g.damageKind()}})
	g.addTriggers(h)
	return h
}

func (g *generator) class() table {
	c := g.heritage()
	c["primary_attributes"] = []string{pick(g, stats[:3]...)}
	c["unlocks"] = table{"level_1": table{"abilities": []string{"basic"}}, "level_2": table{"abilities": []string{"advanced"}}}
	c["starting_loadout"] = table{"weapons": g.some(1, []string{"sword", "bow"}), "armor": g.some(1, []string{"mail"}), "inventory": g.some(2, goods)}
	c["progression"] = table{"level": table{
		"primary_attribute_gain": g.between(0, 1),
		"resource_gains":         []table{{"attribute": "HP", "maximum_attribute": "MAX_HP", "per_level": g.upTo(1, 4)}},
	}}
	if !g.eldiron {
		c["key_stat"] = pick(g, stats[:3]...)
	}
	return c
}

func (g *generator) trait() table {
	t := table{}
	g.maybe(3, t, "immunities", []string{pick(g, kinds[1:]...)})
	g.maybe(2, t, "vulnerabilities", table{pick(g, kinds...): pick(g, 0.5, 1.5, 2)})
	g.maybe(3, t, "modifiers", g.list(1, g.modifier))
	return t
}

func (g *generator) items() table {
	weapon := func(attributes table) table {
		attributes["attack_cooldown"], attributes["quality"] = g.span(), pick(g, 20, 100)
		w := table{"category": "arm", "slot": "hand", "damage": g.rollTable(), "attributes": attributes}
		g.addTriggers(w)
		return w
	}
	return table{
		"weapons":  table{"sword": weapon(table{}), "bow": weapon(table{"range": 6, "ammunition": "arrow", "damage_kind": pick(g, kinds...)})},
		"armor":    table{"mail": table{"category": "coat", "slot": "body", "attributes": table{"ARMOR": 1}}},
		"supplies": each(goods, func() table { return table{"attributes": table{"quantity": g.upTo(3, 8)}} }),
	}
}

func (g *generator) tool() table {
	t := table{
		"action": "melee", "reach_mm": pick(g, 1200, 2500), "windup_ticks": g.between(1, 3), "recover_ticks": g.between(2, 5),
		"arc_permille": pick(g, 0, 700), "targets": g.between(1, 3),
		"combo": g.list(2, func() table { return table{"damage": g.dice(), "power_permille": pick(g, 1000, 1500)} }),
	}
	if g.oneIn(3) {
		t["action"], t["projectile"], t["reach_mm"], t["ammo"] = "ranged", "dart", 6000, "arrow"
	}
	g.maybe(3, t, "hit_status", pick(g, g.conditions...))
	g.maybe(5, t, "lift_mm_per_tick", 30)
	return t
}
