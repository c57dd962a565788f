package simtest

// trigger returns one that cannot set off an endless chain.
func (g *generator) trigger() table {
	g.inTrigger = true
	defer func() { g.inTrigger = false }()
	on := pick(g, "start", "hit", "hit", "being_hit", "crit", "resist", "kill", "down", "condition_applied", "condition_removed", "health_below", "health_above")
	target := pick(g, "self", "other", "enemies", "allies")
	if on == "kill" && target == "other" {
		target = "enemies"
	}
	result := g.effects(target == "other" || target == "enemies")
	g.maybe(5, result, pick(g, "damage", "healing"), "amount / 2")
	t := table{"on": on, "target": target, "result": result}
	switch on {
	case "health_below", "health_above":
		t["threshold"] = pick(g, 0.5, 0.3, 1)
	case "condition_applied", "condition_removed":
		g.maybe(2, t, "condition", pick(g, g.conditions...))
	}
	// Triggers raise no hits, so those that wait for one need no limit.
	switch {
	case (on == "hit" || on == "being_hit") && g.oneIn(2):
	case g.oneIn(2):
		t["cooldown"] = g.span()
	default:
		t["charges"] = g.upTo(1, 2)
	}
	g.maybe(3, t, "chance", pick(g, 0.25, 0.5))
	g.maybe(5, t, "when", pick(g, "amount >= 2", "HP > target.HP", "enemies > 1", "time > 1", "distance < 2"))
	g.maybe(2, t, "wear", pick(g, 35, 100))
	return t
}

func (g *generator) addTriggers(owner table) {
	if chosen := g.some(1, g.triggers); len(chosen) > 0 {
		owner["triggers"] = chosen
	}
}
