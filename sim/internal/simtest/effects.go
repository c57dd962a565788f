package simtest

func (g *generator) action() table {
	a := g.actionFrame()
	hostile := isHostile(a)
	result := g.effects(hostile || a["target"] == "any_entity" && g.oneIn(2))
	g.maybe(30, result, "script", "ring")
	a["result"] = result
	g.maybe(4, a, "targets", g.between(2, 3))
	g.maybe(5, a, "cooldown_group", pick(g, "arms", "arms", "arts"))
	g.maybe(6, a, "refuse_futile", true)
	g.maybe(8, a, "refuse_zero", true)
	g.maybe(8, a, "with_weapon", true)
	g.maybe(12, a, "range", table{"source": "weapon", "fallback": 2})
	g.maybe(6, a["requires"].(table), "when", g.test())
	if !g.oneIn(4) {
		a["d20"] = g.check(hostile || g.oneIn(4))
	}
	return a
}

func isHostile(action table) bool {
	return action["target"] == "hostile_entity" || action["target"] == "hostile_or_neutral_entity"
}

// unlockable ties the first two actions to the abilities that classes unlock.
func (g *generator) unlockable(actions table) table {
	for i, ability := range []string{"advanced", "basic"} {
		actions[g.actions[i]].(table)["requires"].(table)["ability"] = ability
	}
	return actions
}

// actionFrame returns the keys of an action that both schemas have.
func (g *generator) actionFrame() table {
	requires := table{}
	g.maybe(8, requires, "attributes", g.list(1, g.predicate))
	g.maybe(8, requires, "target_attributes", g.list(1, g.predicate))
	a := table{"target": "hostile_entity", "requires": requires}
	g.maybe(3, a, "target", pick(g, "self", "friendly_or_self", "friendly_or_self", "friendly_entity", "any_entity", "hostile_or_neutral_entity"))
	if g.oneIn(2) || g.realtime && !g.oneIn(6) {
		a["cooldown"] = g.span()
	}
	g.maybe(3, a, "cost", table{pick(g, "MP", "MP", "MP", "HP"): pick(g, 1, 2, 3, 1.5)})
	g.maybe(12, a, "cost", table{"MP": 1, pick(g, "HP", "BREATH", "DEX"): g.between(1, 2)})
	g.maybe(6, a, "consumes", []table{{"item": pick(g, goods...), "quantity": g.between(1, 2)}})
	g.maybe(4, a, "range", pick[any](g, 1.5, 4, "weapon"))
	return a
}

func (g *generator) predicate() table {
	has, is := pick(g, "contains", "not_contains"), pick(g, "equals", "not_equals")
	if g.oneIn(2) {
		return table{"id": pick(g, "STR", "DEX", "HP", "MP"), pick(g, "at_least", "at_most", is): g.between(1, 4)}
	}
	predicates := []table{
		{"id": "traits", has: pick(g, traits...)}, {"id": pick(g, "OATHS", "MOOD"), has: pick(g, moods...)},
		{"id": "MOOD", is: pick(g, moods...)}, {"id": "AWAKE", is: g.oneIn(2)}, {"id": "race", is: "Elf"}, {"id": "class", is: "Mage"},
	}
	if id := pick(g, g.conditions...); g.eldiron {
		predicates = append(predicates, table{"id": "conditions", has: id}, table{"id": "condition_" + id + "_stacks", "at_most": 1})
	}
	return pick(g, predicates...)
}

func (g *generator) check(resistible bool) table {
	c, saves := table{}, resistible && !g.oneIn(4)
	if saves {
		c["save"], c["resist_dc"] = pick(g, "reflex", "will"), g.dc(15)
		c["on_resist"] = pick(g, "negate", "half", "clean_hit")
	}
	if !saves || !g.oneIn(4) {
		c["cast_dc"] = g.dc(9)
		g.maybe(4, c, "stat", pick(g, stats...))
	}
	return c
}

func (g *generator) dc(usual int) any {
	if g.oneIn(4) {
		return "12 + " + g.number()
	}
	if g.oneIn(20) {
		return pick[any](g, 11.5, "12 + 9000 * clamp(target.HP - HP, -9, 9)")
	}
	return usual + g.between(-4, 4)
}

func (g *generator) effects(hostile bool) table {
	e := table{}
	switch {
	case hostile && g.oneIn(6):
		e["damage"] = "weapon"
	case hostile && !g.oneIn(6):
		e["damage"], e["damage_kind"] = g.amount(), pick(g, kinds...)
	case !hostile && !g.oneIn(3):
		e["healing"] = g.amount()
	}
	g.maybe(16, e, "healing", g.amount())
	g.maybe(4, e, "modify", g.list(2, g.modify))
	g.maybe(8, e, "remove_condition", g.conditionEffect())
	if len(e) == 0 || g.oneIn(3) {
		e["apply_condition"] = g.list(2, g.conditionEffect)
	}
	return e
}

func (g *generator) conditionEffect() table {
	return table{"id": pick(g, g.conditions...), "recipient": pick(g, "target", "target", "actor")}
}

func (g *generator) modify() table {
	m := table{"recipient": pick(g, "target", "actor"), "minimum": 0}
	switch g.IntN(8) {
	case 0:
		m["attribute"], m["add"], m["maximum"] = pick(g, stats...), pick(g, -1, 1, 2, 0.5), 4
	case 1:
		return table{"attribute": pick(g, stats...), "set": pick[any](g, 0, 1, 3, 1.5)}
	case 2:
		return pick(g, table{"attribute": "MOOD", "set": pick(g, moods...)}, table{"attribute": "AWAKE", "set": g.oneIn(2)})
	case 3:
		m["attribute"], m["add"], m["maximum"] = pick(g, "MAX_HP", "MAX_MP"), pick(g, -3, 2), 40
	case 4:
		return table{"recipient": m["recipient"], "resource": pick(g, "MP", "HP"), "add": pick(g, -2, 3)}
	default:
		resource := pick(g, "MP", "MP", "HP")
		m["resource"], m["add"], m["maximum_attribute"] = resource, pick(g, -3, -1, 2), "MAX_"+resource
	}
	return m
}

// addEldironActions makes r a schema 1 ruleset, whose actions each do one thing.
func (g *generator) addEldironActions(r table) {
	r["ruleset"].(table)["schema_version"] = "1"
	roll := func() table {
		return table{"damage": g.rollTable(), "healing": g.rollTable(), "damage_kind": pick(g, kinds...)}
	}
	r["abilities"], r["spells"] = each([]string{"basic", "advanced"}, roll), table{"spark": roll()}
	r["classes"].(table)["Mage"].(table)["unlocks"].(table)["level_1"].(table)["spells"] = []string{"spark"}
	actions := each(g.actions, func() table {
		a := g.actionFrame()
		switch hostile := isHostile(a); {
		case g.oneIn(3):
			a["result"] = pick(g, table{"apply_condition": g.conditionEffect()}, table{"modify": g.list(2, g.modify)}, table{"remove_condition": g.conditionEffect()})
		case hostile && g.oneIn(2):
			a["kind"], a["result"] = "attack", table{"damage": pick(g, "weapon", "abilities.basic.damage")}
		case hostile:
			a["requires"], a["result"] = table{"spell": "spark"}, table{"damage": "spells.spark.damage"}
		default:
			a["requires"], a["result"] = table{"spell": "spark"}, table{"healing": "spells.spark.healing"}
		}
		return a
	})
	actions["attack"] = table{"kind": "attack", "intent": "attack", "target": "hostile_entity", "range": "weapon", "cooldown": 1, "result": table{"damage": "weapon"}}
	actions["spark"] = table{"target": "hostile_entity", "cooldown": g.span(), "requires": table{"spell": "spark"}, "result": table{"damage": "spells.spark.damage"}}
	r["actions"], g.actions = g.unlockable(actions), append(g.actions, "attack", "spark")
}

func (g *generator) condition() table {
	c := table{"stacking": pick(g, "refresh", "replace", "stack", "ignore")}
	if c["stacking"] == "stack" {
		c["max_stacks"] = g.between(2, 3)
	}
	if !g.oneIn(6) {
		c["duration"] = g.span()
		if !g.eldiron {
			g.maybe(5, c, "prevents_actions", true)
		}
	}
	g.maybe(5, c, "immune_traits", []string{pick(g, traits...)})
	g.maybe(2, c, "modifiers", g.list(2, g.modifier))
	periodic := table{"interval": g.span(), "effects": g.list(2, g.pulse)}
	g.maybe(3, periodic, "initial_delay", pick(g, 0, g.span()))
	g.maybe(2, c, "periodic", periodic)
	if g.oneIn(2) {
		g.addTriggers(c)
	}
	return c
}

func (g *generator) modifier() table {
	m := pick(g, table{"add": g.between(1, 3)}, table{"add": -1, "minimum": 0}, table{"multiply": pick(g, 0.5, 2)}, table{"add": 0.5, "maximum": 12})
	if !g.eldiron {
		g.maybe(5, m, "percent", 25)
	}
	m["attribute"] = pick(g, append([]string{"MAX_HP", "MAX_MP"}, stats...)...)
	return m
}

func (g *generator) pulse() table {
	switch g.IntN(7) {
	case 0:
		return table{"healing": g.between(1, 2)}
	case 1:
		return table{"resource": pick(g, "MP", "HP"), "add": pick(g, -1, 1), "minimum": 0, "maximum": 9}
	case 2:
		return table{"attribute": pick(g, "STR", "DEX", "MAX_HP"), "add": pick(g, -1, 0.5, 1), "minimum": 1, "maximum": 9}
	}
	return table{"damage": pick(g, 1, 2, 1.5), "damage_kind": pick(g, kinds...)}
}
