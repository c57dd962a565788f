package manual_test

import "testing"

// The hero starts at the origin and goes 4 tiles a round or a second. A position is written [x/y].
func TestMoving(t *testing.T) {
	const keeps = "hero = { strategy = 'keep_distance', keep_distance = 7, priority = [] }; post.position = [1, 0];"
	checkBothClocks(t, "hero = { position = [0, 0], priority = ['hit'] }; post.position = [10, 0]; actions.hit.range = 1; fight.max_time = 4", []rule{
		{"a charge stops at its range", "", nil, "@move.position=[4/0],[8/0],[9/0] uses.a1.hit=1"},
		{"in a straight line", "post.position = [-6, 8]; hero.speed = 5", nil, "@move.position=[-3/4],[-5.4/7.2]"},
		{"at the rules' speed", "combat.speed = 2.5", nil, "@move.position=[2.5/0],[5/0],[7.5/0],[9/0]"},
		{"for the first entry that lacks nothing but range", twoAllies + "ally.position = [-9, 0]; actions = { aid = { range = 1, target = 'friendly_entity', cost.MP = 99 }, mend = { range = 1, target = 'friendly_entity' } }; hero.priority = ['aid', 'hit', 'mend']; fight.max_time = 1", nil, "@move.position=[4/0]"},
		{"towards the target of its focus", twoFoes + "foe = { position = [0, -30], attributes.HP = 5 }; fight.max_time = 1", nil, "@move.position=[0/-4]"},
		{"or a friend", twoAllies + "ally.position = [-3, 0]; hero.priority = ['mend']; actions.mend = { range = 1, target = 'friendly_entity' }", nil, "@move.position=[-2/0]"},
		{"not towards the fallen", twoAllies + twoFoes + "foe.position = [-30, 0]; ally.priority = ['slay']; actions.slay.cooldown = 9; fight.a = ['ally', 'hero']; fight.max_time = 1", nil, "@move.position=[-4/0]"},
		{"not while a later entry is usable", "hero.priority = ['hit', 'poke']", nil, "@move.position= uses.a1.poke=4"},
		{"nor while stunned", "hero.conditions = ['stunned']; conditions.stunned.duration = 3", nil, "@move.position=[4/0]"},
		{"nor when it holds", "hero.strategy = 'hold'", nil, "@move.position="},
		{"nor as a structure", keeps + "hero.structure = true", nil, "@move.position="},
		{"bodies pass through one another", twoAllies + "ally = { position = [4, 0], radius = 2 }", nil, "@move.position=[4/0],[8/0],[9/0]"},
		{"keep_distance backs away to its distance", keeps, nil, "@move.position=[-4/0],[-6/0]"},
		{"and not from it", keeps + "post.position = [7, 0]", nil, "@move.position="},
		{"from the nearest enemy", keeps + twoFoes + "post = { position = [2, 0], attributes.HP = 1 }; foe.position = [0, 1]; fight.max_time = 1", nil, "@move.position=[0/-4]"},
		{"never from the dead", keeps + twoFoes + "foe.position = [-20, 0]; hero.priority = ['slay']; actions.slay.cooldown = 9", nil, "survival.b1=0 @move.position="},
		{"but from the nearest that stands", keeps + twoFoes + "foe.position = [-5, 0]; hero.priority = ['slay']; actions.slay.cooldown = 9", nil, "@move.position=[2/0]"},
		{"nor from a friend", keeps + twoAllies + "post.position = [20, 0]; ally.position = [1, 0]", nil, "@move.position="},
		{"only between its shots", keeps + "hero.priority = ['poke']", nil, "@move.position="},
		{"it closes in for an attack of its range", keeps + "post.position = [10, 0]; hero.priority = ['hit']; actions.hit.range = 7", nil, "@move.position=[3/0]"},
		{"not for a shorter one", keeps + "post.position = [10, 0]; hero.priority = ['hit']; actions.hit.range = 6.999", nil, "@move.position="},
	})
	check(t, realtime+"hero.position = [0, 0]; post.position = [10, 0]", []rule{
		{"a step on each tick, and none between", "hero.priority = ['hit']; actions.hit.range = 1; post.priority = ['poke']; actions.poke.cooldown = 0.1", nil, "@move.position=[1/0],[2/0],[3/0],[4/0]"},
		{"but not on one in which it has acted", "hero.priority = ['hit', 'poke']; actions = { hit.range = 1, poke.cooldown = 0.5 }", nil, "@move.time=0.25,0.75"},
	})
	check(t, armoury+"hero = { position = [0, 0], strategy = 'keep_distance', keep_distance = 8, speed = 1 }; post.position = [1, 0]; fight.max_time = 0.6", []rule{
		{"a wielder stands for its windup, and moves as it recovers", "hero.tool = 'bow'", nil, "@move.time=0.3,0.4,0.5"},
		{"a body in the air stays", "hero.priority = []; post = { tool = 'axe', wielder = 'human', priority = ['tool'], strategy = 'hold' }; tools.axe.lift_mm_per_tick = 50", nil, "@move.time=0.4,0.5"},
	})
	check(t, twoAllies+twoFoes+"fight.distance = 6; ally.priority = ['hit']; actions.hit = { targets = 2, result.damage = 'distance' }", []rule{
		{"a side starts on one spot", "", nil, "@damage.total=6,6"},
	})
}

// A tick is a second. Each case must come out the same in either fight order.
func TestMovingTogether(t *testing.T) {
	const duel = realtime + "combat.tick = 1; hero = { position = [0, 0], priority = ['hit'], speed = 3 }; post.speed = 1; actions.hit.range = 1;"
	const flees = "post = { strategy = 'keep_distance', keep_distance = 50 }; fight.max_time = 9;"
	rules := []rule{
		// The ally measures the gap to the post, which goes 0.5 of the 2 tiles: 2 × 8 + 2 × 7.5.
		{"two that head for each other share the ground by their speeds", twoAllies + "post = { position = [3, 0], priority = ['hit'] }; ally = { position = [-5, 0], attributes.HP = 200, priority = ['poke'] }; actions.poke.result.damage = '2 * distance'; fight.max_time = 2", nil, "damage.a1=10 damage.b1=10 damage.a2=31"},
		{"a faster pursuer catches up", flees + "post.position = [5, 0]; hero.priority = ['slay']; actions.slay.range = 1", nil, "duration=2"},
		{"and strikes on every other tick", flees + "post.position = [1, 0]", nil, "uses.a1.hit=5"},
		{"one as fast never does", flees + "post = { position = [1.001, 0], speed = 3 }", nil, "uses.a1.hit=0"},
	}
	t.Run("hero first", func(t *testing.T) { check(t, duel, rules) })
	t.Run("post first", func(t *testing.T) { check(t, duel+postFirst, rules) })
}
