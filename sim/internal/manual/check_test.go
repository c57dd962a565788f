package manual_test

import "testing"

// A jab has a cast DC of 11 and no save.
func TestTheCast(t *testing.T) {
	const mage = "classes.Mage.key_stat = 'WIT'; hero = { class = 'Mage', attributes = { WIT = 3, STR = 5 } };"
	checkBothClocks(t, "hero.priority = ['jab']; fight.max_time = 2", []rule{
		{"meeting the DC lands, and less fizzles", "", faces{11, 10}, "@cast.outcome=landed,fizzle damage.a1=1 fizzle.a1.jab=1"},
		{"only a 1 misfires and only a 20 crits", "", faces{2, 19}, "@cast.outcome=fizzle,landed"},
		{"a 1 misfires whatever the bonus", "d20.level_mod = [30]", faces{1, 2}, "@cast.outcome=misfire,landed misfire.a1.jab=1 fizzle.a1.jab=0 health_left.a1=100"},
		{"a 20 lands whatever the DC", "actions.jab.d20.cast_dc = 99", faces{20, 19}, "@cast.outcome=crit,fizzle crit.a1.jab=1 damage.a1=1"},
		{"level_mod goes by level from 1", "d20.level_mod = [1, 2, 5]; hero.level = 2", faces{9, 8}, "@cast.outcome=landed,fizzle"},
		{"its last entry holds", "d20.level_mod = [1, 2, 5]; hero.level = 9", faces{6, 5}, "@cast.outcome=landed,fizzle"},
		{"resist_mod stays out", "d20.resist_mod = [9]", faces{11, 10}, "@cast.outcome=landed,fizzle"},
		{"the class's key stat", mage, faces{8, 7}, "@cast.outcome=landed,fizzle"},
		{"or the action's in its place", mage + "actions.jab.d20.stat = 'STR'", faces{6, 5}, "@cast.outcome=landed,fizzle"},
		{"as it is modified", mage + "hero.conditions = ['marked']; conditions.marked.modifiers = [{ attribute = 'WIT', add = 1.5 }]", faces{7, 6}, "@cast.outcome=landed,fizzle"},
		{"a DC may read the target", "actions.jab.d20.cast_dc = '10 + target.DEX'; post.attributes.DEX = 5", faces{15, 14}, "@cast.outcome=landed,fizzle"},
		{"and rounds down", "actions.jab.d20.cast_dc = '11 + 1 / 2'", faces{11, 10}, "@cast.outcome=landed,fizzle"},
		{"which is said", "actions.jab.d20.cast_dc = 11.5", faces{2, 2}, "warns: cast_dc: a DC rounds down, so 11.5 plays as 11"},
		{"a fizzle spends cost, items and cooldown", "actions.jab = { cost.MP = 4, consumes = ['herb'], cooldown = 2 }; hero.items.herb = 5", faces{2}, "uses.a1.jab=1 pool_left.a1=6 @pay.left=6,4"},
		{"so does a misfire", "d20.backlash = 1; actions.jab = { cost.MP = 4, consumes = ['herb'], cooldown = 2 }; hero.items.herb = 5", faces{1}, "uses.a1.jab=1 pool_left.a1=6 @pay.left=6,4"},
		{"nothing reduces backlash, and a fizzle has none", "d20.backlash = '1d4+STR'; hero = { attributes = { ARMOR = 9, STR = 2 }, traits = ['ghost'] }; traits.ghost.immunities = ['physical']", faces{1, 3, 2}, "health_left.a1=95 backlash.a1=5 damage_taken.a1=5 damage.a1=0"},
		{"it can lose the fight", "d20.backlash = 100", faces{1}, "win.b=1"},
		{"the actor's effects need the cast to land", "actions.jab.result.apply_condition = { id = 'marked', recipient = 'actor' }", faces{1, 10}, "@apply.target="},
		{"one cast serves all targets", twoFoes + "actions.jab.targets = 2", faces{11, 10}, "@damage.target=b1,b2"},
		{"each with its own DC", twoFoes + "actions.jab = { targets = 2, d20.cast_dc = '10 + target.DEX' }; foe.attributes.DEX = 5", faces{14, 15}, "@damage.target=b1,b1,b2"},
		{"it fizzles only if it meets none", twoFoes + "actions.jab.targets = 2; d20.situations.a.cast_dc = 'target.DEX'; post.attributes = { DEX = 5, HP = 9 }", faces{11, 10}, "@damage.target=b2 fizzle.a1.jab=1"},
		{"and a 20 meets all", twoFoes + "actions.jab = { targets = 2, d20.cast_dc = '10 + target.DEX' }; foe.attributes.DEX = 50", faces{20, 1}, "@damage.target=b1,b2"},
	})
}

func TestTheResist(t *testing.T) {
	checkBothClocks(t, "actions.hit.d20 = { resist_dc = 11, save = 'reflex' }; hero.priority = ['hit']; fight.max_time = 2", []rule{
		{"meeting the DC resists, and less is partial", "", faces{11, 10}, "resisted.a1.hit=1 partial.a1.hit=1 full.a1.hit=0 damage.a1=5"},
		{"short by 3 is partial, and by 4 full", "", faces{8, 7}, "@resist.outcome=partial,full damage.a1=15"},
		{"or by the rules' margin", "d20.partial_margin = 5", faces{6, 5}, "@resist.outcome=partial,full"},
		{"which may be none", "d20.partial_margin = 0", faces{11, 10}, "@resist.outcome=resisted,full"},
		{"a natural 20 does not save", "actions.hit.d20.resist_dc = 24", faces{20, 1}, "full.a1.hit=2"},
		{"nor does a natural 1 fail", "post.attributes.DEX = 10", faces{1, 20}, "resisted.a1.hit=2"},
		{"the save's stat is the target's", "actions.hit.d20.save = 'will'; post.attributes = { WIT = 2, DEX = 7 }; hero.attributes.WIT = 5", faces{9, 8}, "@resist.outcome=resisted,partial"},
		{"resist_mod goes by the target's level", "d20 = { level_mod = [9], resist_mod = [0, 3] }; post.level = 4", faces{8, 7}, "@resist.outcome=resisted,partial"},
		{"and defaults to level_mod", "d20.level_mod = [0, 3]; post.level = 2", faces{8, 7}, "@resist.outcome=resisted,partial"},
		{"the DC may read the actor", "actions.hit.d20.resist_dc = '8 + WIT'; hero.attributes.WIT = 5", faces{13, 12}, "@resist.outcome=resisted,partial"},
		{"each target rolls with its own numbers", twoFoes + "actions.hit.targets = 2; foe.attributes.DEX = 4; fight.max_time = 1", faces{7, 7}, "health_left.b1=90 health_left.b2=100"},
	})
}

func TestWhatAResistLeaves(t *testing.T) {
	const half, clean = "actions.hit.d20.on_resist = 'half';", "actions.hit.d20.on_resist = 'clean_hit';"
	const all, halved, none = " pool_left.b1=3 @apply.lasts=4", " pool_left.b1=7 @apply.lasts=2", " pool_left.b1=10 @apply.lasts="
	checkBothClocks(t, "hero.priority = ['hit']; actions.hit = { d20 = { resist_dc = 11, save = 'reflex' }, result = { damage = 11, apply_condition = 'burning', modify = { resource = 'MP', add = -7 } } }", []rule{
		{"negate, resisted", "", faces{11}, "damage.a1=0" + none},
		{"negate, partial", "", faces{10}, "damage.a1=5" + halved},
		{"negate, full", "", faces{7}, "damage.a1=11" + all},
		{"half, resisted", half, faces{11}, "damage.a1=5" + none},
		{"half, partial", half, faces{10}, "damage.a1=5" + halved},
		{"half, full", half, faces{7}, "damage.a1=11" + all},
		{"clean_hit, resisted", clean, faces{11}, "damage.a1=11" + none},
		{"clean_hit, partial", clean, faces{10}, "damage.a1=11" + halved},
		{"clean_hit, full", clean, faces{7}, "damage.a1=11" + all},
		{"halves up, but a modify towards zero", "d20.halves = 'up'", faces{10}, "damage.a1=6" + halved},
		{"an even number halves the same", "d20.halves = 'up'; actions.hit.result.damage = 10", faces{10}, "damage.a1=5"},
		{"towards zero from above", "actions.hit.result.modify.add = 7; post.attributes.MP = 0", faces{10}, "pool_left.b1=3"},
		{"armour comes after the half", "post.attributes.ARMOR = 2", faces{10}, "damage.a1=3"},
		{"healing is halved as damage is", clean + "actions.hit = { target = 'hostile_entity', result.healing = 7 }", faces{10}, "healing.a1.hit=3"},
		{"up too", "d20.halves = 'up'; actions.hit = { target = 'hostile_entity', result.healing = 7 }", faces{10}, "healing.a1.hit=4"},
		{"and resisted, there is none", clean + "actions.hit = { target = 'hostile_entity', result.healing = 7 }", faces{11}, "healing.a1.hit=0"},
		{"half a condition is a whole stack", "conditions.burning.stacking = 'stack'; post.conditions = ['burning']", faces{10}, "@apply.left=1,2"},
		{"half of for good is for good", "conditions.burning.duration = 0", faces{10}, "@apply.lasts=-"},
		{"a resisted cure removes nothing", "actions.hit.result.remove_condition = 'marked'; post.conditions = ['marked']", faces{11}, "@remove.subject="},
		{"the actor's effects run though it is resisted", "actions.hit.result.modify.recipient = 'actor'", faces{11}, "pool_left.a1=3"},
		{"once and in full, for two partial targets", twoFoes + "actions.hit = { targets = 2, result = { modify = { recipient = 'actor', add = -3 }, apply_condition = { id = 'burning', recipient = 'actor' } } }", faces{10, 10}, "pool_left.a1=7 @apply.lasts=4"},
	})
	check(t, "hero.priority = ['torch']; actions.torch.d20 = { resist_dc = 11, save = 'reflex' }; conditions.burning.duration = 3; fight.max_time = 9", []rule{
		{"half the time rounds up in rounds", "", faces{10}, "uptime.b1.burning=2 damage.a1=4"},
		{"and is exact in real time", realtime, faces{10}, "uptime.b1.burning=1.5 damage.a1=2"},
	})
}

// A bolt costs 4, has both DCs at 11 and deals 2d6+3.
func TestCrits(t *testing.T) {
	checkBothClocks(t, "hero.priority = ['bolt']", []rule{
		{"no crit", "", faces{19, 7, 2, 5}, "full.a1.bolt=1 damage.a1=10 pool_left.a1=6"},
		{"the dice double, and not the flat part", "", faces{20, 19, 1, 1, 1, 1, 1}, "crit.a1.bolt=1 damage.a1=7"},
		{"the resist keeps the lower of two", "", faces{20, 1, 19, 6, 6, 6, 6}, "damage.a1=27"},
		{"and may still succeed", "", faces{20, 11, 12}, "resisted.a1.bolt=1"},
		{"a bare die", "actions.bolt.result.damage = 'd10'", faces{20, 1, 1, 10, 9}, "damage.a1=19"},
		{"every term", "actions.bolt.result.damage = '1d4+1d8'", faces{20, 1, 1, 1, 2, 7, 8}, "damage.a1=18"},
		{"but for those that are subtracted", "actions.bolt.result.damage = '1d8-1d4'", faces{20, 1, 1, 8, 7, 3}, "damage.a1=12"},
		{"a term that keeps dice is rolled twice", "actions.bolt.result.damage = '2d6kh1'", faces{20, 1, 1, 6, 5, 1, 2}, "damage.a1=8"},
		{"and then the half", "", faces{20, 10, 10, 1, 1, 1, 1}, "damage.a1=3"},
		{"double_total", "d20.crit = 'double_total'", faces{20, 1, 1, 2, 5}, "damage.a1=20"},
		{"before the half and armour", "d20.crit = 'double_total'; post.attributes.ARMOR = 2", faces{20, 10, 10, 2, 4}, "damage.a1=7"},
		{"none still burdens the save", "d20.crit = 'none'", faces{20, 20, 1, 2, 5}, "damage.a1=10"},
		{"for every target", twoFoes + "actions.bolt = { targets = 2, result.damage = 'd6' }", faces{20, 20, 1, 1, 2, 20, 1, 3, 4}, "@damage.total=3,7"},
		{"healing too", "hero = { priority = ['mend'], attributes.HP = 1 }; actions.mend = { d20.cast_dc = 11, result.healing = '1d8+1' }", faces{20, 3, 4}, "healing.a1.mend=8"},
		{"or its total", "d20.crit = 'double_total'; hero = { priority = ['mend'], attributes.HP = 1 }; actions.mend = { d20.cast_dc = 11, result.healing = '1d8+1' }", faces{20, 4}, "healing.a1.mend=10"},
		{"not pulses", "hero.priority = ['torch']; actions.torch.d20.cast_dc = 11; d20.crit = 'double_total'; fight.max_time = 2", faces{20}, "damage.a1=2"},
	})
}

func TestSituations(t *testing.T) {
	const jabs = "hero.priority = ['jab']; fight.max_time = 2;"
	checkBothClocks(t, "hero.priority = ['bolt']", []rule{
		{"all that hold add up", jabs + "d20.situations = { a.cast = 1, b = { when = 'HP > 0', cast = 2 }, c = { when = 'HP < 0', cast = 4 } }", faces{8, 7}, "@cast.outcome=landed,fizzle"},
		{"each rounds down by itself", jabs + "d20.situations = { a.cast = 1.5, b.cast = 1.5, c.cast = -0.5 }", faces{10, 9}, "@cast.outcome=landed,fizzle"},
		{"cast_dc raises the DC", jabs + "d20.situations.a.cast_dc = 3", faces{14, 13}, "@cast.outcome=landed,fizzle"},
		{"resist helps the target", "d20.situations.a.resist = 3", faces{11, 8}, "resisted.a1.bolt=1"},
		{"cast and cast_dc stay out of the resist", "d20.situations.a = { cast = 5, cast_dc = 2 }; actions.bolt.result.damage = 2", faces{8, 10}, "partial.a1.bolt=1"},
		{"advantage keeps the higher", jabs + "d20.situations.a.cast_advantage = 1", faces{1, 11, 20, 1}, "@cast.outcome=landed,crit"},
		{"disadvantage the lower", jabs + "d20.situations.a.cast_advantage = -1", faces{20, 11, 1, 20}, "@cast.outcome=landed,misfire"},
		{"they cancel", jabs + "d20.situations = { a.cast_advantage = 1, b.cast_advantage = -1 }", faces{11, 10}, "@cast.outcome=landed,fizzle"},
		{"whichever is left rolls twice, no more", jabs + "d20.situations = { a.cast_advantage = 3, b.cast_advantage = -1 }", faces{2, 11, 2, 3}, "@cast.outcome=landed,fizzle"},
		{"advantage stays out of the save", "d20.situations.a.cast_advantage = 1", faces{1, 11, 11}, "resisted.a1.bolt=1"},
		{"and the save's out of the cast", "d20.situations.a.resist_advantage = 1", faces{11, 1, 11}, "resisted.a1.bolt=1"},
		{"a crit cancels one", "d20.situations.a.resist_advantage = 1", faces{20, 11}, "resisted.a1.bolt=1"},
		{"and only one", "d20.situations.a.resist_advantage = 2", faces{20, 1, 11}, "resisted.a1.bolt=1"},
		{"damage_dice join the first dice", "d20.situations.a.damage_dice = 2; actions.bolt.result.damage = '1d8+1d4'", faces{11, 1, 8, 8, 8, 1}, "damage.a1=25"},
		{"before a crit", "d20.situations.a.damage_dice = 1", faces{20, 1, 1, 1, 1, 1, 1, 1, 1}, "damage.a1=9"},
		{"they can take all dice away", "d20.situations.a.damage_dice = -3", faces{11, 1}, "damage.a1=3"},
		{"they leave healing alone", "d20.situations.a.damage_dice = 1; hero = { priority = ['mend'], attributes.HP = 1 }; actions.mend = { d20.cast_dc = 11, result.healing = '1d8' }", faces{11, 3}, "healing.a1.mend=3"},
		{"and an action without a d20 table", "d20.situations.a.damage_dice = 1; hero.priority = ['hit']; actions.hit.result.damage = '1d8'", faces{3}, "damage.a1=3"},
		{"cast and dice read the first target", twoFoes + "foe.attributes = { HP = 50, STR = 1 }; actions.bolt = { targets = 2, result.damage = '1d6' }; d20.situations.a = { when = 'target.STR', cast = 5, damage_dice = 1 }", faces{6, 1, 1, 2, 1, 3, 4}, "@damage.total=3,7"},
		{"each resist its own", twoFoes + "foe.attributes.STR = 9; actions.bolt = { targets = 2, result.damage = 2 }; d20.situations.a.resist = 'target.STR'", faces{11, 2, 2}, "@resist.outcome=full,resisted"},
		{"numbers are read before the cost is paid", "d20.situations.a = { when = 'MP < 10', cast = -9 }; fight.max_time = 2", faces{11, 11, 19}, "@cast.outcome=landed,fizzle"},
		{"and before any target is hurt", twoFoes + "post.attributes.HP = 1; actions.bolt = { targets = 2, result.damage = 'enemies' }; d20.situations.a = { when = 'enemies < 2', resist = 20 }", faces{11, 1, 1}, "health_left.b2=98"},
		{"failed casts count as uses", jabs + "d20.situations.a.cast = '-uses'; fight.max_time = 3", faces{1, 11, 12}, "@cast.outcome=misfire,fizzle,fizzle"},
		{"overdraw is 1 below the cost", "d20 = { overdraw = true, situations.a.cast = '-cost * overdraw' }; hero = { attributes.MP = 4, priority = [{ action = 'bolt', overdraw = true }] }; fight.max_time = 3", faces{11, 11, 14, 15, 11}, "@cast.outcome=landed,fizzle,landed"},
	})
}
