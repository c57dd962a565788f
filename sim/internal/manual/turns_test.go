package manual_test

import "testing"

// In real time nobody here has a reaction, so a budget is all that holds anybody back.
func TestBudgets(t *testing.T) {
	rules := []rule{
		{"a combatant goes on until nothing is usable", "turn.budget.points = 3", nil, "uses.a1.hit=6"},
		{"from a formula", "turn.budget.points = '1 + level'", nil, "uses.a1.hit=4"},
		{"an action spends action by default", "turn.budget = { action = 1, bonus = 1 }; hero.priority = ['hit', 'poke']; actions.poke.spends.bonus = 1", nil, "@use.subject=hit,poke,hit,poke"},
		{"or what the turn says", "turn = { budget.points = 5, spends.points = 2 }", nil, "uses.a1.hit=4"},
		{"steps read what is left, and add to it", "turn.budget.points = 1; hero.priority = ['x', 'hit']; actions.x = { target = 'self', charges = 1 };" + does("{ modify = { state = 'budget.points', add = 'budget.points + 2' } }"), nil, "uses.a1.hit=3"},
		{"a use spends none", "turn.budget.points = 1;" + usesX + does("{ use = 'hit', repeat = 2 }"), nil, "uses.a1.hit=4"},
		{"a reaction, from the start and once a turn", "turn.budget = { action = 2, reaction = 1 }; fight.max_time = 1; post.triggers = ['t']; triggers.t = { on = 'being_hit', spends.reaction = 1 }", nil, "uses.b1.trigger.t=1"},
		{"even against a blow at the very start", "turn.budget.reaction = 1; turn.spends = {}; hero = { priority = [], triggers = ['s'] }; post.triggers = ['t']; triggers.s = { on = 'start', target = 'enemies', result.damage = 5 }; triggers.t = { on = 'before_damage', spends.reaction = 1 }", nil, "uses.b1.trigger.t=1"},
		{"which a stun prevents", "turn.budget = { action = 2, reaction = 1 }; fight.max_time = 1; post = { triggers = ['t'], conditions = ['stunned'] }; triggers.t = { on = 'being_hit', spends.reaction = 1 }", nil, "uses.b1.trigger.t=0"},
	}
	const shared = "hero.priority = ['hit']; fight.max_time = 2;"
	check(t, shared, append([]rule{
		{"what spends nothing is had once a turn", "turn.budget.action = 1; hero.priority = ['poke', 'hit']; actions.poke.spends = {}", nil, "@use.subject=poke,hit,poke,hit"},
		{"a stride spends move", "turn.budget = { action = 1, move = 1 }; actions.hit.range = 1; fight.distance = 5", nil, "uses.a1.hit=2"},
		{"or else what an action does", "turn.budget.points = 2; actions.hit.range = 1; fight.distance = 5", nil, "uses.a1.hit=3"},
		{"or what moving says", "turn = { budget.points = 3, moving.points = 2 }; actions.hit.range = 1; fight.distance = 5", nil, "uses.a1.hit=4"},
	}, rules...))
	check(t, realtime+shared, append([]rule{
		{"a round has a length", "turn = { budget.points = 1, length = 0.5 }", nil, "uses.a1.hit=4"},
	}, rules...))
}

func TestTheEventsOfTurns(t *testing.T) {
	const all = "triggers = { r.on = 'round_start', s.on = 'turn_start', e.on = 'turn_end', z.on = 'round_end' }; hero.triggers = ['r', 's', 'e', 'z']; post.triggers = ['s', 'e'];"
	check(t, all, []rule{
		{"in rounds", "", nil, "@trigger.subject=r,s,e,s,e,z @trigger.actor=a1,a1,a1,b1,b1,a1"},
		{"though a stun takes the turn", "hero.conditions = ['stunned']", nil, "@trigger.subject=r,s,e,s,e,z"},
		{"in real time", realtime + "fight.max_time = 2", nil, "@trigger.subject=r,s,s,e,e,z,r,s,s"},
	})
}

func TestCharges(t *testing.T) {
	checkBothClocks(t, "hero.priority = ['hit']; fight.max_time = 5; actions.hit.result.damage = 'charges.hit';", []rule{
		{"uses in a fight, from a formula", "actions.hit.charges = 'level + 1'", nil, "@damage.total=2,1"},
		{"an event gives all back", "actions.hit = { charges = 2, recharge = 'being_hit' }; post.priority = ['poke']; actions.poke = { cooldown = 3, result.damage = 0 }", nil, "@damage.total=2,0,2,1,0,2"},
		{"or an amount", "actions.hit = { charges = 3, recharge = { on = 'being_hit', amount = 1 } }; post.priority = [{ action = 'poke', when = 'target.charges.hit == 0' }]; actions.poke.result.damage = 0; fight.max_time = 4", nil, "@damage.total=3,2,1,0,1,0"},
		{"when, with one charge", "actions.hit.recharge = { on = 'turn_start', when = '(1d6) >= 5' }", faces{4, 5, 1, 1}, "uses.a1.hit=2"},
		{"one in each span of time", "actions.hit = { charges = 2, recharge.every = 3 }", nil, "@damage.total=2,1,1"},
	})
}

// The post owns the trigger t, and the hero hits it for 10.
func TestTriggersBeforeItIsFinal(t *testing.T) {
	on := func(event, steps string) string {
		return "triggers.t = { on = '" + event + "', steps = [" + steps + "] };"
	}
	const cancel, own = "{ cancel = true }", "post.triggers = []; hero.triggers = ['t'];"
	rolls := usesX + d6 + does("{ check = 'c' }")
	checkBothClocks(t, "post.triggers = ['t']; hero.priority = ['hit'];", []rule{
		{"a cancelled action is still paid for", on("before_action", cancel) + "triggers.t.of = 'enemies'; actions.hit.cost.MP = '1d4'", faces{3}, "damage.a1=0 pool_left.a1=7"},
		{"cancelled for one target", on("before_targeted", cancel) + twoFoes + "actions.hit.targets = 2", nil, "@damage.target=b2"},
		{"drawn to the owner", on("before_targeted", "{ redirect = 'actor' }") + twoFoes + "triggers.t.of = 'other_allies'; foe.attributes.HP = 50", nil, "@damage.target=b1"},
		{"or sent to the trigger's target", on("before_targeted", "{ redirect = 'target' }") + "triggers.t.target = 'other'", nil, "@damage.target=a1"},
		{"a natural", rolls + own + on("before_roll", "{ change.natural = '1d6' }") + "checks.c.bonus = 1", faces{1, 3}, "hit.a1.x=1"},
		{"a total", rolls + own + on("before_roll", "{ change.total = 'total + 9' }"), faces{1}, "hit.a1.x=1"},
		{"a DC", rolls + on("before_roll_against", "{ change.dc = 6 }"), faces{5}, "miss.a1.x=1"},
		{"each sees the roll judged again", rolls + on("before_roll_against", "{ change.dc = 6 }") + "post.triggers = ['t', 'u']; triggers.u = { on = 'before_roll_against', when = 'outcome.hit' }", faces{5}, "@trigger.subject=t"},
		{"a cast too", own + on("before_roll", "{ change.total = 11 }") + "hero.priority = ['jab']", faces{2}, "damage.a1=1"},
		{"dealing, before the stages", own + on("before_dealing", "{ change.amount = 'amount * 2' }") + "post.attributes.ARMOR = 3", nil, "damage.a1=17"},
		{"damage, after them", on("before_damage", "{ change.amount = 'amount * 2' }") + "post.attributes.ARMOR = 3", nil, "damage.a1=14"},
		{"never below 0", on("before_damage", "{ change.amount = -5 }") + "post.attributes.HP = 50", nil, "health_left.b1=50"},
		{"once cancelled, no other sees it", on("before_damage", cancel) + "post.triggers = ['t', 'u']; triggers.u.on = 'before_damage'", nil, "damage.a1=0 @trigger.subject=t"},
		{"healing", own + on("before_healing", "{ change.amount = 'amount / 2' }") + "hero = { priority = ['mend'], attributes.HP = 1 }", nil, "health_left.a1=6"},
		{"a condition", on("before_condition", cancel) + "triggers.t.condition = 'marked';" + usesX + does("{ apply = 'marked' }, { apply = 'burning' }"), nil, "@apply.outcome=cancelled,-"},
	})
}

// With tells, t deals the other party 1 more than the event's amount.
func TestMoreEventsOfTriggers(t *testing.T) {
	const told = "damage.a1.trigger.t="
	checkBothClocks(t, twoFoes+"foe.attributes.HP = 50;"+d6+tells+"triggers.t.charges = 1;", []rule{
		{"used", "triggers.t.on = 'used'; hero.priority = ['hex']", nil, "@damage.target=b2"},
		{"rolled", "triggers.t.on = 'rolled';" + usesX + does("{ check = 'c' }"), faces{1}, "@damage.target=b2"},
		{"rolled_against", "triggers.t.on = 'rolled_against'; foe.priority = ['jab']", faces{2}, "@damage.target=b2"},
		{"dealt, by a pulse too", "triggers.t.on = 'dealt'; hero.priority = ['torch']; fight.max_time = 2", nil, told + "3"},
		{"damaged, likewise", "triggers.t.on = 'damaged'; foe.priority = ['torch']; fight.max_time = 2", nil, "health_left.b2=47"},
		{"but not for 0", "triggers.t.on = 'damaged'; foe.priority = ['poke']; hero.attributes.ARMOR = 1", nil, told + "0"},
		{"healed", twoAllies + "triggers.t.on = 'healed'; ally.priority = ['mend']; hero.attributes.HP = 96", nil, "damage_taken.a2=5"},
		{"modified", "triggers.t.on = 'modified'; foe.priority = ['hex']; actions.hex.result.modify = { attribute = 'STR', add = 1 }", nil, "@damage.target=b2"},
		{"revived", "triggers = { t.on = 'revived', u = { on = 'down', result.healing = 5 } }; hero.triggers = ['t', 'u']; foe.priority = ['slay']", nil, "health_left.a1=4"},
		{"pulse", "triggers.t.on = 'pulse'; foe.priority = ['torch']; fight.max_time = 2", nil, "health_left.b2=49"},
		{"moved, by so many tiles", "triggers.t.on = 'moved'; foe.priority = ['hex']; actions.hex.steps = { move = 3 }", nil, "damage_taken.a1=4"},
		{"of another, who is the subject", "triggers.t = { on = 'used', of = 'enemies', target = 'subject' }; hero.priority = ['aid']; foe.priority = ['hex']", nil, "@damage.target=b2"},
		{"the subject's own come first", "triggers = { t = { on = 'used', of = 'everyone' }, u.on = 'used' }; foe = { priority = ['hex'], triggers = ['u'] }", nil, "@trigger.subject=u,t"},
		{"at the source of its condition, with its stacks", "hero.triggers = []; conditions.marked = { stacking = 'stack', triggers = ['t'] }; triggers.t = { on = 'being_hit', target = 'source', result.damage = 'stacks' }; foe.priority = ['hex']; actions.hex.steps = [{ apply = 'marked', stacks = 3 }, { damage = 0 }]", nil, "health_left.b2=47"},
		{"a cost, and a chance from a formula", "triggers.t = { on = 'start', cost.MP = 3, chance = 'MP / 40' }", faces{250_000}, "pool_left.a1=7"},
	})
}
