package manual_test

import "testing"

func TestMetricsOnBothClocks(t *testing.T) {
	checkBothClocks(t, "hero.priority = ['hit']; fight.max_time = 5", []rule{
		{"damage is the health taken, and the rest overkill", "post.attributes.HP = 23", nil, "damage.a1=23 damage.a1.hit=23 damage_taken.b1=23 overkill.a1=7 overkill.b1=0 survival.a1=1 survival.b1=0"},
		{"overkill is after armour", "post.attributes = { HP = 1, ARMOR = 4 }", nil, "overkill.a1=5"},
		{"a pulse overkills too", "hero.priority = ['torch']; post.attributes.HP = 3", nil, "damage.a1=3 overkill.a1=1"},
		{"backlash does not", "hero.priority = ['jab']; d20.backlash = 150", faces{1}, "backlash.a1=100 overkill.a1=0"},
		{"damage to oneself is taken but not dealt", "hero = { priority = [], conditions = ['burning'] }", nil, "damage_taken.a1=8 damage.a1=0"},
		{"damage adds actions, pulses and triggers", "hero = { priority = ['torch', 'hit'], triggers = ['t'] }; triggers.t = { on = 'hit', target = 'other', result.damage = 1 }", nil, "damage.a1=52 damage.a1.hit=40 periodic_damage.a1.burning=8 damage.a1.trigger.t=4"},
		{"healing does not undo damage taken", "post.priority = ['mend']; actions.mend.result.healing = 4", nil, "damage_taken.b1=50 healing.b1.mend=20 health_left.b1=70"},
		{"each seat has its own", "fight.a = ['hero', 'hero']; post.attributes.HP = 25", nil, "damage.a1=15 damage.a2=10"},
		{"time alive ends with the fall", twoFoes + "post.attributes.HP = 30", nil, "time_alive.b1=2 time_alive.b2=5 time_alive.a1=5"},
		{"and goes on after revival", revives + twoAllies + "ally = { attributes.HP = 1, triggers = ['t'] }; triggers.t = { on = 'start', result.damage = 1 }; hero.priority = [{ action = 'mend', when = 'HP < 99' }]; post.priority = ['poke']", nil, "time_alive.a2=3"},
		{"uptime ends with the fight", "hero.priority = ['torch']; fight.max_time = 3", nil, "uptime.b1.burning=3"},
		{"or with the bearer", twoFoes + "post = { attributes.HP = 30, conditions = ['marked'] }", nil, "uptime.b1.marked=2"},
		{"a listed action that is never used counts 0", "hero.priority = ['hit', 'poke']", nil, "uses.a1.poke=0 uses.a1.slay=absent"},
		{"a pool of 10 pays for two of 4", "actions.hit.cost.MP = 4; fight.max_time = 10", nil, "uses.a1.hit=2 starved.a1=8"},
		{"starved of items", "actions.hit.consumes = ['herb']; hero.items.herb = 2", nil, "starved_items.a1=3"},
		{"in random play too", "actions.hit.cost.MP = 4; hero.random = true", nil, "starved.a1=3"},
		{"not while the cooldown runs", "actions.hit = { cost.MP = 10, cooldown = 3 }", nil, "starved.a1=2"},
		{"nor when the entry's when fails", "actions.hit.cost.MP = 11; hero.priority = [{ action = 'hit', when = 'target.HP < 9' }]", nil, "starved.a1=0"},
		{"nor while stunned", "actions.hit.cost.MP = 11; hero.conditions = ['stunned']; conditions.stunned.duration = 2", nil, "starved.a1=3"},
		{"nor while down", twoAllies + "actions.hit.cost.MP = 11; hero = { conditions = ['burning'], attributes.HP = 4 }", nil, "starved.a1=2"},
	})
}

func TestMetricsOfOneClock(t *testing.T) {
	check(t, "hero.priority = ['hit']; fight.max_time = 5", []rule{
		{"turns are acted, held or idle", "actions.hit.cooldown = 3; hero.conditions = ['stunned']", nil, "turns.a1=5 held.a1=1 idle.a1=2 dps.a1=absent"},
		{"the fallen have none", twoFoes + "post.attributes.HP = 30", nil, "turns.b1=2 idle.b1=2 turns.b2=5"},
		{"a turn is starved though a later entry is used", "actions.hit.cost.MP = 5; hero.priority = ['hit', 'poke']", nil, "starved.a1=3 idle.a1=0"},
		{"not though an earlier one is", "actions.hit.cost.MP = 11; hero.priority = ['poke', 'hit']", nil, "starved.a1=0"},
		{"of items too, behind an entry that lacks pool", twoFoes + "actions = { hit.cost.MP = 11, poke = { cost.MP = 11, consumes = ['herb'] } }; hero.priority = ['hit', 'poke']", nil, "starved.a1=5 starved_items.a1=5"},
		{"once, for two entries", "actions = { hit.cost.MP = 11, poke.cost.MP = 11 }; hero.priority = ['hit', 'poke']", nil, "starved.a1=5"},
		{"dps runs on until the action is ready again", realtime + "actions.hit.cooldown = 2", nil, "dps.a1=5 turns.a1=absent idle.a1=absent"},
		{"however few the blows", realtime + "actions.hit.cooldown = 2; post.attributes.HP = 10", nil, "dps.a1=5"},
		{"the first of its damaging actions", realtime + "actions = { hit.cooldown = 8, poke.cooldown = 10, aid.cooldown = 6 }; hero.priority = ['hit', 'poke', 'aid']", nil, "dps.a1=1.375"},
		{"or to the end, if one is ready by then", realtime + "actions.hit = { cooldown = 2, cost.MP = 10 }", nil, "dps.a1=2"},
		{"no time counts as a second", realtime + "hero.triggers = ['t']; triggers.t = { on = 'start', target = 'enemies', result.damage = 100 }", nil, "dps.a1=100"},
		{"starving ends when it can pay", realtime + "resource_regen.MP.amount = 1; actions.hit = { cost.MP = 3, cooldown = 9 }; hero.attributes.MP = 0", nil, "starved.a1=3"},
	})
}

func TestExperience(t *testing.T) {
	const ranks = "fight = { b = ['post', 'post', 'post'], max_time = 3 }; progression.xp.kill = '10';"
	checkBothClocks(t, "hero = { priority = ['slay'], level = 2 }; post.level = 3; progression.xp.kill = '10 * level + target.level'", []rule{
		{"a formula", "", nil, "xp.a1=23"},
		{"or a table", "progression.xp.kill = { base = 100, per_attacker_level = 10, per_defender_level = 1 }", nil, "xp.a1=123"},
		{"to which race and class add", "progression.xp.kill = { base = 100 }; races.Elf.progression.xp.kill.base = 20; classes.Mage.progression.xp.kill.base = 3; hero = { race = 'Elf', class = 'Mage' }", nil, "xp.a1=123"},
		{"to whoever makes the kill", twoAllies + "actions.slay.result.damage = 99; ally.priority = ['poke']", nil, "xp.a1=0 xp.a2=13"},
		{"by a pulse too", "hero.priority = ['torch']; post.attributes.HP = 2; fight.max_time = 2", nil, "xp.a1=23"},
		{"not for a friend", twoAllies + "actions.slay.target = 'friendly_entity'", nil, "survival.a2=0 xp.a1=0"},
		{"a level comes on reaching its total", ranks + "hero.level = 1; progression.xp_table = { level_2 = 20, level_3 = 31 }", nil, "@xp.left=1,2,2"},
		{"several at once, up to the cap", ranks + "hero.level = 1; progression = { level.max_level = 4, xp_table = { level_2 = 5, level_3 = 10, level_4 = 15 } }", nil, "@xp.left=3,4,4"},
		{"xp_for_level fills in the table", ranks + "hero.level = 1; progression = { level = { max_level = 9, xp_for_level = '10 * level' }, xp_table.level_2 = 10 }", nil, "@xp.left=2,2,3"},
		{"it counts from the attribute, whatever the level", ranks + "hero.attributes.XP = 5; progression.xp_table = { level_2 = 20, level_3 = 25 }", nil, "@xp.left=2,3,3"},
		{"a level moves level_mod at once", ranks + "hero.level = 1; progression.xp_table.level_2 = 10; d20.level_mod = [0, 5]; actions.slay.d20.cast_dc = 11", faces{6, 11, 6}, "@cast.outcome=fizzle,landed,landed"},
		{"and adds no growth or perks", ranks + "hero = { level = 1, class = 'Mage' }; progression.xp_table.level_2 = 10; classes.Mage = { progression.level.resource_gains = [{ attribute = 'HP', maximum_attribute = 'MAX_HP', per_level = 5 }], unlocks.level_2.attributes.MAX_MP = -5 }", nil, "health_left.a1=100 pool_left.a1=10"},
	})
}
