package simtest

func (g *generator) action() table {
	a := g.actionFrame()
	hostile := a["target"] == "hostile_entity"
	a["result"] = g.effects(hostile)
	g.maybe(4, a, "targets", g.between(2, 3))
	g.maybe(8, a, "cooldown_group", "shared")
	g.maybe(8, a, "refuse_futile", true)
	g.maybe(6, a["requires"].(table), "when", g.test())
	if !g.oneIn(4) {
		a["d20"] = g.check(hostile)
	}
	return a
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
	g.maybe(3, a, "target", pick(g, "self", "friendly_or_self", "friendly_or_self", "friendly_entity", "any_entity"))
	if g.oneIn(2) || g.realtime && !g.oneIn(6) {
		a["cooldown"] = g.span()
	}
	g.maybe(3, a, "cost", table{pick(g, "MP", "MP", "MP", "HP"): pick(g, 1, 2, 3, 1.5)})
	g.maybe(6, a, "consumes", []table{{"item": pick(g, goods...), "quantity": g.between(1, 2)}})
	g.maybe(4, a, "range", pick[any](g, 1.5, 4, "weapon"))
	return a
}

func (g *generator) predicate() table {
	if g.oneIn(3) {
		return table{"id": "traits", pick(g, "contains", "not_contains"): pick(g, traits...)}
	}
	return table{"id": pick(g, "STR", "HP", "MP"), pick(g, "at_least", "at_most", "equals", "not_equals"): g.between(1, 4)}
}

func (g *generator) check(hostile bool) table {
	c, saves := table{}, hostile && !g.oneIn(4)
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
	g.maybe(5, e, "modify", g.list(2, g.modify))
	g.maybe(8, e, "remove_condition", g.conditionEffect())
	if len(e) == 0 || g.oneIn(3) {
		e["apply_condition"] = g.conditionEffect()
	}
	return e
}

func (g *generator) conditionEffect() table {
	return table{"id": pick(g, g.conditions...), "recipient": pick(g, "target", "target", "actor")}
}

func (g *generator) modify() table {
	m := table{"recipient": pick(g, "target", "actor"), "minimum": 0}
	switch g.IntN(4) {
	case 0:
		m["attribute"], m["add"], m["maximum"] = pick(g, stats...), pick(g, -1, 1, 2), 4
	case 1:
		return table{"attribute": pick(g, stats...), "set": g.between(0, 3)}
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
		switch hostile := a["target"] == "hostile_entity"; {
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
	switch g.IntN(5) {
	case 0:
		return table{"healing": g.between(1, 2)}
	case 1:
		return table{"resource": pick(g, "MP", "HP"), "add": pick(g, -1, 1), "minimum": 0, "maximum": 9}
	}
	return table{"damage": pick(g, 1, 2, 1.5), "damage_kind": pick(g, kinds...)}
}

// trigger returns one that cannot set off an endless chain.
func (g *generator) trigger() table {
	t := table{
		"on":     pick(g, "start", "hit", "being_hit", "crit", "resist", "kill", "down", "condition_applied", "condition_removed", "health_below", "health_above"),
		"target": pick(g, "self", "other", "enemies", "allies"),
	}
	if t["on"] == "kill" && t["target"] == "other" {
		t["target"] = "enemies"
	}
	t["result"] = g.effects(t["target"] == "other" || t["target"] == "enemies")
	if t["on"] == "health_below" || t["on"] == "health_above" {
		t["threshold"] = 0.5
	}
	if g.oneIn(2) {
		t["cooldown"] = g.span()
	} else {
		t["charges"] = 1
	}
	g.maybe(3, t, "chance", pick(g, 0.25, 0.5))
	g.maybe(5, t, "when", pick(g, "amount >= 2", "HP > target.HP", "enemies > 1"))
	return t
}

func (g *generator) addTriggers(owner table) {
	if chosen := g.some(1, g.triggers); len(chosen) > 0 {
		owner["triggers"] = chosen
	}
}
