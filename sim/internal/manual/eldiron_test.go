package manual_test

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// oldYard is a fight of one second by rules of schema 1.
var oldYard = simtest.Case{
	Rules: `
attributes.defaults = { HP = 20, MAX_HP = 20, MP = 10, MAX_MP = 10, STR = 0, DEX = 0, ARMOR = 0, inventory_slots = 4 }
attributes.roles = { health = "HP", max_health = "MAX_HP" }
combat = { unarmed_damage.roll = "1d1", kinds.physical.reduction.attribute = "ARMOR" }
equipment = { weapon_slots = ["hand"], weapon_categories.blade = {} }
items.weapons.sword = { category = "blade", slot = "hand", damage = { roll = "1d1", bonus = 4 } }
items.ammunition.arrow = {}
abilities.bash.damage = { roll = "1d1", bonus = 2 }
spells = { mend.healing.roll = "1d1", spark.damage = { roll = "1d4", bonus = -1, damage_kind = "physical" } }
conditions.marked = { duration = 9, stacking = "stack" }

[actions]
swing = { kind = "attack", target = "hostile_entity", cooldown = 9, result.damage = "weapon" }
mend = { target = "self", cooldown = 9, requires.spell = "mend", result.healing = "spells.mend.healing" }
spark = { target = "hostile_entity", cooldown = 9, cost.MP = 4, requires.spell = "spark", result.damage = "spells.spark.damage" }
mark = { target = "hostile_entity", cooldown = 0.5, cost.MP = 1, result.apply_condition = "marked" }
`,
	Scenario: yard.Scenario,
}

func TestEldironsQuirks(t *testing.T) {
	const far = "hero.strategy = 'hold'; fight.distance = 1.501;"
	const swings, marks = "hero.priority = ['swing'];", "hero.priority = ['mark'];"
	checkIn(t, oldYard, "", []rule{
		{"a follow-attack needs an action with the attack intent", "hero.priority = ['auto_attack']", nil, "uses.a1.auto_attack=0"},
		{"a cost in health leaves its payer standing", marks + "actions.mark = { cooldown = 0.25, cost.HP = 10 }", nil, "uses.a1.mark=2 survival.a1=1"},
		{"an attack is free", swings + "actions.swing.cost.MP = 99", nil, "damage.a1=1 @pay.total="},
		{"and only deals damage", swings + "actions.swing.result.apply_condition = 'marked'", nil, "damage.a1=1 @apply.target="},
		{"an action with a condition deals none", marks + "actions.mark.result.damage = 'weapon'", nil, "damage.a1=0 @apply.left=1,2 @pay.left=9,8"},
		{"an ability replaces the weapon's roll, and spends its ammunition", swings + "actions.swing.result.damage = 'abilities.bash.damage'; hero = { equipment = ['sword'], items.arrow = 2 }; items.weapons.sword.attributes.ammunition = 'arrow'", nil, "damage.a1=3 @pay.left=1"},
		{"a cost rounds up", marks + "actions.mark.cost.MP = 1.25", nil, "@pay.left=8,6"},
		{"an attack reaches 1.5 tiles", swings + far + "fight.distance = 1.5", nil, "uses.a1.swing=1"},
		{"and no further, like a condition; a spell reaches anyone", far + "hero.priority = ['swing', 'mark', 'spark']", faces{2}, "@use.subject=spark"},
		{"a follow-attack reaches 1", far + "actions.swing.intent = 'attack'; hero.priority = ['auto_attack']; fight.distance = 1.001", nil, "uses.a1.auto_attack=0"},
		{"a spell that rolls 0 is taken back", "hero.priority = ['spark']", faces{1, 4}, "@use.time=0,0.25 uses.a1.spark=1 @pay.left=6"},
		{"one that armour stops is paid for", "hero.priority = ['spark']; post.attributes.ARMOR = 9", faces{4}, "damage.a1=0 @pay.left=6"},
		{"an action on the immune is not taken", marks + "conditions.marked.immune_traits = ['stone']; post.traits = ['stone']", nil, "uses.a1.mark=0"},
		{"nor one that would be ignored", marks + "conditions.marked.stacking = 'ignore'", nil, "uses.a1.mark=1"},
		{"a race's reduction is the attacker's", swings + "races.Elf.combat.kinds.physical.reduction.bonus = 2; hero = { race = 'Elf', equipment = ['sword'] }; post = { priority = ['swing'], equipment = ['sword'] }", nil, "damage.a1=3 damage.b1=5"},
		{"health starts as stored", "hero.attributes.MAX_HP = 50", nil, "health_left.a1=20"},
		{"it stays above a maximum that falls", marks + "conditions.marked.modifiers = [{ attribute = 'MAX_HP', add = -5 }]", nil, "health_left.b1=20"},
		{"a change passes the maximum", "hero.priority = ['mark']; actions.mark.result.modify = [{ resource = 'HP', add = 5 }]", nil, "health_left.b1=30"},
		{"and healing lowers it to that", "hero = { priority = ['mend'], attributes.HP = 50 }", nil, "health_left.a1=20 healing.a1.mend=0"},
		{"gear needs free slots", swings + "hero = { equipment = ['sword'], attributes.inventory_slots = 0 }", nil, "damage.a1=1"},
		{"an attribute shows a condition's stacks", "hero.priority = ['mark', 'swing']; actions.swing.requires.target_attributes = [{ id = 'condition_marked_stacks', at_least = 2 }]", nil, "@damage.time=0.5"},
		{"but not its time left", swings + "actions.swing.requires.target_attributes = [{ id = 'condition_marked_remaining', at_least = 2 }]", nil, "warns: condition_marked_remaining is always 0"},
		{"health that is a decimal can be damaged", swings + "post.attributes.HP = 14.0", nil, "health_left.b1=13"},
		{"with a warning", "post.attributes.HP = 14.0", nil, "warns: HP is written as a decimal"},
		{"arithmetic has 32 bits", swings + "combat.outgoing_damage = 'ceil(0.3 * 50)'", nil, "damage.a1=16"},
	})
}

func TestEldironWithoutRolesOrWeapons(t *testing.T) {
	bare := oldYard
	bare.Rules = strings.NewReplacer(`, max_health = "MAX_HP"`, `, level = "LEVEL"`, `unarmed_damage.roll = "1d1", `, "", "STR = 0", "STR = 10, LEVEL = 1").Replace(bare.Rules)
	checkIn(t, bare, "", []rule{
		{"nothing heals without a max_health role", "hero = { priority = ['mend'], attributes.HP = 5 }", nil, "uses.a1.mend=1 health_left.a1=5"},
		{"growth of damage reads stored attributes", "derived_stats.STR.formula = 'base + 5'; progression.damage = { base = 1, gain = 'STR' }; hero = { priority = ['swing'], level = 2 }", nil, "damage.a1=11"},
	})
}

func TestTheGamesSettings(t *testing.T) {
	const turns, key = "game.simulation_mode = 'hybrid';", "hero.attributes.player = true;"
	checkIn(t, oldYard, "actions.swing = { intent = 'attack', cooldown = 0.4 }; hero.priority = ['auto_attack']; fight.max_time = 1.3", []rule{
		{"without them timers are exact", "", nil, "@use.time=0,0.4,0.8,1.2"},
		{"as they are on request", key + "game.simulation_mode = 'exact'", nil, "@use.time=0,0.4,0.8,1.2"},
		{"real time counts frames", "game.target_fps = 8", nil, "@use.time=0,0.75"},
		{"turns may come slowly", turns + "combat.tick = 0.6", nil, "@use.time=0,1.2"},
		{"an intent's cooldown is the key's", turns + key + "intents.attack.cooldown = 0.25", nil, "@use.time=0,0.5,1"},
		{"and so is its distance", turns + key + "intents.attack.distance = 3; hero.strategy = 'hold'; fight.distance = 3", nil, "uses.a1.auto_attack=2"},
		{"a swing waits for a tick", turns + "fight.distance = 2; post.priority = ['mend']; actions.mend.cooldown = 0.1", nil, "uses.a1.auto_attack=3 @damage.time=0.25,0.75,1.25"},
		{"a command goes before a swing", turns + "post.priority = ['mend']; fight.max_time = 0.1", nil, "@use.actor=b1,a1"},
	})
}
