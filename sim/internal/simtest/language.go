package simtest

import (
	"maps"
	"slices"
)

// This file adds the long form of the rule language to a ruleset. Nothing in it can loop for
// ever: an action uses only later ones, only the first summons, and every trigger has charges.

// A stepper draws the steps of one action, trigger or pulse.
type stepper struct {
	*generator
	usable []string // the actions that a step may use
	states []string // that formulas may read
	who    []string // for each
}

var (
	everybody = []string{"self", "allies", "other_allies", "enemies", "everyone"}
	parties   = slices.Concat(everybody, []string{"subject", "other", "source"})
)

func (g *generator) addLanguage(r table) {
	actions, conditions := r["actions"].(table), r["conditions"].(table)
	r["checks"] = table{"attack": g.checkRule(), "save": g.checkRule()}
	r["creatures"].(table)["imp"] = table{"attributes": table{"MAX_HP": 3}, "priority": g.actions[len(g.actions)-1:]}
	states := []string{"cooldown." + pick(g, g.actions...), "charges." + g.actions[0], "condition.state0.left", "condition.state0.remaining"}
	if g.oneIn(2) {
		r["turn"] = table{"budget": table{"action": pick[any](g, 1, 2, "1 + (level > 1)"), "move": 1, "reaction": 1}, "length": g.span()}
		states = append(states, "budget.reaction")
	}
	s := stepper{generator: g, states: states, who: append(slices.Clone(everybody), "targets")}
	for i, id := range g.actions {
		s.usable = g.actions[i+1:]
		s.rewriteAction(actions[id].(table), i == 0)
	}
	s.usable, s.who = nil, parties
	conditions["state0"].(table)["values"] = table{"left": pick[any](g, 2, "1d2", "level")}
	for _, id := range g.conditions {
		s.rewriteCondition(conditions[id].(table))
	}
	for _, id := range traits {
		g.maybe(3, r["traits"].(table)[id].(table), pick(g, "rolls", "rolls_against"), g.rollModifier())
	}
	s.usable = g.actions[1:]
	for _, id := range g.triggers {
		if !g.oneIn(4) {
			r["triggers"].(table)[id] = s.stepTrigger()
		}
	}
}

func (g *generator) checkRule() table {
	c := table{
		"roll": pick(g, "1d20", "1d6", "2d3", "3d2>=2", "max(1d4, 1d3)"), "by": pick(g, "actor", "target"), "under": g.oneIn(4), "inherits": g.oneIn(2),
		"against": pick[any](g, 3, "2 + target.DEX", "1d3"), "degree": "(margin >= 0) + (natural == 3)",
		"outcomes": []any{
			pick(g, table{"name": "crit", "when": "degree == 2", "as": "hit", "dice": 2}, table{"name": "graze", "when": "margin == -1", "as": "hit", "times": 0.5}),
			table{"name": "hit", "when": "margin >= 0"}, "miss",
		},
	}
	g.maybe(3, c, "bonus", "STR")
	return c
}

func (g *generator) rollModifier() table {
	m := pick(g, table{"bonus": pick[any](g, 1, "1d2", "-DEX")}, table{"against": 1}, table{"advantage": pick(g, -1, 1)})
	g.maybe(2, m, "check", pick(g, "attack", "save", "cast", "resist"))
	g.maybe(3, m, "when", pick(g, "tag.fire", "HP > target.HP"))
	return m
}

func (s stepper) rewriteAction(a table, first bool) {
	if s.oneIn(2) {
		delete(a, "result")
		delete(a, "d20")
		delete(a, "refuse_zero")
	}
	if a["result"] == nil || s.oneIn(2) {
		steps := s.script()
		if first && s.oneIn(3) {
			summon := table{"summon": "imp", "most": s.upTo(1, 2), "count": pick[any](s.generator, 1, "1d2"), "steps": s.steps(0)}
			s.maybe(2, summon, "duration", s.span())
			steps = append(steps, summon)
		}
		a["steps"] = steps
	}
	if first || s.oneIn(4) {
		s.addCharges(a)
	}
	s.maybe(3, a, "tags", []string{"fire"})
	s.maybe(6, a, "area", s.area())
	s.maybe(8, a, "targets", "1 + (level > 1)")
	s.maybe(8, a, "cost", table{"MP": pick(s.generator, "1d2", "level")})
	s.maybe(8, a, "cooldown", pick(s.generator, "1d2", "level"))
	if slices.Contains(s.states, "budget.reaction") {
		s.maybe(3, a, "spends", pick(s.generator, table{}, table{"move": 1}, table{"action": "level"}))
	}
}

func (g *generator) addCharges(t table) {
	t["charges"] = g.upTo(1, 2)
	g.maybe(2, t, "recharge", pick[any](g, "turn_start", "round_end", table{"every": g.span()}, table{"on": "turn_end", "when": "(1d3) > 1", "amount": 1}))
}

func (g *generator) area() table {
	return pick(g, table{"radius": 1.5}, table{"radius": 4, "around": "actor"}, table{"cone": 5}, table{"line": 8})
}

func (s stepper) rewriteCondition(c table) {
	g := s.generator
	if c["stacking"] == "refresh" && g.oneIn(2) {
		c["stacking"], c["max_duration"] = "extend", 4
	}
	g.maybe(4, c, "duration", pick(g, "1d2", "level"))
	g.maybe(5, c, "ends_with", pick(g, g.conditions...))
	g.maybe(20, c, "dismisses", true)
	g.maybe(4, c, "vulnerabilities", table{pick(g, kinds...): pick(g, 0.5, 2)})
	g.maybe(3, c, pick(g, "rolls", "rolls_against"), g.rollModifier())
	g.maybe(5, c, "modifiers", []table{{"attribute": pick(g, stats...), "add": pick(g, "1d2", "level / 2")}})
	periodic := pick(g, table{"interval": g.span()}, table{"on": pick(g, "turn_start", "turn_end", "round_start", "round_end", "used", "being_hit")})
	periodic["steps"] = s.script()
	g.maybe(3, c, "periodic", periodic)
}

func (s stepper) stepTrigger() table {
	g := s.generator
	t := table{"target": pick(g, parties...), "steps": s.script()}
	t["on"] = pick(g, "start", "round_start", "round_end", "turn_start", "turn_end", "used", "rolled", "rolled_against", "hit", "being_hit", "crit",
		"dealt", "damaged", "healed", "modified", "down", "revived", "condition_removed", "pulse", "moved", "summoned")
	if g.oneIn(2) {
		cancel := table{"cancel": true}
		var alter table
		switch g.IntN(4) {
		case 0:
			t["on"], alter = pick(g, "before_action", "before_targeted", "before_condition", "before_damage", "before_dealing", "before_healing"), cancel
		case 1:
			t["on"], alter = "before_targeted", table{"redirect": pick(g, "actor", "target")}
		case 2:
			t["on"], alter = pick(g, "before_roll", "before_roll_against"), table{"change": pick(g, table{"natural": "1d3"}, table{"total": "total + 2"}, table{"dc": "dc + 1"})}
		default:
			t["on"], alter = pick(g, "before_dealing", "before_damage", "before_healing"), table{"change": table{"amount": pick(g, "amount / 2", "amount + 1d2")}}
		}
		if t["steps"] = append(s.script(), alter); g.oneIn(2) {
			t["steps"], t["of"] = alter, pick(g, everybody...)
		}
	} else if g.oneIn(4) { // a crowd that answered one another's steps would chain too deep
		t["on"], t["of"] = pick(g, "turn_start", "turn_end", "hit", "down"), pick(g, everybody...)
	}
	g.addCharges(t)
	g.maybe(4, t, "when", pick(g, "tag.fire", "outcome.hit", "amount > 1", "margin < 2"))
	g.maybe(5, t, "chance", pick[any](g, 0.5, "1 / level"))
	if slices.Contains(s.states, "budget.reaction") {
		g.maybe(2, t, "spends", table{"reaction": 1})
	}
	return t
}

// script returns steps that start by naming x, which the rest may read.
func (s stepper) script() []table {
	return append([]table{{"let": table{"x": pick(s.generator, "2", "1d2", "level")}, "once": s.oneIn(2)}}, s.steps(s.upTo(1, 2))...)
}

func (s stepper) steps(depth int) (steps []table) {
	for range s.upTo(2, 3) {
		step := s.effect()
		if depth > 0 && s.oneIn(2) {
			step = s.flow(depth - 1)
		}
		s.maybe(5, step, "when", pick(s.generator, "(1d2) > 1", s.small()+" > 0"))
		s.maybe(10, step, "repeat", pick[any](s.generator, 2, "1d2"))
		s.maybe(10, step, "once", true)
		steps = append(steps, step)
	}
	return steps
}

// small returns a formula from 0 to 3, which may read all that steps can.
func (s stepper) small() string {
	g := s.generator
	name := pick(g, "x", "nth", "dealt", "overkill", "healed", "total_dealt", "natural", "margin", "total - dc", "outcome.hit", "tag.fire",
		"target.tag.state0", "target.condition.state0.mine", pick(g, "", "target.")+pick(g, s.states...))
	return "clamp(" + name + ", 0, 3)"
}

func (s stepper) effect() table {
	g := s.generator
	amount, id := pick(g, "1", "1d2", "1d2 + "+s.small(), "2 * 1d2", s.small()), pick(g, g.conditions...)
	var step table
	switch g.IntN(10) {
	case 0:
		step = table{"heal": amount}
	case 1:
		step = table{"modify": pick(g, g.modify(), table{"state": pick(g, s.states...), "add": 1}, table{"state": pick(g, s.states[1:]...), "set": s.small()})}
	case 2, 3:
		step = table{"apply": id}
		maps.Copy(step, pick(g, table{}, table{"duration": amount}, table{"stacks": s.small()}, table{"apply": "state0", "values": table{"left": amount}}))
	case 4:
		step = pick(g, table{"remove": id}, table{"remove": id, "stacks": 1})
	case 5:
		step = table{"move": pick(g, -2, 1)}
	case 6:
		if len(s.usable) > 0 {
			step = table{"use": pick(g, s.usable...)}
			break
		}
		fallthrough
	default:
		step = table{"damage": amount, "damage_kind": pick(g, kinds...)}
	}
	g.maybe(3, step, "recipient", pick(g, "actor", "target"))
	return step
}

func (s stepper) flow(depth int) table {
	g := s.generator
	switch g.IntN(4) {
	case 0:
		return table{"if": s.small() + " > 1", "then": s.steps(depth), "else": s.steps(depth)}
	case 1:
		each := table{"each": pick(g, s.who...), "steps": s.steps(depth)}
		maps.Copy(each, pick(g, table{}, table{"count": 1, "focus": pick(g, "weakest", "strongest", "random")}, table{"where": "target.HP > 2"}, table{"area": g.area()}))
		return each
	}
	check := table{"check": pick(g, "attack", "save"), "on": table{"hit": s.steps(depth)}}
	g.maybe(3, check["on"].(table), "miss", s.steps(0))
	g.maybe(3, check, pick(g, "bonus", "against", "advantage"), s.small())
	return check
}
