package manual_test

import "testing"

func TestRounds(t *testing.T) {
	const stun = "hero.priority = ['daze']; post.priority = ['poke']; fight.max_time = 4;"
	check(t, "fight.max_time = 5; hero.priority = ['poke']", []rule{
		{"one action a turn", "hero.priority = ['poke', 'hit']", nil, "uses.a1.poke=5 uses.a1.hit=0"},
		{"cooldown 1 is every turn", "actions.poke.cooldown = 1", nil, "@use.time=1,2,3,4,5"},
		{"cooldown 2 is every other turn", "actions.poke.cooldown = 2", nil, "@use.time=1,3,5 idle.a1=2"},
		{"among four, and though one falls", twoAllies + twoFoes + "actions.poke.cooldown = 2; post.attributes.HP = 1", nil, "@use.time=1,3,5"},
		{"a stun by the first mover costs one turn", stun, nil, "held.b1=1 @use.time=1,2,3,4"},
		{"and so does one by the second", stun + postFirst, nil, "held.b1=1 @use.time=1,1,3,4"},
		{"a stun of 2 costs two", stun + "conditions.stunned.duration = 2", nil, "held.b1=2 uses.b1.poke=2"},
		{"one from a trigger in its victim's turn costs the next", "post.triggers = ['t']; triggers.t = { on = 'being_hit', charges = 1, target = 'other', result.apply_condition = 'stunned' }", nil, "held.a1=1 @use.time=1,3,4,5"},
		{"and no more in another's turn", "hero.priority = ['poke']; post = { triggers = ['t'], priority = ['hex'] }; actions.hex.result.damage = 1; triggers.t = { on = 'hit', target = 'other', result.apply_condition = 'stunned' }", nil, "held.a1=1"},
		{"a condition ends before its applier acts", "hero.priority = ['torch', 'poke']; conditions.burning.duration = 1; fight.max_time = 2", nil, "@remove|use.kind=use,remove,use"},
		{"and after those before the applier", twoAllies + "ally.priority = ['torch']; conditions.burning.duration = 1; fight.max_time = 2", nil, "@remove|use.subject=poke,torch,poke,burning"},
		{"even if the applier is down", twoAllies + "ally = { priority = ['torch'], attributes.HP = 1 }; post.priority = ['hit']; conditions.burning.duration = 1; fight.max_time = 2", nil, "@remove|use.subject=poke,torch,hit,poke,burning,hit"},
		{"regeneration starts each round after the first", "resource_regen.MP.amount = 1; post.attributes.MP = 0; fight.max_time = 3", nil, "@regen|use.kind=use,regen,use,regen,use"},
		{"duration is the last round, from 1", "hero.priority = ['slay']", nil, "duration=1"},
		{"whoever ends it", "post.priority = ['hit']; hero.attributes.HP = 30", nil, "duration=3"},
		{"time is the round", "hero.priority = []; post.priority = [{ action = 'poke', when = 'time == 3' }]", nil, "@use.time=3"},
	})
}

func TestRealTime(t *testing.T) {
	check(t, realtime+"hero.priority = ['poke']", []rule{
		{"no cooldown is a tick", "", nil, "@use.time=0,0.25,0.5,0.75 timeout=1 duration=1"},
		{"of the rules' length", "combat.tick = 0.4", nil, "@use.time=0,0.4,0.8"},
		{"counted from the use", "hero.priority = [{ action = 'poke', when = '!condition.marked' }]; hero.conditions = ['marked']; conditions.marked.duration = 0.6", nil, "@use.time=0.6,0.85"},
		{"a timer ends at its very millisecond", "actions.poke.cooldown = 0.333", nil, "@use.time=0,0.333,0.666,0.999"},
		{"even within a tick", "actions.poke.cooldown = 0.1; fight.max_time = 0.3", nil, "@use.time=0,0.1,0.2"},
		{"all that is usable, before the next in order", "hero.priority = ['poke', 'hit']; post.priority = ['poke']; fight.max_time = 0.1", nil, "@use.actor=a1,a1,b1"},
		{"each time from the top of the list", "hero.priority = [{ action = 'hit', when = 'target.condition.burning' }, 'torch', 'poke']; fight.max_time = 0.1", nil, "@use.subject=torch,hit,poke"},
		{"an instant is one pass", twoAllies + "hero.priority = [{ action = 'hit', when = 'target.condition.burning' }]; ally.priority = ['torch']; fight.max_time = 0.3", nil, "@use.time=0,0.25"},
		{"reaction parts two actions", "hero = { priority = ['torch', 'daze', 'hex'], reaction = 0.1 }", nil, "@use.time=0,0.1,0.2"},
		{"and slows one", "hero.reaction = 0.4", nil, "@use.time=0,0.4,0.8"},
		{"a stun ends between ticks", "post.priority = ['daze']; conditions.stunned.duration = 0.6", nil, "@use.time=0,0,0.6,0.85"},
		{"a cooldown runs on under it", "post.priority = ['daze']; conditions.stunned.duration = 0.3; actions.poke.cooldown = 0.5", nil, "@use.time=0,0,0.5"},
		{"a formula that reads time sees each tick", "hero.priority = [{ action = 'slay', when = 'time > 0.3' }]", nil, "duration=0.5"},
		{"a point in 3 s arrives at 3 s", "resource_regen.MP = { amount = 1, per_seconds = 3 }; actions.poke.cost.MP = 1; hero.attributes.MP = 0; fight.max_time = 10", nil, "@use.time=3,6,9"},
		{"regeneration comes on ticks, without drift", "combat.tick = 0.4; resource_regen.MP.amount = 1; hero.attributes.MP = 0; fight.max_time = 4.1", nil, "@regen.time=1.2,2,3.2,4"},
		{"one revived after its turn acts on the next tick", revives + twoFoes + "actions = { poke.cooldown = 9, mend.cooldown = 9 }; post = { priority = ['poke'], attributes.HP = 1 }; foe.priority = ['mend']", nil, "@use.time=0,0,0.25"},
	})
}

func TestRegeneration(t *testing.T) {
	const falls = twoAllies + "post.priority = ['hit']; hero.attributes.HP = 1;"
	checkBothClocks(t, "resource_regen.MP.amount = 2; hero.attributes.MP = 0; fight.max_time = 4", []rule{
		{"an amount a round or second", "", nil, "pool_left.a1=6"},
		{"whole points, and the rest is kept", "resource_regen.MP.amount = 0.75; fight.max_time = 5", nil, "@regen.left=1,2,3"},
		{"in each per_seconds", "resource_regen.MP.per_seconds = 3", nil, "pool_left.a1=2"},
		{"up to the maximum", "hero.attributes.MP = 7", nil, "@regen.left=9,10"},
		{"the effective one", "hero.conditions = ['marked']; conditions.marked.modifiers = [{ attribute = 'MAX_MP', add = -7 }]", nil, "pool_left.a1=3"},
		{"or to the attribute named", "resource_regen.MP.max = 'WIT'; hero.attributes.WIT = 5", nil, "pool_left.a1=5"},
		{"nothing is saved up while full", "resource_regen.MP.amount = 0.5; hero = { attributes.MP = 10, priority = [{ action = 'aid', when = 'target.HP < 98' }] }; actions.aid.cost.MP = 5; post.priority = ['poke']; fight.max_time = 5", nil, "pool_left.a1=5"},
		{"while stunned", "hero.conditions = ['stunned']; conditions.stunned.duration = 9", nil, "pool_left.a1=6"},
		{"not while down", falls, nil, "pool_left.a1=0"},
		{"unless always", falls + "resource_regen.MP.when = 'always'", nil, "pool_left.a1=6"},
		{"of health too", "resource_regen.HP.amount = 3; hero.attributes.HP = 50", nil, "health_left.a1=59 pool_left.a1=6"},
	})
}

func TestGameLoop(t *testing.T) {
	check(t, realtime+"combat.game_loop.ticks_per_second = 4; hero.priority = ['hit']; actions.hit.cooldown = 9; post.attributes.HP = 5;", []rule{
		{"a trigger that answers the end of an instant lands in it", "hero.attributes.HP = 1; post.triggers = ['burst']; triggers.burst = { on = 'down', target = 'other', result.damage = 5 }; fight.b = ['post', 'foe']", nil, "@down.time=0,0"},
		{"one who is struck decides again at the next tick", "post = { attributes.HP = 50, priority = [{ action = 'poke', when = 'HP < 50' }] }; actions.poke.cooldown = 9", nil, "@use.time=0,0.25"},
	})
}
