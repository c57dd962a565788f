package manual_test

import "testing"

func TestHowACharacterIsBuilt(t *testing.T) {
	const grows = "classes.Knight = { primary_attributes = ['STR', 'DEX'], progression.level = { primary_attribute_gain = 2, resource_gains = [{ attribute = 'MP', maximum_attribute = 'MAX_MP', per_level = 3 }] } };"
	const housed = `houses.Oak = { perks = { a = { level = 2, attributes.STR = 1 }, b = { level = 3, attributes.STR = 2 }, c = { races = ['Orc'], attributes.STR = 4 }, d = { classes = ['Knight'], attributes.STR = 8 } }, clans = { Ash.perks.e.attributes.STR = 16, Elm.perks.f.attributes.STR = 32 } }
		races.Orc = {}; hero = { house = 'Oak', level = 2 };`
	const prestige = grows + "classes.Paladin = { prestige = { of = 'Knight', level = 3 }, unlocks.level_3.attributes.STR = 20 }; hero = { class = 'Paladin', level = 3 };"
	const suit = "sets.s = { pieces = ['coat', 'helm', 'sword'], attributes.STR = 5 }; hero.equipment = ['coat', 'helm'];"
	check(t, "races.Elf = {}; classes.Knight = {}; hero = { race = 'Elf', class = 'Knight' }", []rule{
		reads("the race replaces the defaults, and the class the race", "attributes.defaults = { STR = 1, DEX = 1, WIT = 1 }; races.Elf.attributes = { STR = 2, DEX = 2 }; classes.Knight.attributes.STR = 4", "16 * STR + 4 * DEX + WIT", 73),
		reads("every primary attribute gains at each level", grows+"hero.level = 3", "10 * STR + DEX + WIT", 44),
		reads("a resource gains, and starts full", grows+"hero.level = 3", "MP + MAX_MP", 32),
		reads("a level past the cap plays as the cap", grows+"hero.level = 9; progression.level.max_level = 4", "10 * level + STR", 46),
		reads("the level attribute is the default", "classes.Knight.attributes.LEVEL = 4", "level", 4),
		reads("unlocks add, up to its level", "classes.Knight = { attributes.STR = 10, unlocks = { level_1.attributes.STR = 1, level_2 = { attributes.STR = 2, traits = ['bold'] }, level_3.attributes.STR = 4 } }; hero.level = 2", "STR + 20 * trait.bold", 33),
		reads("perks go by level, race and class", housed, "STR", 9),
		reads("a clan adds its own", housed+"hero.clan = 'Ash'", "STR", 25),
		reads("a house caps the level", housed+"houses.Oak.max_level = 2; hero.level = 5", "STR", 9),
		reads("its own attributes are final", housed+grows+"hero.attributes.STR = 3", "STR", 3),
		reads("but for a set", suit+"sets.s.needs = 2; hero.attributes.STR = 3", "STR", 8),
		reads("which needs all its pieces, worn", suit+"hero.items.sword = 1", "STR", 0),
		reads("an item's attributes never add to the wearer's", "items.armor.coat.attributes.STR = 5; hero.equipment = ['coat']", "STR", 0),
		reads("traits add up", "races.Elf.traits = ['a']; classes.Knight.traits = ['b']; hero.traits = ['c', 'a']; traits.a.modifiers = [{ attribute = 'STR', add = 10 }]", "STR + trait.b + trait.c", 12),
		reads("a creature lies under its own keys", "creatures.imp = { level = 4, attributes = { STR = 1, DEX = 2 } }; hero = { creature = 'imp', attributes.STR = 3 }", "20 * level + 4 * STR + DEX", 94),
		reads("a prestige class is its base and more", prestige, "STR", 24),
		reads("the class's bag", "classes.Knight.starting_loadout.inventory = ['herb']; items.supplies.herb.attributes.quantity = 3", "item.herb", 3),
		reads("unless it says how many it carries", "classes.Knight.starting_loadout.inventory = ['herb']; hero.items.herb = 7", "item.herb", 7),
	})
	check(t, "races.Elf.attributes.STR = 1; classes.Knight.attributes.DEX = 2; identity.defaults = { race = 'Elf', class = 'Knight' }", []rule{
		reads("identity gives the default race and class", "", "STR + DEX", 3),
		reads("but not to a creature", "creatures.imp = {}; hero.creature = 'imp'", "STR + DEX", 0),
	})
}

// The sword deals 40, the dagger 4 and a fist 1.
func TestGear(t *testing.T) {
	check(t, "classes.Knight.starting_loadout.weapons = ['sword']; hero = { class = 'Knight', priority = ['swing'] }", []rule{
		{"the class's is worn", "", nil, "damage.a1=40"},
		{"or its own instead", "hero.equipment = ['dagger']", nil, "damage.a1=4"},
		{"if the class allows it", "classes.Knight = { allowed_weapons = [], starting_loadout.weapons = [] }; hero.equipment = ['dagger']", nil, "damage.a1=1"},
		{"two hands leave no room", "equipment.weapon_categories.pike = { handed = 'two_handed', occupies_slots = ['hand', 'off_hand'] }; items.weapons.sword.category = 'pike'; hero.equipment = ['sword', 'dagger']; combat.outgoing_damage = 'weapon.EDGE'", nil, "damage.a1=3"},
	})
}

func TestCompanions(t *testing.T) {
	check(t, twoAllies+`creatures.wolf.priority = ['hit']; actions.hit.result.damage = 'level'
		classes.Ranger.unlocks.level_2.companions = ['wolf']; hero = { class = 'Ranger', level = 3 }`, []rule{
		{"they sit after all who are listed, at their owner's level", "", nil, "@enter.subject=hero,ally,wolf,post damage.a3=3"},
		{"or at their own", "creatures.wolf.level = 7", nil, "damage.a3=7"},
		{"and bring none themselves", "creatures.wolf.class = 'Ranger'", nil, "@enter.subject=hero,ally,wolf,post"},
		{"they can be left behind", "hero.companions = false", nil, "@enter.subject=hero,ally,post"},
	})
}
