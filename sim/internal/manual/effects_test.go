package manual_test

import "testing"

func TestTheOrderOfEffects(t *testing.T) {
	const all = "actions.hex.result = { apply_condition = 'burning', remove_condition = 'marked', modify = { resource = 'MP', add = -1 }, healing = 4, damage = 10 };"
	const rekindle = "hero.priority = ['aid']; actions.aid.result = { apply_condition = 'burning', remove_condition = { id = 'burning', recipient = 'actor' } }; fight.max_time = 2;"
	const saves = "actions.aid.d20 = { resist_dc = 11, save = 'reflex' };"
	checkBothClocks(t, "hero.priority = ['hex']", []rule{
		{"damage, healing, modify, remove, apply", all + "post.conditions = ['marked']", nil, "@damage|heal|modify|remove|apply.kind=apply,damage,heal,modify,remove,apply health_left.b1=94"},
		{"they stop if the target goes down", all + revives + twoFoes + "post.attributes.HP = 10", nil, "health_left.b1=0 pool_left.b1=10 @apply.target="},
		{"but not for other targets", all + twoFoes + "post.attributes.HP = 10; actions.hex.targets = 2", nil, "@apply.target=b2"},
		{"nor for the actor", "actions.hex.result = { damage = 100, apply_condition = { id = 'marked', recipient = 'actor' } }", nil, "@apply.target=a1"},
		{"a modify can bring it down", "actions.hex.result = { modify = { resource = 'HP', add = -100 }, apply_condition = 'marked' }", nil, "win.a=1 @apply.target="},
		{"a condition misses its own action's damage", "actions.hex.result = { damage = 10, apply_condition = 'marked' }; conditions.marked.modifiers = [{ attribute = 'ARMOR', add = -5 }]", nil, "damage.a1=10"},
		{"lists of conditions, each to its recipient", "actions.hex.result.apply_condition = ['burning', { id = 'marked', recipient = 'actor' }, 'stunned']", nil, "uptime.b1.burning=1 uptime.b1.stunned=1 uptime.a1.marked=1"},
		{"on oneself, the actor's removal precedes the target's application", rekindle, nil, "health_left.a1=98"},
		{"also among several targets", rekindle + "actions.aid = { target = 'friendly_or_self', targets = 2 }; fight.a = ['hero', 'ally']", nil, "health_left.a1=98 health_left.a2=98"},
		{"also with a save", rekindle + saves, faces{1}, "health_left.a1=98"},
		{"which the target's part must get past", rekindle + saves, faces{11}, "health_left.a1=100"},
		{"a script's other effects are played", "actions.hex.result = { script = 'ring', damage = 3 }", nil, "damage.a1=3"},
		{"and it is reported", "actions.hex.result = { script = 'ring', damage = 3 }", nil, `warns: actions.hex runs the script hook "ring"`},
		{"also when it is all", "actions.hex.result.script = 'ring'", nil, `warns: actions.hex runs the script hook "ring"`},
	})
}

func TestModify(t *testing.T) {
	const modify = "actions.aid.result.modify = "
	checkBothClocks(t, "hero = { priority = ['aid'], attributes = { STR = 5, WIT = 6 } }", []rule{
		{"add", modify + "{ attribute = 'STR', add = -7 }", nil, "@modify.left=-2"},
		{"set", modify + "{ attribute = 'STR', set = 2 }", nil, "@modify.left=2"},
		{"minimum", modify + "{ attribute = 'STR', add = -7, minimum = 1 }", nil, "@modify.left=1"},
		{"maximum", modify + "{ attribute = 'STR', add = 7, maximum = 9 }", nil, "@modify.left=9"},
		{"maximum_attribute", modify + "{ attribute = 'STR', add = 7, maximum_attribute = 'WIT' }", nil, "@modify.left=6"},
		{"a decimal stays one", modify + "{ attribute = 'STR', add = 0.5 }; hero.attributes.STR = 1.25", nil, "@modify.left=1.75"},
		{"it changes what is stored", modify + "{ attribute = 'STR', add = 1 }; hero.traits = ['big']; traits.big.modifiers = [{ attribute = 'STR', multiply = 2 }]", nil, "@modify.left=6"},
		{"a list is worked out before any is made", modify + "[{ attribute = 'WIT', set = 20 }, { attribute = 'STR', add = 7, maximum_attribute = 'WIT' }]", nil, "@modify.left=20,6"},
		{"once for each recipient", "actions.aid.target = 'hostile_entity';" + modify + "[{ resource = 'HP', add = -9 }, { resource = 'HP', add = 4, recipient = 'actor' }]; hero.attributes.HP = 50", nil, "health_left.a1=54 health_left.b1=91"},
		{"health stops at the new maximum", modify + "[{ resource = 'HP', add = 30 }, { attribute = 'MAX_HP', add = 20 }]", nil, "health_left.a1=120"},
		{"whoever the recipient, on oneself", modify + "[{ resource = 'HP', add = 30 }, { attribute = 'MAX_HP', add = 20, recipient = 'actor' }]", nil, "health_left.a1=120"},
		{"where both parts add up, the target's halved", "actions.aid.d20 = { resist_dc = 11, save = 'reflex' };" + modify + "[{ resource = 'HP', add = -30 }, { resource = 'HP', add = 5, recipient = 'actor' }]", faces{10}, "health_left.a1=90"},
	})
}

func TestWhatAlwaysHolds(t *testing.T) {
	const shrinks = "post.priority = ['hex']; actions.hex.result.apply_condition = 'marked'; conditions.marked = { duration = 1, modifiers = [{ attribute = 'MAX_HP', percent = -50 }, { attribute = 'MAX_MP', add = -3 }] }; fight.max_time = 3;"
	const grows = "hero.conditions = ['marked']; conditions.marked.modifiers = [{ attribute = 'MAX_HP', add = 20 }];"
	checkBothClocks(t, "hero.priority = ['aid']", []rule{
		{"the pool stops at 0", "actions.aid.result.modify = { resource = 'MP', add = -50 }", nil, "@modify.left=0"},
		{"and at its maximum", "actions.aid.result.modify = { resource = 'MP', add = 50 }; hero.attributes.MP = 1", nil, "pool_left.a1=10"},
		{"both fall with their maxima and stay there, which is no damage", shrinks, nil, "health_left.a1=50 pool_left.a1=7 damage_taken.a1=0 damage.b1=0"},
		{"they start at their effective maxima", grows, nil, "health_left.a1=120"},
		{"and fall when that expires", grows + "conditions.marked.duration = 1; fight.max_time = 2", nil, "health_left.a1=100"},
		{"or is removed", grows + "actions.aid.result.remove_condition = 'marked'", nil, "health_left.a1=100"},
		{"a maximum that rises gives nothing", "actions.aid.result.modify = { attribute = 'MAX_HP', add = 20 }", nil, "health_left.a1=100"},
		{"a pool whose maximum reads health starts full", "derived_stats.MAX_MP.formula = 'HP / 5'", nil, "pool_left.a1=20"},
		{"and falls with health", "derived_stats.MAX_MP.formula = 'HP / 5'; post.priority = ['hit']", nil, "pool_left.a1=18"},
		{"a maximum that reads the pool waits for an effect", "derived_stats.MAX_HP.formula = '10 * MP'; hero.priority = ['poke']; actions.poke.cost.MP = 4", nil, "health_left.a1=100"},
		{"and takes hold at one", "derived_stats.MAX_HP.formula = '10 * MP'; actions.aid = { cost.MP = 4, result.apply_condition = 'marked' }", nil, "health_left.a1=60"},
		{"one set above its maximum is not held to it", shrinks + "hero.attributes.HP = 150", nil, "health_left.a1=150"},
		{"nor lowered by healing", "hero = { attributes.HP = 150, priority = ['mend'] }", nil, "health_left.a1=150"},
		{"nor is a pool whose maximum starts at 0", "hero.attributes.MAX_MP = 0; actions.aid.result.modify = { resource = 'MP', add = 5 }", nil, "pool_left.a1=5"},
	})
}
