package manual_test

import "testing"

// Burning deals 2 in each second or round, for 4.
func TestPulses(t *testing.T) {
	const pulse, twice = "conditions.burning.periodic.effects = ", "conditions.burning.stacking = 'stack'; post.conditions = ['burning'];"
	checkBothClocks(t, "hero.priority = ['torch']; fight.max_time = 9", []rule{
		{"the pulse at expiry fires", "", nil, "damage.a1=8 periodic_damage.a1.burning=8 uptime.b1.burning=4"},
		{"the first comes after the interval", "conditions.burning.periodic.interval = 3", nil, "damage.a1=2"},
		{"or after the delay", "conditions.burning.periodic = { interval = 3, initial_delay = 1 }", nil, "damage.a1=4"},
		{"which may be none", "conditions.burning.periodic.initial_delay = 0", nil, "damage.a1=10"},
		{"a duration of 0 lasts", "conditions.burning.duration = 0", nil, "damage.a1=16 uptime.b1.burning=9"},
		{"until it is removed, with all its stacks", twice + "conditions.burning.duration = 0; post.priority = ['aid']; actions.aid.result.remove_condition = 'burning'", nil, "damage_taken.b1=0 @remove.outcome=removed"},
		{"an immune trait", "conditions.burning.immune_traits = ['stone']; post.traits = ['stone']", nil, "damage.a1=0 uses.a1.torch=1"},
		{"even at the start", "conditions.burning.immune_traits = ['stone']; hero = { traits = ['stone'], conditions = ['burning'] }", nil, "health_left.a1=100 health_left.b1=92"},
		{"armour blunts each physical pulse", pulse + "[{ damage = 5 }]; post.attributes.ARMOR = 2", nil, "damage.a1=12"},
		{"stacks multiply before armour", twice + pulse + "[{ damage = 5 }]; post.attributes.ARMOR = 2", nil, "damage.a1=32"},
		{"traits meet its kind", "post.traits = ['dry']; traits.dry.vulnerabilities.fire = 2", nil, "damage.a1=16"},
		{"it reads its source as that is now", "combat.kinds.fire.damage.attacker_bonus_attribute = 'WIT'; hero.priority = ['torch', 'aid']; actions.aid.result.modify = { attribute = 'WIT', add = 3 }", nil, "@damage.total=2,5,5,5"},
		{"it outlives its source", twoAllies + "hero.attributes.HP = 1; post.priority = ['hex']; actions.hex.result.damage = 1", nil, "periodic_damage.a1.burning=8"},
		{"healing, by stacks, up to the maximum", twice + pulse + "[{ healing = 3 }]; post.attributes.HP = 80", nil, "@heal.total=6,6,6,2 periodic_healing.a1.burning=20"},
		{"a change, by stacks, within its bounds", twice + pulse + "[{ resource = 'MP', add = -1, minimum = 3 }]", nil, "@modify.left=8,6,4,3"},
		{"and upwards", pulse + "[{ attribute = 'STR', add = 2, maximum = 7 }]", nil, "@modify.left=2,4,6,7"},
		{"a drain cannot kill", pulse + "[{ resource = 'HP', add = -60 }]", nil, "timeout=1"},
		{"effects go in order, and stop when the bearer falls", revives + pulse + "[{ damage = 50 }, { healing = 10 }]", nil, "@damage|heal.left=50,60,10,20,0"},
	})
	check(t, realtime+"hero.priority = ['torch']", []rule{
		{"pulses fall between ticks", "conditions.burning = { duration = 0.3, periodic.interval = 0.1 }", nil, "@damage.time=0.1,0.2,0.3"},
	})
}

// Burning is applied at 0 and again at 2.5 s.
func TestApplyingAgain(t *testing.T) {
	check(t, realtime+"hero.priority = ['torch']; fight.max_time = 20; actions.torch = { cooldown = 2.5, requires.when = 'uses < 2' }", []rule{
		{"refresh keeps the beat", "", nil, "@damage.time=1,2,3,4,5,6 damage.a1=12 uptime.b1.burning=6.5"},
		{"stack keeps it, and scales the pulses", "conditions.burning.stacking = 'stack'", nil, "@damage.time=1,2,3,4,5,6 damage.a1=20 uptime.b1.burning=6.5"},
		{"replace starts it again", "conditions.burning.stacking = 'replace'", nil, "@damage.time=1,2,3.5,4.5,5.5,6.5 damage.a1=12 uptime.b1.burning=6.5"},
		{"from its delay", "conditions.burning = { stacking = 'replace', periodic.initial_delay = 0.75 }", nil, "@damage.time=0.75,1.75,3.25,4.25,5.25,6.25"},
		{"ignore changes nothing", "conditions.burning.stacking = 'ignore'", nil, "@damage.time=1,2,3,4 uses.a1.torch=2 uptime.b1.burning=4"},
		{"after it has ended it starts afresh", "conditions.burning = { stacking = 'stack', duration = 2 }", nil, "@damage.time=1,2,3.5,4.5 damage.a1=8 uptime.b1.burning=4"},
	})
	// The second application comes 1 later, and a partial one lasts 4 of the 8.
	const saves = "conditions.burning.duration = 8; actions.torch.d20 = { resist_dc = 11, save = 'reflex' };"
	const relay = twoAllies + "actions.torch.cooldown = 99; ally.priority = [{ action = 'torch', when = 'target.HP == 98' }];"
	checkBothClocks(t, "hero.priority = ['torch']; fight.max_time = 20; actions.torch = { cooldown = 1, requires.when = 'uses < 2' }", []rule{
		{"refresh never shortens", saves, faces{1, 10}, "uptime.b1.burning=8"},
		{"nor does stack", saves + "conditions.burning.stacking = 'stack'", faces{1, 10}, "uptime.b1.burning=8"},
		{"replace may", saves + "conditions.burning.stacking = 'replace'", faces{1, 10}, "uptime.b1.burning=5"},
		{"a half lengthens what is shorter", saves, faces{10, 10}, "uptime.b1.burning=5"},
		{"stacks stop at max_stacks, and time is still renewed", "conditions.burning = { stacking = 'stack', max_stacks = 2 }; actions.torch.requires.when = 'uses < 3'", nil, "@apply.left=1,2,2 uptime.b1.burning=6"},
		reads("or at 99", "actions.hit.cooldown = 999; conditions.marked.stacking = 'stack'; actions.aid = { cooldown = 0, requires.when = 'uses < 101', result.apply_condition = 'marked' }; hero.priority = ['aid', 'hit']; fight.max_time = 102", "condition.marked", 99),
		{"refresh adds no stack, whatever max_stacks", "conditions.burning.max_stacks = 3", nil, "@apply.left=1,1"},
		{"the last to apply it gets the credit", relay, nil, "periodic_damage.a1.burning=2 periodic_damage.a2.burning=8"},
		{"unless it was ignored", relay + "conditions.burning.stacking = 'ignore'", nil, "periodic_damage.a1.burning=8 periodic_damage.a2.burning=0"},
	})
}

// The hero's stored STR is 20.
func TestEffectiveAttributes(t *testing.T) {
	const marked, twice = "hero.conditions = ['marked']; conditions.marked.modifiers = ", "; hero.conditions = ['marked', 'marked']; conditions.marked.stacking = 'stack'"
	const big = "; hero.traits = ['big']; traits.big.modifiers = "
	checkBothClocks(t, "hero.attributes.STR = 20", []rule{
		reads("add", marked+"[{ attribute = 'STR', add = 3 }]", "STR", 23),
		reads("by stacks", marked+"[{ attribute = 'STR', add = 3 }]"+twice, "STR", 26),
		reads("two of +50% make +100%", marked+"[{ attribute = 'STR', percent = 50 }]"+twice, "STR", 40),
		reads("percent is of the base", marked+"[{ attribute = 'STR', percent = 50 }]"+big+"[{ attribute = 'STR', add = 10 }]", "STR", 40),
		reads("multiply compounds", marked+"[{ attribute = 'STR', multiply = 1.5 }]"+twice, "STR", 45),
		reads("after all that is added", marked+"[{ attribute = 'STR', add = 5 }]"+big+"[{ attribute = 'STR', multiply = 2 }]", "STR", 50),
		reads("a maximum applies last", marked+"[{ attribute = 'STR', multiply = 2 }]"+big+"[{ attribute = 'STR', add = 1, maximum = 30 }]", "STR", 30),
		reads("so does a minimum", marked+"[{ attribute = 'STR', add = -30 }]"+big+"[{ attribute = 'STR', add = 1, minimum = 4 }]", "STR", 4),
		reads("nothing is rounded", marked+"[{ attribute = 'STR', add = 0.25 }]", "STR * 4", 81),
		reads("decimals are a calculator's", marked+"[{ attribute = 'STR', multiply = 1.05 }]", "STR", 21),
		reads("bounds end with their condition", marked+"[{ attribute = 'STR', add = 1, maximum = 5 }]; conditions.marked.duration = 1; fight.max_time = 2", "STR", 5+20),
		reads("a derived stat reads its base and others", "derived_stats.STR.formula = 'base + 2 * DEX'"+big+"[{ attribute = 'DEX', add = 3 }]", "STR", 26),
		reads("it has a maximum", "derived_stats.STR = { formula = 'base * 2', maximum = 30 }", "STR", 30),
		reads("and a minimum", "derived_stats.STR = { formula = 'base - 30', minimum = 2 }", "STR", 2),
		reads("modifiers come after both", "derived_stats.STR = { formula = 'base * 2', maximum = 30 };"+marked+"[{ attribute = 'STR', percent = 50 }]", "STR", 45),
		reads("it is worked out on every read", "derived_stats.WIT.formula = 'MP'; actions.hit.cost.MP = 3; fight.max_time = 2", "WIT", 10+7),
		reads("if it fails, what is stored stands", "derived_stats.STR = { formula = '5 / DEX', maximum = 9 }", "STR", 20),
	})
}
