package manual_test

import "testing"

func TestWhatIsUsable(t *testing.T) {
	const overdraws = "actions.hit.cost.MP = 4; hero.priority = [{ action = 'hit', overdraw = true }, 'poke'];"
	checkBothClocks(t, "hero.priority = ['hit', 'poke']; fight.max_time = 3", []rule{
		{"the first usable entry", "actions.hit.cooldown = 2", nil, "@use.subject=hit,poke,hit"},
		{"an empty list does nothing", "hero.priority = []", nil, "@use.subject="},
		{"nor does a stunned combatant", "hero.conditions = ['stunned']; conditions.stunned.duration = 2", nil, "@use.subject=hit"},
		{"until its last stun ends", "hero.conditions = ['stunned', 'marked']; conditions.marked = { duration = 2, prevents_actions = true }", nil, "@use.subject=hit"},
		{"a stun that was applied twice ends once", "hero.conditions = ['stunned', 'stunned']", nil, "@use.subject=hit,hit"},
		{"nor does a structure", "hero.structure = true", nil, "@use.subject="},
		{"a banned action", "hero.banned = ['hit']", nil, "@use.subject=poke,poke,poke"},
		{"two entries share their action's cooldown", "hero.priority = [{ action = 'hit', when = 'HP > 0' }, 'hit', 'poke']; actions.hit.cooldown = 9", nil, "@use.subject=hit,poke,poke"},
		{"two seats of one name do not", "fight.a = ['hero', 'hero']; actions.hit.cooldown = 9", nil, "uses.a1.hit=1 uses.a2.hit=1"},
		{"a group shares one timer, of the action used", "actions = { hit = { cooldown = 2, cooldown_group = 'g', requires.when = 'uses < 1' }, poke = { cooldown = 1, cooldown_group = 'g' } }; fight.max_time = 4", nil, "@use.subject=hit,poke,poke"},
		{"two groups do not", "actions = { hit = { cooldown = 9, cooldown_group = 'g' }, poke = { cooldown = 9, cooldown_group = 'h' } }", nil, "@use.subject=hit,poke"},
		{"a cost, to the last point", "actions.hit.cost.MP = 5", nil, "@use.subject=hit,hit,poke pool_left.a1=0"},
		{"and not one short", "actions.hit.cost.MP = 11", nil, "uses.a1.hit=0 pool_left.a1=10"},
		{"every cost, or none is paid", "actions.hit.cost = { MP = 1, STR = 2 }; hero.attributes.STR = 3", nil, "uses.a1.hit=1 pool_left.a1=9"},
		{"a cost is paid from what is stored", "actions.hit.cost.STR = 1; hero.conditions = ['marked']; conditions.marked.modifiers = [{ attribute = 'STR', add = 5 }]", nil, "uses.a1.hit=0"},
		{"a decimal pool pays exactly", "actions.hit.cost.MP = 1.25; hero.attributes.MP = 2.75", nil, "uses.a1.hit=2 pool_left.a1=0.25"},
		{"health as a cost", "actions.hit.cost.HP = 40", nil, "uses.a1.hit=2 health_left.a1=20"},
		{"which can be the last", "actions.hit.cost.HP = 50", nil, "win.b=1 damage.a1=20"},
		{"items, to the last", "actions.hit.consumes = ['herb']; hero.items.herb = 2", nil, "@use.subject=hit,hit,poke"},
		{"in their quantity", "actions.hit.consumes = [{ item = 'herb', quantity = 2 }]; hero.items.herb = 3", nil, "uses.a1.hit=1 @pay.left=1"},
		{"and all of them", "actions.hit.consumes = ['herb', 'arrow']; hero.items = { herb = 3, arrow = 1 }", nil, "uses.a1.hit=1"},
		{"overdrawing empties the pool", overdraws + "d20.overdraw = true", nil, "@pay.left=6,2,0"},
		{"also one that is empty", overdraws + "d20.overdraw = true; hero.attributes.MP = 0", nil, "uses.a1.hit=3 pool_left.a1=0"},
		{"if the rules allow it", overdraws, nil, "uses.a1.hit=2"},
		{"and the entry is marked", "actions.hit.cost.MP = 4; d20.overdraw = true", nil, "uses.a1.hit=2"},
		{"but never another cost", overdraws + "d20.overdraw = true; actions.hit.cost.STR = 1", nil, "uses.a1.hit=0"},
		{"nor items", overdraws + "d20.overdraw = true; actions.hit.consumes = ['herb']", nil, "uses.a1.hit=0"},
		{"an entry's when", "hero.priority = [{ action = 'hit', when = 'target.HP > 80' }, 'poke']", nil, "@use.subject=hit,hit,poke"},
		{"an action's when", "actions.hit.requires.when = 'target.HP > 90'", nil, "@use.subject=hit,poke,poke"},
		{"range is between centres, inclusive", "actions.hit.range = 5; post.position = [3, 4]; hero = { position = [0, 0], strategy = 'hold' }", nil, "uses.a1.hit=3"},
		{"and no further, whatever the radius", "actions.hit.range = 5; fight.distance = 5.001; hero = { strategy = 'hold', radius = 1 }", nil, "uses.a1.hit=0 uses.a1.poke=3"},
		{"without one it reaches anyone", "fight.distance = 9000", nil, "uses.a1.hit=3"},
		{"a phrase stands for its action", "invocation_schemes.runes.tokens = ['KA', 'RU']; actions.poke.invocations = [{ scheme = 'runes', sequence = ['KA', 'RU'] }]; hero.priority = ['ka ru']", nil, "uses.a1.poke=3"},
		{"random play draws among the usable", "hero = { random = true, priority = ['hit', 'torch', 'poke'] }", faces{2, 2, 1}, "@use.subject=torch,poke,hit"},
		{"that it can pay for and aim", "hero = { random = true, priority = ['bolt', { action = 'hit', when = 'target.HP < 9' }, 'poke'], attributes.MP = 3 }", nil, "uses.a1.poke=3"},
	})
}

func TestWhatIsKnown(t *testing.T) {
	const knight = "classes.Knight.unlocks.level_3.abilities = ['bash']; hero.class = 'Knight';"
	check(t, "actions = { hit.requires.ability = 'bash', poke.requires.spell = 'spark' }; hero.priority = ['hit', 'poke', 'hex']", []rule{
		{"one without a class knows all", "", nil, "@use.subject=hit"},
		{"unless it lists its abilities", "actions.slay.requires.ability = 'maim'; hero.abilities = ['maim']", nil, "@use.subject=hex"},
		{"or its spells", "hero.spells = ['spark']", nil, "@use.subject=poke"},
		{"a class knows nothing before its level", knight + "hero.level = 2", nil, "@use.subject=hex uses.a1.hit=0"},
		{"and knows it at that level", knight + "hero.level = 3", nil, "@use.subject=hit"},
		{"its own list adds", knight + "hero.spells = ['spark']", nil, "@use.subject=poke"},
		{"an ability and a spell are both needed", knight + "hero.level = 3; actions.hit.requires.spell = 'spark'", nil, "@use.subject=hex"},
		{"a creature knows only what it lists", "creatures.imp = {}; hero.creature = 'imp'", nil, "@use.subject=hex"},
	})
}

func TestRequirements(t *testing.T) {
	holds := func(predicates, uses string) rule {
		return rule{predicates, "actions.hit.requires.attributes = [{ " + predicates + " }]", nil, "uses.a1.hit=" + uses}
	}
	check(t, `attributes.defaults = { MOOD = 'calm', OATHS = ['iron', 'salt'], AWAKE = true }; races.Elf = {}; classes.Mage = {}
		hero = { priority = ['hit'], race = 'Elf', class = 'Mage', traits = ['swift'], attributes.STR = 3 }`, []rule{
		holds("id = 'STR', at_least = 3", "1"), holds("id = 'STR', at_least = 4", "0"),
		holds("id = 'STR', at_most = 3", "1"), holds("id = 'STR', at_most = 2", "0"),
		holds("id = 'STR', equals = 3", "1"), holds("id = 'STR', equals = 2", "0"),
		holds("id = 'STR', not_equals = 4", "1"), holds("id = 'STR', not_equals = 3", "0"),
		holds("id = 'MOOD', equals = 'calm'", "1"), holds("id = 'MOOD', not_equals = 'calm'", "0"),
		holds("id = 'AWAKE', equals = true", "1"), holds("id = 'AWAKE', equals = false", "0"),
		holds("id = 'OATHS', contains = 'salt'", "1"), holds("id = 'OATHS', contains = 'sal'", "0"),
		holds("id = 'traits', not_contains = 'slow'", "1"), holds("id = 'traits', not_contains = 'swift'", "0"),
		holds("id = 'race', equals = 'Elf'", "1"), holds("id = 'class', not_equals = 'Mage'", "0"),
		holds("id = 'STR', at_least = 1 }, { id = 'DEX', at_least = 1", "0"),
		{"they read the effective value", "actions.hit.requires.attributes = [{ id = 'STR', at_least = 4 }]; traits.swift.modifiers = [{ attribute = 'STR', add = 1 }]", nil, "uses.a1.hit=1"},
		{"the target's pick the target", twoFoes + "actions.hit.requires.target_attributes = [{ id = 'STR', at_least = 1 }]; foe.attributes.STR = 1", nil, "@use.target=b2"},
		{"text that an action sets", "actions = { hit.requires.attributes = [{ id = 'MOOD', equals = 'wild' }], aid.result.modify = { attribute = 'MOOD', set = 'wild' } }; hero.priority = ['hit', 'aid']; fight.max_time = 2", nil, "@use.subject=aid,hit"},
	})
}

func TestRefusals(t *testing.T) {
	const futile, zero = "actions.torch = { refuse_futile = true, cooldown = 0 };", "hero.priority = ['hit']; actions.hit = { refuse_zero = true, cooldown = 9, cost.MP = 4, result.damage = '1d4-1' };"
	const immune = "conditions.burning.immune_traits = ['stone']; post.traits = ['stone'];"
	checkBothClocks(t, "hero.priority = ['torch', 'poke']; fight.max_time = 2", []rule{
		{"a futile action runs, and pays", immune + "actions.torch.cost.MP = 1", nil, "uses.a1.torch=1 pool_left.a1=9 @apply.outcome=immune"},
		{"refuse_futile: the immune", futile + immune, nil, "@use.subject=poke,poke"},
		{"so it takes another target", futile + immune + twoFoes, nil, "@use.target=b2,b2"},
		{"a condition that would be ignored", futile + "conditions.burning.stacking = 'ignore'", nil, "@use.subject=torch,poke"},
		{"but not one that is refreshed", futile, nil, "@use.subject=torch,torch"},
		{"a cure with nothing to cure", "actions.aid = { refuse_futile = true, cooldown = 0, result.remove_condition = 'marked' }; hero = { priority = ['aid', 'poke'], conditions = ['marked'] }", nil, "@use.subject=aid,poke"},
		{"refuse_zero takes back cost and cooldown", zero, faces{1, 3}, "uses.a1.hit=1 pool_left.a1=6 damage.a1=2 @use.outcome=refused,-"},
		{"but not when armour makes the 0", zero + "post.attributes.ARMOR = 9", faces{3}, "uses.a1.hit=1 pool_left.a1=6"},
		{"a heal of 0 too", "hero.priority = ['mend']; actions.mend = { refuse_zero = true, cost.MP = 4, result.healing = '1d4-1' }", faces{1, 1}, "uses.a1.mend=0 pool_left.a1=10"},
		{"without it a 0 is paid for", zero + "actions.hit.refuse_zero = false", faces{1}, "uses.a1.hit=1 pool_left.a1=6"},
	})
}
