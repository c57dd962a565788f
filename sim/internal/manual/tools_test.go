package manual_test

import "testing"

// A tick is a tenth of a second. Both tools wind up for 3 ticks and recover for 7.
const armoury = realtime + `combat.tick = 0.1; projectiles.dart.speed_mm_per_tick = 1000
	attributes = { roles.stamina = 'MP' }
	tools.axe = { action = 'melee', reach_mm = 1000, windup_ticks = 3, recover_ticks = 7, combo = [10] }
	tools.bow = { action = 'ranged', projectile = 'dart', ammo = 'arrow', reach_mm = 9000, windup_ticks = 3, release_ticks = 1, recover_ticks = 7, combo = [10] }
	hero = { tool = 'axe', priority = ['tool'], strategy = 'hold', items.arrow = 9 }; fight.max_time = 2;`

func TestTheRhythmOfTools(t *testing.T) {
	const human, bow = "hero.wielder = 'human';", "hero.tool = 'bow';"
	const breaks = "post.priority = [{ action = 'daze', when = 'time >= 0.1' }]; conditions.stunned.duration = 0.1;"
	check(t, armoury, []rule{
		{"an AI winds up and recovers", "", nil, "@use.time=0,1 @damage.time=0.3,1.3"},
		{"whatever the blow's ticks", "tools.axe.combo = [{ damage = 1, ticks = 2 }]", nil, "@damage.time=0.3,1.3"},
		{"a human strikes at once, and waits the blow's ticks or recovers", human + "tools.axe.combo = [{ damage = 1, ticks = 2 }, { damage = 2 }]", nil, "@damage.time=0,0.2,0.9,1.1,1.8 @damage.total=1,2,1,2,1"},
		{"an AI shoots after its windup", bow, nil, "@shoot.time=0.3,1.3"},
		{"a human after its release", bow + human, nil, "@shoot.time=0.1,0.9,1.7"},
		{"no other action starts meanwhile", "hero.priority = ['torch', { action = 'tool', when = 'target.HP == 100' }, 'hex']", nil, "@use.time=0,0,1"},
		{"a pause does not reset a combo", "tools.axe.combo = [1, 2]; hero.priority = [{ action = 'tool', when = 'time < 1 || time > 5' }]; fight.max_time = 6", nil, "@damage.total=1,2"},
		{"nor does a whiff", "tools.axe.combo = [1, 2];" + breaks, nil, "whiffs.a1=1 @damage.total=2"},
		{"a broken windup loses its cost, and its time", "tools.axe.stamina = 3;" + breaks, nil, "stamina_spent.a1=6 @damage.time=1.3 damage_per_stamina.a1=1.667"},
		{"stamina and ammunition are paid as the windup starts", bow + "tools.bow.stamina = 3", nil, "@pay.time=0,0,1,1 pool_left.a1=4"},
		{"one who cannot pay takes a later entry", "tools.axe.stamina = 6; hero.priority = ['tool', 'hex']", nil, "@use.subject=tool,hex"},
		{"power scales the roll to the nearest, before armour", "tools.axe.combo = [{ damage = '1d6', power_permille = 1100 }]; post.attributes.ARMOR = 2", faces{4, 5}, "@damage.total=2,4"},
		{"and stamina upwards", "tools.axe = { stamina = 3, combo = [{ damage = 1, power_permille = 1100 }] }", nil, "stamina_spent.a1=8"},
		{"damage_type is its kind", "tools.axe.damage_type = 'fire'; post.attributes.ARMOR = 5", nil, "damage.a1.tool=20"},
		{"a blow makes no check, and raises hit and being_hit", "d20.situations.a.damage_dice = 1; tools.axe.combo = ['1d6']; triggers = { t.on = 'hit', u.on = 'being_hit' }; hero.triggers = ['t']; post.triggers = ['u']", faces{1, 1}, "@trigger.subject=t,u,t,u"},
		{"blows land after pulses and expiries", "post.conditions = ['burning']; conditions.burning = { duration = 0.3, periodic.interval = 0.3 }; fight.max_time = 1", nil, "@damage|remove.subject=burning,burning,tool"},
		{"in fight order", postFirst + "post = { tool = 'axe', priority = ['tool'] }; fight.max_time = 1", nil, "@damage.actor=b1,a1"},
		{"until the fight is decided", "post = { tool = 'axe', priority = ['tool'] }; tools.axe.combo = [100]", nil, "win.a=1"},
		{"but shots that arrive together all land", bow + "post = { tool = 'bow', priority = ['tool'], items.arrow = 1 }; tools.bow.combo = [100]", nil, "draw=1"},
		{"before windups end", "post = { tool = 'bow', wielder = 'human', priority = ['tool'], items.arrow = 1 }; tools.bow.release_ticks = 2; fight.max_time = 0.5", nil, "@damage.actor=b1,a1 @damage.time=0.3,0.3"},
		{"and before anybody acts", postFirst + "post = { attributes.HP = 10, priority = [{ action = 'poke', when = 'time >= 0.3' }] }", nil, "uses.b1.poke=0 time_to_kill.a1=0.3"},
	})
}

func TestWhereABlowLands(t *testing.T) {
	const sweep = "fight.b = ['post', 'foe', 'ally']; hero.position = [0, 0]; post.position = [0.9, 0]; foe.position = [0.7, 0]; ally.position = [0.5, 0]; fight.max_time = 1;"
	check(t, armoury, []rule{
		{"the target first, then the nearest", sweep + "tools.axe = { targets = 3, combo = ['1d6'] }", faces{1, 2, 3}, "@damage.target=b1,b3,b2 @damage.total=1,2,3"},
		{"each gets the status", sweep + "tools.axe = { targets = 2, hit_status = 'marked' }", nil, "@apply.target=b1,b3"},
		{"never a friend", sweep + "fight = { a = ['hero', 'ally'], b = ['post'] }; tools.axe.targets = 3", nil, "@damage.target=b1"},
		{"nor a foe out of reach or behind", sweep + "foe.position = [1.001, 0]; ally.position = [-0.1, 0]; tools.axe.targets = 3", nil, "@damage.target=b1"},
		{"if the target has fallen, whoever is there", twoAllies + twoFoes + "ally.priority = ['slay']; actions.slay.cooldown = 9; fight.max_time = 1", nil, "damage_taken.b2=10 whiffs.a1=0"},
		{"but a shot strikes only its target", twoAllies + twoFoes + "hero.tool = 'bow'; fight.distance = 5; ally.priority = [{ action = 'slay', when = 'time == 0.5' }]; fight.max_time = 1", nil, "damage_taken.b2=0 whiffs.a1=1"},
		{"it flies whole ticks, rounded up", "hero.tool = 'bow'; fight.distance = 2.001", nil, "@damage.time=0.6,1.6"},
		{"between the bodies' edges", "hero = { tool = 'bow', radius = 0.5 }; post.radius = 0.5; fight.distance = 3", nil, "@damage.time=0.5,1.5"},
		{"lift lasts whole ticks, rounded up", "tools.axe.lift_mm_per_tick = 26; post.priority = ['poke']; fight.max_time = 0.8", nil, "@lift.lasts=0.3 @use.time=0,0,0.1,0.2,0.6,0.7"},
		{"a structure takes siege damage exactly, and neither status nor lift", "tools.axe = { siege_damage = 7, hit_status = 'marked', lift_mm_per_tick = 50, combo = [{ damage = 1, power_permille = 2000 }] }; post = { structure = true, attributes.ARMOR = 3 }", nil, "damage.a1=14 @apply|lift.kind="},
	})
}
