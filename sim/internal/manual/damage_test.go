package manual_test

import "testing"

func TestAmounts(t *testing.T) {
	deals := func(amount string, dice faces, want string) rule {
		return rule{amount, "actions.hit.result.damage = " + amount, dice, "damage.a1=" + want}
	}
	check(t, "hero = { priority = ['hit'], attributes = { STR = 7, DEX = 5 } }", []rule{
		deals("'2D6 + 3'", faces{6, 1}, "10"), deals("'9+d8-1d4'", faces{8, 3}, "14"), deals("'1d10+-1'", faces{10}, "9"),
		deals("'1d20−2'", faces{20}, "18"), deals("'d%'", faces{99}, "99"),
		deals("'4d6kh3'", faces{2, 1, 6, 4}, "12"), deals("'3d6kl1'", faces{5, 2, 6}, "2"),
		deals("'1d8+str'", faces{1}, "8"), deals("'1d4 + STR/2 + DEX/2'", faces{1}, "6"), deals("'9 - STR/2'", nil, "6"),
		deals("{ roll = '1d8', bonus = 2, bonus_attribute = 'STR', bonus_every = 4 }", faces{5}, "8"),
		deals("{ roll = '1d8', bonus_attribute = 'STR' }", faces{5}, "12"),
		deals("{ roll = '1d8', bonus_attributes = ['STR', 'DEX'], bonus_every = 2 }", faces{1}, "6"),
		{"the path of a roll table", "abilities.bash.damage = { roll = '1d4', bonus = 5, damage_kind = 'fire' }; actions.hit.result.damage = 'abilities.bash.damage'", faces{2}, "damage.a1=7 @damage.outcome=fire"},
		{"the action's kind comes before the table's", "actions.hit.result = { damage = { roll = '1d4', damage_kind = 'fire' }, damage_kind = 'physical' }", faces{2}, "@damage.outcome=physical"},
		{"each target gets its own roll", twoFoes + "actions.hit = { targets = 2, result.damage = '1d6' }", faces{2, 5}, "health_left.b1=98 health_left.b2=95"},
		{"and its own flat part", twoFoes + "foe.attributes.STR = 4; actions.hit = { targets = 2, result.damage = '1 + target.STR' }", nil, "@damage.total=1,5"},
		{"negative damage does not heal", "actions.hit.result.damage = '1d4-5'; post.attributes.HP = 50", faces{1}, "health_left.b1=50"},
		{"it is 0 before the stages", "actions.hit.result.damage = '1d4-5'; combat.kinds.physical.damage.bonus = 3", faces{1}, "damage.a1=3"},
		{"negative healing does not hurt", "hero.priority = ['mend']; actions.mend.result.healing = '1d4-5'", faces{1}, "health_left.a1=100"},
		{"healing stops at the maximum", "hero = { priority = ['mend'], attributes.HP = 96 }", nil, "health_left.a1=100 healing.a1.mend=4"},
		{"it passes no stage", "hero = { priority = ['mend'], attributes = { HP = 1, ARMOR = 5 } }; combat.outgoing_damage = 'value * 2'", nil, "healing.a1.mend=10"},
	})
}

// The hit is 10 physical damage.
func TestDamageStages(t *testing.T) {
	const adds, takes = "combat.kinds.physical.damage", "combat.kinds.physical.reduction"
	const armed = "actions.hit.with_weapon = true; hero.equipment = ['sword', 'dagger', 'helm']; post.equipment = ['dagger', 'coat'];"
	const elf = "races.Elf.combat.kinds.physical = { damage.bonus = 1, reduction.bonus = 4 };"
	name := func(name, want string) rule {
		return rule{name, armed + "combat.outgoing_damage = '" + name + "'", nil, "damage.a1=" + want}
	}
	check(t, "hero = { priority = ['hit'], attributes = { STR = 7, WIT = 2 } }; post.attributes = { STR = 5, WIT = 1 }", []rule{
		{"the outgoing table reads the attacker", adds + " = { bonus = 1, attacker_bonus_attribute = 'WIT', bonus_attribute = 'STR', bonus_every = 2 }", nil, "damage.a1=16"},
		{"and its weapon", armed + adds + ".source_bonus_attribute = 'EDGE'", nil, "damage.a1=13"},
		{"if that is the source", armed + adds + ".source_bonus_attribute = 'EDGE'; actions.hit.with_weapon = false", nil, "damage.a1=10"},
		{"the incoming table reads the defender", takes + " = { bonus = 3, attribute = 'WIT', bonus_attribute = 'STR', bonus_every = 2 }", nil, "damage.a1=4"},
		{"and all its armour", takes + ".equipped_armor_attribute = 'PLATE'; post.equipment = ['coat', 'helm']; hero.equipment = ['helm']", nil, "damage.a1=6"},
		{"but not its weapons or its bag", takes + ".equipped_armor_attribute = 'EDGE'; post = { equipment = ['sword'], items.helm = 1 }", nil, "damage.a1=10"},
		{"armour does not heal", "post.attributes = { ARMOR = 11, HP = 50 }", nil, "health_left.b1=50"},
		{"below 0 it adds", "post.attributes.ARMOR = -2", nil, "damage.a1=12"},
		{"each stage stops at 0", adds + ".bonus = -20; post.attributes.ARMOR = -2", nil, "damage.a1=2"},
		{"and rounds to the nearest", adds + ".bonus = 0.5; " + takes + ".bonus = 0.5", nil, "damage.a1=11"},
		{"another kind has its own", adds + ".bonus = 1; post.attributes.ARMOR = 5; actions.hit.result.damage_kind = 'fire'", nil, "damage.a1=10"},
		{"outgoing, incoming, then traits", "combat.outgoing_damage = 'value * 3'; post = { attributes.ARMOR = 4, traits = ['soft'] }; traits.soft.vulnerabilities.physical = 2", nil, "damage.a1=52"},
		{"a formula replaces its stage's tables", adds + ".bonus = 1; post.attributes.ARMOR = 4; combat.incoming_damage = 'value * 2'", nil, "damage.a1=22"},
		{"a kind's comes before the general one", "combat = { outgoing_damage = 'value * 2', kinds.physical.outgoing_damage = 'value + 1' }", nil, "damage.a1=11"},
		{"a formula that fails passes its input on", adds + ".bonus = 1; combat.incoming_damage = 'value / defender.DEX'", nil, "damage.a1=11"},
		{"a race adds to what it deals", elf + "hero.race = 'Elf'; " + adds + ".bonus = 2", nil, "damage.a1=13"},
		{"and takes from what it suffers", elf + "post = { race = 'Elf', attributes.ARMOR = 1 }", nil, "damage.a1=5"},
		{"formulas chain: rules, race, class", "combat.outgoing_damage = 'value + 1'; races.Elf.combat.outgoing_damage = 'value * 3'; classes.Mage.combat.outgoing_damage = 'value - 2'; hero = { race = 'Elf', class = 'Mage' }", nil, "damage.a1=31"},
		{"a vulnerability below 1 resists", "post.traits = ['hard']; traits.hard.vulnerabilities.physical = 0.5", nil, "damage.a1=5"},
		{"two multiply", "post.traits = ['soft', 'raw']; traits = { soft.vulnerabilities.physical = 2, raw.vulnerabilities.physical = 3 }", nil, "damage.a1=60"},
		{"resistances first, rounded down", "actions.hit.result.damage = 7; post.traits = ['a', 'b']; traits = { a.vulnerabilities.physical = 3, b.vulnerabilities.physical = 0.5 }", nil, "damage.a1=9"},
		{"or as halves are", "d20.halves = 'up'; actions.hit.result.damage = 7; post.traits = ['a', 'b']; traits = { a.vulnerabilities.physical = 3, b.vulnerabilities.physical = 0.3 }", nil, "damage.a1=9"},
		{"vulnerabilities round so too", "actions.hit.result.damage = 7; post.traits = ['a']; traits.a.vulnerabilities.physical = 1.5", nil, "damage.a1=10"},
		{"immunity beats all", adds + ".bonus = 5; post.traits = ['ghost', 'soft']; traits = { ghost.immunities = ['physical'], soft.vulnerabilities.physical = 2 }", nil, "damage.a1=0"},
		{"of that kind, and the target's", "post.traits = ['a']; hero.traits = ['b']; traits = { a = { immunities = ['fire'], vulnerabilities.fire = 2 }, b.immunities = ['physical'] }", nil, "damage.a1=10"},
		name("attacker.STR", "7"), name("defender.STR", "5"), name("source.EDGE", "3"),
		name("weapon.EDGE", "4"), name("defender.weapon.EDGE", "1"), name("armor.PLATE", "3"), name("attacker.armor.PLATE", "1"),
		name("equipped.EDGE", "9"), name("defender.equipped.PLATE", "3"),
	})
}

// The sword deals 40.
func TestWeapons(t *testing.T) {
	const bow = "items.weapons.sword.attributes.ammunition = 'arrow'; hero.items.arrow = 5; fight.max_time = 9; post.attributes.MAX_HP = 999;"
	const held, bare = "hero.strategy = 'hold'; fight.distance = 3; actions.swing.range = 'weapon';", "hero.equipment = [];"
	check(t, "hero = { priority = ['swing'], equipment = ['dagger', 'sword'] }", []rule{
		{"the first occupied slot holds the weapon", "", nil, "damage.a1=40"},
		{"be it the second", "hero.equipment = ['dagger']", nil, "damage.a1=4"},
		{"its kind", "items.weapons.sword.attributes.damage_kind = 'fire'; post.attributes.ARMOR = 9", nil, "damage.a1=40"},
		{"quality scales it, before armour", "items.weapons.sword.attributes.quality = 20; post.attributes.ARMOR = 10", nil, "damage.a1=22"},
		{"and so does condition", "items.weapons.sword.attributes = { quality = 20, condition = 50 }", nil, "damage.a1=28"},
		{"not an action's own roll", "items.weapons.sword.attributes.quality = 20; actions.swing = { with_weapon = true, result.damage = 40 }", nil, "damage.a1=40"},
		// 25 + 25 without a recommended skill, + 2 × (0 − 10) − 40 / 4 is a quality of 20.
		{"a recipe gives its quality", "recipes.forge = { produces = ['sword'], skill = 'smith', difficulty = 40, attribute = 'STR' }", nil, "damage.a1=32"},
		{"unarmed damage", bare + "combat.unarmed_damage = '1d3'; progression.damage.base = 9", faces{2}, "damage.a1=2"},
		{"or else it grows with level", bare + "progression.damage = { base = 2, per_level = 1, gain = 'STR' }; hero = { level = 4, attributes.STR = 2 }", nil, "damage.a1=11"},
		{"or else is weapon_damage, read at each blow", bare + "attributes.roles.weapon_damage = 'STR'; actions.aid.result.modify = { attribute = 'STR', add = 5 }; hero = { priority = ['aid', 'swing'], attributes.STR = 2 }; fight.max_time = 2", nil, "damage.a1=7"},
		{"or else 1", bare, nil, "damage.a1=1"},
		{"ammunition runs out", bow, nil, "uses.a1.swing=5 starved_items.a1=4"},
		{"in its quantity", bow + "items.weapons.sword.attributes.ammunition_quantity = 2", nil, "uses.a1.swing=2"},
		{"on top of what the action consumes", bow + "actions.swing.consumes = ['arrow']", nil, "uses.a1.swing=2"},
		{"other actions spend none", bow + "hero.priority = ['hit']", nil, "uses.a1.hit=9"},
		{"unless with_weapon", bow + "hero.priority = ['hit']; actions.hit.with_weapon = true", nil, "uses.a1.hit=5"},
		{"the weapon's range", held + "items.weapons.sword.attributes.range = 3; equipment.weapon_categories.blade.range = 2", nil, "uses.a1.swing=1"},
		{"or its category's", held + "equipment.weapon_categories.blade.range = 3", nil, "uses.a1.swing=1"},
		{"or the fallback", held + bare + "actions.swing.range = { source = 'weapon', fallback = 3 }", nil, "uses.a1.swing=1"},
		{"which a weapon's range replaces", held + "actions.swing.range = { source = 'weapon', fallback = 3 }; items.weapons.sword.attributes.range = 2", nil, "uses.a1.swing=0"},
	})
}

func TestAutoAttack(t *testing.T) {
	const follows = "actions.hit = { intent = 'attack', cooldown = 3, cost.MP = 99 };"
	checkBothClocks(t, "hero = { priority = ['auto_attack'], equipment = ['dagger'] }; fight.max_time = 12", []rule{
		{"the weapon, once a round or second", "", nil, "uses.a1.auto_attack=12 damage.a1.auto_attack=48"},
		{"or by default_attack_cooldown", "combat.default_attack_cooldown = 2", nil, "uses.a1.auto_attack=6"},
		{"the attack's damage and cooldown, without its cost", follows + "combat.default_attack_cooldown = 2", nil, "uses.a1.auto_attack=4 damage.a1=40"},
		{"the weapon's cooldown comes first", follows + "items.weapons.dagger.attributes.attack_cooldown = 4", nil, "uses.a1.auto_attack=3"},
		{"its timer is its own", follows + "actions.hit.cost.MP = 0; hero.priority = ['auto_attack', 'hit']", nil, "uses.a1.auto_attack=4 uses.a1.hit=4"},
		{"it makes the attack's check", follows + "actions.hit.d20.cast_dc = 11; fight.max_time = 4", faces{10, 11}, "fizzle.a1.auto_attack=1 damage.a1=10"},
	})
}
