package manual_test

import "testing"

func TestNamesInFormulas(t *testing.T) {
	const crowd = "fight = { a = ['hero', 'ally', 'foe'], b = ['post', 'post', 'post', 'foe'] }; foe = { attributes.HP = 1, triggers = ['t'] }; triggers.t = { on = 'start', result.damage = 1 }"
	checkBothClocks(t, `hero = { level = 3, attributes.STR = 7, traits = ['swift'], items.herb = 4, conditions = ['marked', 'marked'] }
		post = { level = 5, attributes.STR = 2, traits = ['slow'], items.herb = 6, conditions = ['marked'] }; conditions.marked.stacking = 'stack'`, []rule{
		reads("attributes", "", "10 * STR + target.STR", 72),
		reads("levels", "", "10 * level + target.level", 35),
		reads("traits", "", "8 * trait.swift + 4 * trait.slow + 2 * target.trait.swift + target.trait.slow", 9),
		reads("stacks", "", "10 * condition.marked + target.condition.marked + condition.burning", 21),
		reads("items", "", "10 * item.herb + target.item.herb + item.arrow", 46),
		reads("items before they are consumed", "actions.hit.consumes = ['herb']; fight.max_time = 2", "item.herb", 4+3),
		reads("curves", "curves.c = { kind = 'linear', base = 1, per_level = 2 }", "10 * curve.c + target.curve.c", 59),
		reads("scenes", "fight.scene = ['fog']", "2 * scene.fog + scene.rain", 2),
		reads("allies stand, and include the actor", crowd, "10 * allies + enemies", 23),
		reads("enemies are counted afresh", twoFoes+"foe.attributes.HP = 1; fight.max_time = 2", "enemies", 1+1),
		reads("distance", "fight.distance = 2.5", "10 * distance", 25),
		reads("to the target", "hero.position = [1, 1]; post.position = [4, -3]", "distance", 5),
		reads("uses are the earlier ones", "fight.max_time = 4", "uses", 0+1+2+3),
		reads("of this action by this actor", "hero.priority = ['hex', 'hit']; post.priority = ['hit']; fight.max_time = 3", "uses", 0+1),
		reads("cost is the pool's", "actions.hit.cost = { MP = 4, STR = 1 }", "cost", 4),
	})
}

// STR is 7 and can change, so that no formula is worked out before the fight.
func TestArithmetic(t *testing.T) {
	is := func(formula string, value int) rule { return reads(formula, "", "("+formula+")", value) }
	check(t, "hero.attributes.STR = 7; post.priority = ['hex']; actions.hex.result.modify = { attribute = 'STR', add = -1 }", []rule{
		is("STR / 2 * 4", 14), is("1 + STR * 2 - 3", 12), is("20 - STR - 3", 10), is("-STR + 9", 2),
		is("(STR < 7) + 2 * (STR <= 7) + 4 * (STR > 7) + 8 * (STR >= 7)", 10), is("(STR == 7) + 2 * (STR != 7)", 1),
		is("(STR && 0) + 2 * (STR && 3) + 4 * (STR || 0) + 8 * !STR + 16 * !DEX", 22), is("STR || STR && 0", 1),
		is("min(STR, 3) + max(STR, 3)", 10), is("clamp(STR, 8, 9) + clamp(STR, 1, 2)", 10), is("abs(2 - STR)", 5),
		is("floor(100 * 1.05 + STR) - 100", 12), is("ceil(0.3 * (43 + STR))", 15), is("STR / 10 + 0.1 == 0.8", 1),
		is("10 + floor(-STR / 2)", 6), is("10 + ceil(-STR / 2)", 7), is("10 + round(-STR / 2)", 6), is("round(STR / 2 - 1)", 3),
		{"a failure stops the run with its place", "hero.priority = [{ action = 'hit', when = '1 / (STR - 7)' }]", nil, "fails: combatants.hero.priority"},
		{"and its trial", "hero.priority = ['hit']; actions.hit.result.damage = '1 / (STR - 7)'", nil, "fails: (trial 0)"},
		{"but only if play comes to it", "hero.priority = ['poke', 'hit']; actions.hit.result.damage = '1 / (STR - 7)'", nil, "damage.a1=1"},
	})
}
