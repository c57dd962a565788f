package simtest

func (g *generator) ruleset() table {
	g.actions, g.conditions = names("act", 1+g.upTo(3, 7)), names("state", g.upTo(2, 4))
	if !g.eldiron && !g.oneIn(3) {
		g.triggers = names("proc", g.upTo(2, 4))
	}
	r := table{
		"ruleset":        table{"id": "random", "version": "1.0.0", "schema_version": "2"},
		"attributes":     g.attributes(),
		"derived_stats":  g.derivedStats(),
		"resource_regen": g.regeneration(),
		"combat":         g.combat(),
		"conditions":     each(g.conditions, g.condition),
		"classes":        each([]string{"Knight", "Mage"}, g.class),
		"races":          each([]string{"Elf", "Orc"}, g.heritage),
		"progression":    g.progression(),
	}
	g.addGear(r)
	if g.eldiron {
		g.addEldironActions(r)
		return r
	}
	r["d20"], r["actions"], r["triggers"] = g.d20(), g.unlockable(each(g.actions, g.action)), each(g.triggers, g.trigger)
	if g.oneIn(3) {
		r["actions"].(table)[pick(g, g.actions...)].(table)["intent"] = "attack"
	}
	r["traits"], r["curves"] = each(traits, g.trait), table{"vigour": g.curve()}
	g.addGrants(r)
	if g.realtime && g.oneIn(2) {
		g.tools = names("tool", 2)
		r["tools"], r["projectiles"] = each(g.tools, g.tool), table{"dart": table{"speed_mm_per_tick": pick(g, 400, 1500)}}
	}
	return r
}

func (g *generator) attributes() table {
	roles := table{"health": "HP", "max_health": "MAX_HP", "level": "LEVEL", "experience": "XP"}
	health, pool := 3+g.upTo(5, 30), g.upTo(5, 12)
	defaults := table{
		"MAX_HP": health, "MAX_MP": pool, "LEVEL": 1, "XP": pick(g, 0, 0, 8), "STR": 2, "DEX": 1, "WIT": 1, "ARMOR": 0,
		"BREATH": 6, "MAX_BREATH": 6, "MOOD": "calm", "AWAKE": true, "OATHS": []string{"grim"},
	}
	if g.eldiron {
		defaults["HP"], defaults["MP"], defaults["inventory_slots"] = health, pool, pick(g, 8, 8, 8, 1)
	} else {
		roles["pool"], roles["max_pool"], roles["stamina"] = "MP", "MAX_MP", pick(g, "BREATH", "MP")
		g.maybe(6, defaults, "MP", 2.5)
	}
	if g.oneIn(12) {
		delete(roles, "max_health")
		defaults["HP"] = health
	}
	g.maybe(2, roles, "weapon_damage", pick(g, "STR", "WIT"))
	g.maybe(6, defaults, "DEX", 1.5)
	return table{
		"primary": stats, "resources": []string{"HP", "MAX_HP", "MP", "MAX_MP"}, "progression": []string{"LEVEL", "XP"},
		"roles": roles, "defaults": defaults,
	}
}

// derivedStats has no cycles, since nothing derives STR or DEX and resources are read as stored.
func (g *generator) derivedStats() table {
	d := table{}
	for _, name := range []string{"WIT", "ARMOR", "MAX_HP", "MAX_MP"} {
		stat := table{"minimum": 1, "formula": pick(g, "base", "base + floor(STR / 2)", "base + level", "base + DEX * 0.5", "base + 2 / STR", "base + "+g.curveName())}
		g.maybe(4, stat, "maximum", pick(g, 4, 20))
		if !g.eldiron {
			g.maybe(5, stat, "formula", "base + "+pick(g, "condition."+pick(g, g.conditions...), "item.herb", "trait.swift"))
		}
		if other, ok := (table{"MAX_MP": "HP", "MAX_HP": "MP"})[name]; ok {
			g.maybe(3, stat, "formula", "base + "+other.(string)+" / 3")
		}
		g.maybe(6, d, name, stat)
	}
	return d
}

func (g *generator) regeneration() table {
	r := table{}
	for _, name := range []string{"MP", "HP", "BREATH"} {
		regen := table{"amount": pick(g, 1, 2, 0.5), "per_seconds": g.between(1, 3), "when": pick(g, "active", "always")}
		g.maybe(3, regen, "max", "MAX_MP")
		g.maybe(5, r, name, regen)
	}
	return r
}

func (g *generator) curve() table {
	return pick(g, table{"kind": "linear", "base": 1, "per_level": 0.5}, table{"kind": "steps", "points": table{"level_1": 0, "level_3": 2}})
}

func (g *generator) combat() table {
	c := table{"kinds": each(kinds, g.damageKind)}
	g.addStageFormulas(c, 16)
	g.maybe(2, c, "unarmed_damage", g.rollTable())
	g.maybe(4, c, "default_attack_cooldown", g.span())
	if g.realtime {
		g.maybe(3, c, "tick", pick(g, 0.1, 0.5, 1))
	} else {
		c["clock"] = "rounds"
	}
	if !g.eldiron {
		c["healing_revives"] = g.oneIn(2)
		g.maybe(5, c, "speed", pick(g, 1, 2.5))
		g.maybe(3, c, "gravity_mm_per_tick2", 14)
		g.maybe(2, c, "ambush_condition", pick(g, g.conditions...))
	}
	return c
}

func (g *generator) damageKind() table {
	k := table{}
	g.maybe(3, k, "damage", pick(g,
		table{"attacker_bonus_attribute": "WIT", "bonus_attribute": "STR", "bonus_every": 3},
		table{"bonus": pick(g, -1, 0.5, 1), "source_bonus_attribute": "EDGE"}))
	g.maybe(2, k, "reduction", pick(g,
		table{"attribute": "ARMOR", "equipped_armor_attribute": "ARMOR"},
		table{"bonus": pick(g, -1, 0.5), "bonus_attribute": "DEX", "bonus_every": 2}))
	g.addStageFormulas(k, 8)
	return k
}

// addStageFormulas gives each stage a formula one time in n. Some divide by zero.
func (g *generator) addStageFormulas(t table, n int) {
	g.maybe(n, t, "outgoing_damage", pick(g, "value * 1.5 - attacker.DEX / 2", "value + source.EDGE + weapon.EDGE", "value + attacker.equipped.ARMOR"))
	g.maybe(n, t, "incoming_damage", pick(g, "value - defender.ARMOR * 0.5", "value * 2 / defender.DEX", "value - armor.ARMOR - defender.weapon.EDGE"))
}

func (g *generator) d20() table {
	d := table{
		"level_mod": []int{1, 2, 2, 3}, "saves": table{"reflex": "DEX", "will": "WIT"},
		"partial_margin": g.between(0, 5), "overdraw": g.oneIn(2),
		"crit": pick(g, "double_dice", "double_total", "none"), "halves": pick(g, "down", "up"),
		"situations": each(names("case", g.upTo(2, 5)-1), g.situation),
	}
	g.maybe(3, d, "resist_mod", []int{0, 2})
	g.maybe(2, d, "backlash", pick(g, "1d2", "1d4", "2", "1d2+level"))
	g.maybe(3, d, "initiative", pick(g, "DEX", "DEX + level", "HP / 4 - 9 * scene.night"))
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
