package manual_test

import (
	"strings"
	"testing"
)

// The rules in this file are those that a short cut of the engine's could break.

func TestWhatHappensDuringALongApproach(t *testing.T) {
	const far = realtime + "combat.tick = 1; fight = { distance = 41, max_time = 45 }; hero.speed = 1; post.speed = 0;"
	check(t, far, []rule{
		{"a wielder stops at its reach from edge to edge", `tools.axe = { action = 'melee', reach_mm = 1000, windup_ticks = 1, recover_ticks = 99, combo = [10] }
			hero = { tool = 'axe', priority = ['tool'], strategy = 'charge', radius = 10 }; post.radius = 10`, nil, "@damage.time=21"},
		{"each stride raises moved at its own time", `actions.poke = { range = 1, cooldown = 99 }; hero = { priority = ['poke'], triggers = ['blister'] }
			triggers.blister = { on = 'moved', target = 'self', result.damage = 10 }`, nil, "win.b=1 duration=9"},
	})
}

func TestCooldownsThatAreOutOfSight(t *testing.T) {
	longList := "hero.priority = [" + strings.Repeat("'hex', ", 21) + "'poke']; actions = { hex.result.damage = 5, poke.cooldown = 2 }; fight.max_time = 6"
	checkBothClocks(t, "", []rule{
		{"an entry far down a list waits for its own, and for none above it", longList, nil, "uses.a1.hex=1 uses.a1.poke=3"},
		{"a summon comes back with none", `creatures.imp.priority = ['hex']; actions.hex.result.damage = 5; hero.priority = ['aid']; fight.max_time = 6
			actions.aid = { cooldown = 3, steps = [{ summon = 'imp', most = 1, duration = 2 }] }`, nil, "damage_taken.b1=10"},
	})
}

func TestChargesThatStartAt0(t *testing.T) {
	check(t, "", []rule{
		{"come back to a trigger that another's condition brings", `post.priority = ['mark']; actions.mark = { target = 'hostile_entity', cooldown = 99, result.apply_condition = 'marked' }
			conditions.marked.triggers = ['lash']; fight.max_time = 6
			triggers.lash = { on = 'turn_end', target = 'enemies', charges = 'condition.marked', recharge = 'turn_start', result.damage = 1 }`, nil, "damage.a1=5"},
		{"spare no die of a test that reads them", `actions.hit.charges = 'level - 1'; hero.priority = ['hit', 'hex']
			actions.hex.steps = [{ if = '(1d6) >= 4 && charges.hit > 0', then = { damage = 9 } }, { damage = '1d6' }]`, faces{5, 2}, "damage.a1=2"},
	})
}

func TestWhatFollowsTheRollsOfAnAction(t *testing.T) {
	check(t, "hero.priority = ['hit'];", []rule{
		{"a step can stand up one whom the result has brought down", revives + twoFoes + "post.attributes.HP = 10; actions.hit.steps = [{ heal = 3 }]", nil, "health_left.b1=3"},
		{"steps beside a d20 table gain nothing from its crit", "actions.hit = { d20.cast_dc = 11, steps = [{ damage = '1d6' }] }", faces{20, 4}, "@damage.total=10,4"},
		{"a use that is taken back is not among the uses", `actions.hit = { refuse_zero = true, result.damage = '1d2 - 1' }; fight.max_time = 2
			hero.priority = [{ action = 'hit', when = 'uses == 0' }]`, faces{1, 2}, "damage.a1=1"},
	})
}

func TestTheDiceUnderAnOutcome(t *testing.T) {
	const sure = "hero.priority = ['hex']; checks.sure = { roll = '1d1', inherits = true, outcomes = [{ name = 'yes' }] };"
	nested := func(depth int, damage string) string {
		return "actions.hex.steps = " + strings.Repeat("[{ check = 'sure', on.yes = ", depth) + "[{ damage = '" + damage + "' }]" + strings.Repeat(" }]", depth) + ";"
	}
	times := func(scale string) string { return "checks.sure.outcomes = [{ name = 'yes', " + scale + " }];" }
	check(t, sure, []rule{
		{"are multiplied though their count varies", times("dice = 2") + nested(1, "(HP / 50)d6"), faces{1, 2, 3, 4}, "damage.a1=10"},
		{"may come to more than 65,535", times("dice = 10") + nested(2, "700d1") + "post.attributes.MAX_HP = 100_000", nil, "damage.a1=70000"},
		{"but are no more than 1,000 as written", nested(1, "(HP * 11)d1"), nil, "fails: limit"},
		{"and a scale that is inherited has a limit", times("times = 100") + nested(3, "1"), nil, "fails: checks.sure.inherits"},
	})
}

func TestASummonThatHasGone(t *testing.T) {
	check(t, revives, []rule{
		{"cannot be healed", `creatures.imp.priority = []; actions.aid.steps = [{ summon = 'imp', most = 1, duration = 1 }]; fight.max_time = 3
			hero.priority = ['aid', { action = 'mend', when = 'target.HP == 0' }]`, nil, "uses.a1.aid=1 uses.a1.mend=0"},
	})
}
