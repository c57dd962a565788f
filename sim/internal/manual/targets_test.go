package manual_test

import "testing"

// The foes have 50, 30 of 31, 80 of 400 and 30 health, so that by points, by share and by seat they rank differently.
func TestFocus(t *testing.T) {
	const strongest = "hero.focus = 'strongest';"
	checkBothClocks(t, `fight.b = ['post', 'foe', 'ally', 'foe']; hero.priority = ['poke']
		post.attributes.HP = 50; foe.attributes = { HP = 30, MAX_HP = 31 }; ally.attributes = { HP = 80, MAX_HP = 400 }`, []rule{
		{"weakest is least health, and a tie the earlier seat", "", nil, "@damage.target=b2"},
		{"strongest is most health", strongest, nil, "@damage.target=b3"},
		{"not the greatest maximum", strongest + "post.attributes.HP = 81", nil, "@damage.target=b1"},
		{"ranked afresh, a tie to the earlier seat", strongest + "post.attributes.HP = 79; fight.max_time = 4", nil, "@damage.target=b3,b1,b3,b1"},
		{"first is the earliest that stands", "hero = { focus = 'first', priority = ['slay'] }; fight.max_time = 4", nil, "@damage.target=b1,b2,b3,b4"},
		{"by seat, not by fight order", "hero.focus = 'first'; fight.order = 'initiative'", faces{20, 1, 1, 1, 2, 1, 9, 1, 3, 1}, "@damage.target=b1"},
		{"random draws for each action", "hero.focus = 'random'; fight.max_time = 3", faces{4, 1, 3}, "@damage.target=b4,b1,b3"},
		{"among the standing", "hero = { focus = 'random', priority = ['slay'] }; fight.max_time = 4", faces{2, 2, 2}, "@damage.target=b2,b3,b4,b1"},
		{"that pass when", "hero = { focus = 'random', priority = [{ action = 'poke', when = 'target.HP == 30' }] }", faces{2}, "@damage.target=b4"},
		{"and never one twice", "hero.focus = 'random'; actions.poke.targets = 2", faces{3, 1}, "@damage.target=b3,b2"},
		{"the best that passes when", "hero.priority = [{ action = 'poke', when = 'target.HP > 30' }]", nil, "@damage.target=b1"},
		{"the best in range", "actions.poke.range = 2; foe.position = [9, 0]", nil, "@damage.target=b1"},
		{"the weakest three", "actions.poke.targets = 3", nil, "@damage.target=b2,b4,b1 uses.a1.poke=1"},
		{"the strongest three", strongest + "actions.poke.targets = 3", nil, "@damage.target=b3,b1,b2"},
		{"the first two", "hero.focus = 'first'; actions.poke.targets = 2", nil, "@damage.target=b1,b2"},
		{"no more than there are, for one cost", "actions.poke = { targets = 9, cost.MP = 1 }", nil, "damage.a1=4 pool_left.a1=9"},
		{"each passes when", "actions.poke.targets = 9; hero.priority = [{ action = 'poke', when = 'target.HP > 30' }]", nil, "@damage.target=b1,b3"},
		{"each is in range", "actions.poke = { targets = 9, range = 2 }; foe.position = [9, 0]", nil, "@damage.target=b1,b3"},
		{"each stands", "actions.hit = { targets = 3, result.damage = 30 }; hero.priority = ['hit']; fight.max_time = 2", nil, "@damage.target=b2,b4,b1,b1,b3"},
	})
}

// The hero has 60 of 100, the ally 10 of 20 and the third 80 of 200.
func TestFriends(t *testing.T) {
	checkBothClocks(t, `fight.a = ['hero', 'ally', 'foe']; hero = { priority = ['mend'], attributes.HP = 60 }
		ally.attributes = { HP = 10, MAX_HP = 20 }; foe.attributes = { HP = 80, MAX_HP = 200 }; post.attributes.HP = 1`, []rule{
		{"the least share, not the least health", "", nil, "@heal.target=a3"},
		{"nor the most missing", "ally.attributes.HP = 7", nil, "@heal.target=a2"},
		{"a tie goes to the earlier seat", "ally.attributes.HP = 8", nil, "@heal.target=a2"},
		{"shares are exact", "ally.attributes = { HP = 40001, MAX_HP = 100000 }", nil, "@heal.target=a3"},
		{"of the effective maximum", "ally.conditions = ['marked']; conditions.marked.modifiers = [{ attribute = 'MAX_HP', add = 6 }]", nil, "@heal.target=a2"},
		{"focus is for foes alone", "hero.focus = 'strongest'", nil, "@heal.target=a3"},
		{"random focus too", "hero.focus = 'random'", nil, "@heal.target=a3"},
		{"two, in rank", "actions.mend.targets = 2", nil, "@heal.target=a3,a2"},
		{"that pass when", "hero.priority = [{ action = 'mend', when = 'target.HP < 80' }]", nil, "@heal.target=a2"},
		{"healing may be for oneself", "hero.attributes.HP = 1", nil, "@heal.target=a1"},
		{"friendly_entity is another", "hero.attributes.HP = 1; actions.mend.target = 'friendly_entity'", nil, "@heal.target=a3"},
		{"so alone it is unusable", "fight.a = ['hero']; actions.mend.target = 'friendly_entity'", nil, "uses.a1.mend=0"},
		{"self is oneself", "actions.mend = { target = 'self', targets = 3 }", nil, "@heal.target=a1"},
		{"the fallen come first", revives + "ally.triggers = ['t']; triggers.t = { on = 'start', result.damage = 10 }", nil, "@heal.target=a2"},
		{"any_entity heals friends", "actions.mend = { target = 'any_entity', targets = 9 }", nil, "@heal.target=a3,a2,a1"},
		{"harms foes", "hero.priority = ['poke']; actions.poke = { target = 'any_entity', targets = 9 }", nil, "@damage.target=b1"},
		{"and otherwise reaches all, foes first", "hero.priority = ['torch']; actions.torch = { target = 'any_entity', targets = 9 }", nil, "@apply.target=b1,a3,a2,a1"},
		{"hostile_or_neutral_entity only foes", "actions.mend = { target = 'hostile_or_neutral_entity', targets = 9 }", nil, "@heal.target=b1"},
		{"sides alone decide who is a foe", "fight.b = ['hero']; hero.priority = ['poke']; actions.poke.targets = 9", nil, "@damage.target=b1,a2,a1,a3"},
	})
}
