package manual_test

import "testing"

// The hero goes first and fells each post with its second blow. So it is hit once in a room, for 10.
var cellar = yardWith(`
fight.order = "listed"
crawl = { party = ["hero"], start = "stairs", rooms = { stairs = { enemies = ["post"], exits = ["lair"] }, lair.enemies = ["post"] } }
`)

const delves = "hero.priority = ['hit']; post = { priority = ['hit'], attributes.HP = 20 };"

func TestRooms(t *testing.T) {
	const fork = "crawl.rooms = { stairs.exits = [{ to = 'lair', weight = 3 }, { to = 'pit', weight = 0 }, 'door'], pit = {}, door = {} };"
	checkIn(t, cellar, delves, []rule{
		{"fight, loot, rest, exit", "crawl = { rooms.stairs = { loot = ['l'], rest.health = 0.05 }, loot.l.entries = ['herb'] }", nil, "@room|end|loot|rest.kind=room,end,loot,rest,room,end,end health.stairs=95 cleared=1 win.a=1 duration=4"},
		{"an exit has its share of the weights", fork, faces{3}, "@room.subject=stairs,lair reached.door=0 health.door=0"},
		{"by default 1, and none at 0", fork, faces{4}, "@room.subject=stairs,door cleared=1 duration=2"},
		{"a wipe ends it, without loot or rest", revives + "hero.attributes.HP = 20; crawl = { rooms.lair = { loot = ['l'], rest.health = 1 }, loot.l.entries = ['herb'] }", nil, "wiped.stairs=0 wiped.lair=1 win.b=1 cleared=0 pool.stairs=10 pool.lair=0 @loot|rest.kind="},
		{"a draw is a wipe", "post.triggers = ['t']; triggers.t = { on = 'down', target = 'other', result.damage = 100 }", nil, "wiped.stairs=1 reached.lair=0 cleared=0"},
		{"totals are the party's", "crawl.party = ['hero', 'ally']", nil, "health.lair=180 pool.lair=20"},
		{"counts add up, and enemies have none", "", nil, "uses.a1.hit=4 damage_taken.a1=20 damage.b1=absent"},
		{"max_time holds in each room", "fight.max_time = 2", nil, "cleared=1"},
		{"a party that runs out of time does not leave", "fight.max_time = 1", nil, "timeout=1 stalled.stairs=1 wiped.stairs=0 health.stairs=0 reached.lair=0"},
		{"a room keeps its scene after a trigger", "crawl.rooms.lair.scene = ['fog']; hero.triggers = ['t']; triggers.t = { on = 'start', result.healing = 1 }; post.priority = ['poke']; actions.poke.result.damage = '1 + 2 * scene.fog'", nil, "health.stairs=99 health.lair=97"},
		{"the fight gives the defaults", "fight = { distance = 7, scene = ['fog'] }; crawl.rooms.lair.distance = 3; post.priority = ['poke']; actions.poke.result.damage = 'distance + scene.fog'", nil, "health.stairs=92 health.lair=88"},
		{"real time leaves out the paced metrics", realtime, nil, "duration=0.5 dps.a1=absent"},
	})
}

func TestBetweenRooms(t *testing.T) {
	checkIn(t, cellar, delves, []rule{
		{"a stored attribute carries over", "actions.hit.result = { damage = '10 + STR', modify = { recipient = 'actor', attribute = 'STR', add = 5 } }; post.priority = []", nil, "@damage.total=10,15,20"},
		{"nothing regenerates between fights", "resource_regen.MP.amount = 1; hero.attributes.MP = 0", nil, "pool.stairs=1 pool.lair=2"},
		{"time starts afresh", "hero.priority = [{ action = 'hit', when = 'time <= 2' }]", nil, "cleared=1"},
		{"so does fight order", "fight.order = 'initiative'", faces{2, 1, 1, 1, 1, 1, 2, 1}, "health.stairs=90 health.lair=70"},
		{"and positions", "actions.hit.range = 1; fight.distance = 5; post.priority = []", nil, "@move.actor=a1,a1"},
		{"and combos", armoury + "tools.axe.combo = [20, 1]; post.priority = []", nil, "@damage.total=20,20"},
		{"and a trigger's cooldown", "hero.triggers = ['t']; triggers.t = { on = 'hit', cooldown = 99 }", nil, "uses.a1.trigger.t=2"},
		{"a heal stands up those who fell in an earlier room", revives + "crawl.party = ['hero', 'ally']; ally.attributes.HP = 1; crawl.rooms.lair.scene = ['fog']; hero.priority = [{ action = 'mend', when = 'scene.fog && target.HP == 0 && uses == 0' }, 'hit']", nil, "@revive.target=a2"},
		{"a level moves curves", "progression = { xp.kill = '10', xp_table.level_2 = 10 }; curves.c = { kind = 'linear', base = 10, per_level = 10 }; actions.hit.result.damage = 'curve.c'", nil, "duration=3"},
	})
}

func TestLoot(t *testing.T) {
	const three = "crawl.party = ['hero', 'ally', 'foe']; crawl.loot.l = { rolls = 3, entries = ['herb'] };"
	checkIn(t, cellar, delves+"crawl.rooms.stairs.loot = ['l']", []rule{
		{"each draw goes by the weights", "crawl.loot.l = { rolls = 4, entries = [{ item = 'herb', weight = 2 }, { item = 'coat', weight = 0 }, { weight = 1 }, { item = 'arrow', quantity = 5 }] }", faces{2, 3, 4, 1}, "@loot.subject=herb,arrow,herb @loot.left=1,5,2"},
		{"every table is drawn from", "crawl = { rooms.stairs.loot = ['l', 'm'], loot = { l.entries = ['herb'], m.entries = ['arrow'] } }", nil, "@loot.subject=herb,arrow"},
		{"to whoever has least", three + "hero.items.herb = 2; ally.items.herb = 1", nil, "@loot.target=a3,a2,a3"},
		{"among those who consume it", three + "actions.aid.consumes = ['herb']; ally = { priority = ['aid'], items.herb = 9 }", nil, "@loot.target=a2,a2,a2"},
		{"and stand", three + "actions.aid.consumes = ['herb']; ally = { priority = ['aid'], attributes.HP = 1 }", nil, "@loot.target=a1,a3,a1"},
		{"it is carried, not worn", "crawl.loot.l.entries = ['sword']; actions.hit.result.damage = 'weapon'; combat.unarmed_damage = 10", nil, "duration=4"},
	})
}
