package manual_test

import "testing"

func TestWaysToGoDown(t *testing.T) {
	checkBothClocks(t, twoFoes+"fight.max_time = 3; foe.attributes.MAX_HP = 1000", []rule{
		{"nobody does", "hero.priority = ['hit']", nil, "downed.a=0 downed.b=0 downed_before_acting.b=0 downed_from_full.b=0 comeback=0"},
		{"at one blow, before its turn", "hero.priority = ['slay']; post.priority = ['poke']", nil, "downed.b=1 downed_before_acting.b=1 downed_from_full.b=1 downed.a=0 downed_before_acting.a=0 downed_from_full.a=0"},
		{"after a failed cast, which is an action", postFirst + "hero.priority = ['slay']; post.priority = ['jab']", faces{2}, "downed.b=1 downed_before_acting.b=0 downed_from_full.b=1"},
		{"a turn lost to a condition is none", postFirst + "hero.priority = ['slay']; post = { priority = ['poke'], conditions = ['stunned'] }", nil, "downed_before_acting.b=1"},
		{"a structure has no action to lose", "hero.priority = ['slay']; post.structure = true", nil, "downed.b=1 downed_before_acting.b=0"},
		{"over two turns", "hero.priority = ['hit']; post.attributes.MAX_HP = 20", nil, "downed.b=1 downed_from_full.b=0"},
		{"by two blows in one", "hero.priority = ['flurry']; actions.flurry = { target = 'hostile_entity', steps = [{ damage = 50, repeat = 2 }] }", nil, "downed_from_full.b=1"},
		{"from less than full", "hero.priority = ['slay']; post.attributes.HP = 99", nil, "downed.b=1 downed_from_full.b=0"},
		{"from full again after a heal", "hero.priority = [{ action = 'slay', when = 'time >= 2' }, 'poke']; post.priority = ['mend']; hero.focus = 'first'", nil, "downed_from_full.b=1"},
		{"by a change of health that is no damage", "hero.priority = ['hex']; actions.hex.result.modify = { attribute = 'HP', add = -100 }", nil, "downed_from_full.b=1"},
		{"though it stands up again", "hero.priority = [{ action = 'slay', when = 'uses == 0' }]; post.triggers = ['t']; triggers.t = { on = 'down', result.healing = 5 }", nil, "downed.b=1 survival.b1=1"},
	})
}

func TestAComebackIsAWinAfterTheFirstLoss(t *testing.T) {
	check(t, twoAllies+"fight.max_time = 9; hero.priority = ['hit']; ally.attributes.HP = 10; post = { priority = ['hit'], attributes.HP = 20 }", []rule{
		{"the winners lost somebody first", "", nil, "win.a=1 downed.a=1 comeback=1"},
		{"or second", twoFoes + "foe.attributes.HP = 10", nil, "win.a=1 downed.a=1 comeback=0"},
		{"those who lost first lose", "post.attributes.HP = 100; post.priority = ['slay']", nil, "win.b=1 comeback=0"},
		{"side b too", twoFoes + "foe.attributes.HP = 10; post = { priority = ['slay'], attributes.HP = 100 }", nil, "win.b=1 comeback=1"},
		{"a timeout is none", "fight.max_time = 1", nil, "downed.a=1 comeback=0"},
	})
}

func TestGoingDownInACrawl(t *testing.T) {
	checkIn(t, cellar, delves+revives+"crawl.party = ['hero', 'ally']; ally.attributes.MAX_HP = 10", []rule{
		{"twice is still once", "crawl.rooms.stairs.rest.health = 1", nil, "@down.target=a2,b1,a2,b1 downed.a=1 downed_from_full.a=1 downed.b=absent comeback=absent"},
	})
}

func TestCreaturesGrow(t *testing.T) {
	check(t, "creatures.rat = { level = 3, attributes = { MAX_HP = 20, STR = 2 }, per_level = { MAX_HP = 5, STR = 0.5 } }; hero = { creature = 'rat', priority = ['hit'] }; actions.hit.result.damage = '10 * STR'", []rule{
		{"its attributes are those of its own level", "", nil, "health_left.a1=20 damage.a1=20"},
		{"each level above adds, rounding down", "hero.level = 6", nil, "health_left.a1=35 damage.a1=30"},
		{"each below takes away", "hero.level = 2", nil, "health_left.a1=15 damage.a1=10"},
		{"a decimal keeps its fraction", "hero.level = 6; creatures.rat.attributes.STR = 2.0", nil, "damage.a1=35"},
		{"without a level it starts from 1", "creatures.imp.per_level.MAX_HP = 5; hero = { creature = 'imp', level = 3 }", nil, "health_left.a1=110"},
		{"the combatant's own attributes are final", "hero = { level = 6, attributes.MAX_HP = 7 }", nil, "health_left.a1=7 damage.a1=30"},
		{"an unlock waits for its level", "creatures.rat.unlocks.level_4 = { attributes.MAX_HP = 100, abilities = ['fangs'] }; actions.hit.requires.ability = 'fangs'", nil, "health_left.a1=20 uses.a1.hit=0"},
		{"and then adds", "hero.level = 4; creatures.rat.unlocks.level_4 = { attributes.MAX_HP = 100, abilities = ['fangs'] }; actions.hit.requires.ability = 'fangs'", nil, "health_left.a1=125 uses.a1.hit=1"},
	})
}

func TestRests(t *testing.T) {
	const nova = "actions.nova = { charges = 1, result.damage = 20 }; hero.priority = ['nova', 'hit']; rests.long.restores = ['nova'];"
	const hitDie = "rests.short.steps = [{ if = 'WIT > 0 && HP < MAX_HP', then = [{ heal = '1d8 + 1' }, { modify = { attribute = 'WIT', add = -1 } }] }];"
	checkIn(t, cellar, delves, []rule{
		{"a room names a rest of the rules", "rests.short.health = 0.05; crawl.rooms.stairs.rest = 'short'", nil, "health.stairs=95 left.stairs.HP=90 standing.stairs=1"},
		{"its own share goes before the rule's", "rests.short = { health = 0.05, pool = 0.5 }; hero.attributes.MP = 0; crawl.rooms.stairs.rest = { id = 'short', health = 0.02 }", nil, "health.stairs=92 pool.stairs=5 left.stairs.MP=0"},
		{"none is no rest", "crawl.rooms.stairs.rest = 'none'", nil, "health.stairs=90"},
		{"charges that no rest restores start afresh", "actions.nova = { charges = 1, result.damage = 20 }; hero.priority = ['nova', 'hit']", nil, "uses.a1.nova=2 left.stairs.charges.nova=absent"},
		{"those that one does carry over", nova, nil, "uses.a1.nova=1 left.stairs.charges.nova=0"},
		{"until it is taken", nova + "crawl.rooms.stairs.rest = 'long'", nil, "uses.a1.nova=2"},
		{"and not by another", nova + "rests.short.steps = [{ heal = 1 }]; crawl.rooms = { stairs.rest = 'short', lair.rest = 'long' }", nil, "uses.a1.nova=1 uses.a1.rest.short=1"},
		{"a step gives back some", nova + "actions.nova = { charges = 3, result.damage = 10 }; rests.short.steps = [{ modify = { state = 'charges.nova', add = 1 } }]; crawl.rooms.stairs.rest = 'short'", nil, "left.stairs.charges.nova=1 uses.a1.nova=4"},
		{"a trigger's carry over too", "hero.triggers = ['t']; triggers.t = { on = 'hit', charges = 3 }; rests.long.restores = ['trigger.t']", nil, "uses.a1.trigger.t=3 left.stairs.charges.trigger.t=1"},
		{"and a condition's trigger gets them back", "hero.conditions = ['keen']; conditions.keen.triggers = ['t']; triggers.t = { on = 'hit', charges = 1 }; rests.long.restores = ['trigger.t']; crawl.rooms.stairs.rest = 'long'", nil, "uses.a1.trigger.t=2"},
		{"the enemies' are always full", nova + "post.priority = ['nova']; hero.priority = ['hit']", nil, "health.lair=60"},
		{"steps roll dice and spend what lasts", hitDie + "hero.attributes.WIT = 1; crawl.rooms = { stairs.rest = 'short', lair.rest = 'short' }", faces{4}, "health.stairs=95 health.lair=85 healing.a1.rest.short=5 left.stairs.WIT=1 left.lair.WIT=0"},
		{"what a rest would spend is left when none is taken", hitDie + "hero.attributes.WIT = 2", nil, "left.stairs.WIT=2 left.lair.WIT=2"},
		{"in a room without a fight", "rests.short.steps = [{ heal = 3 }]; crawl.rooms = { stairs.exits = ['camp'], camp = { rest = 'short', exits = ['lair'] } }", nil, "health.camp=93 healing.a1.rest.short=3 standing.camp=absent"},
		{"or before any", "rests.short.steps = [{ modify = { attribute = 'MAX_HP', add = 'allies' } }, { heal = 9 }]; crawl = { party = ['hero', 'ally'], start = 'camp', rooms.camp = { rest = 'short', exits = ['stairs'] } }", nil, "health.camp=204"},
		{"the fallen take no steps", "rests.short.steps = [{ heal = 3 }]; crawl = { party = ['hero', 'ally'], rooms.stairs.rest = 'short' }; ally.attributes.HP = 1", nil, "standing.stairs=1 uses.a2.rest.short=0 uses.a1.rest.short=1"},
		{"a rest that fells the party wipes it", "rests.bad.steps = [{ damage = 100 }]; crawl.rooms.lair.rest = 'bad'", nil, "wiped.lair=1 cleared=0 left.lair.HP=0"},
		{"items that are used are left too", "actions.hit.consumes = ['herb']; hero.items.herb = 5; crawl = { rooms.stairs.loot = ['l'], loot.l.entries = ['herb'] }", nil, "left.stairs.item.herb=3 left.lair.item.herb=2"},
	})
}
