package eldiron

import (
	"testing"

	"github.com/balancelab/balancelab/internal/diag"
)

// refusals are overrides of the test ruleset, each with a path at which it must fail.
var refusals = []struct{ override, path string }{
	{"ruleset.schema_version = '3'", "ruleset.schema_version"},
	{"ruleset.min_engine_version = '0.93.1'", "ruleset.min_engine_version"},
	{"ruleset.min_engine_version = 'v0.1.0'", "ruleset.min_engine_version"},
	{"attributes = 1", "attributes"},
	{"attributes.roles.HEALTH = 'HULL'", "attributes.roles.HEALTH"},
	{"attributes.roles.mood = 'CHEER'", "attributes.roles.mood"},
	{"identity = []", "identity"},
	{"identity.defaults.race = ' '", "identity.defaults.race"},
	{"identity.defaults.class = 'bosun'", "identity.defaults.class"},
	{"actions.x = 1", "actions.x"},
	{"[actions.' ']", `actions." "`},
	{"actions.x.cooldown = 1e39", "actions.x.cooldown"},
	{"actions.x.range = true", "actions.x.range"},
	{"actions.x.range.fallback = 1", "actions.x.range.source"},
	{"actions.x.requires = 'swing'", "actions.x.requires"},
	{"actions.x.requires.profession = 'Cooper'", "actions.x.requires.profession"},
	{"actions.x = { skill = 'knots', required_skill = -0.5 }", "actions.x.required_skill"},
	{"actions.x.requires.attributes = [{ id = 'a', equals = '' }]", "actions.x.requires.attributes.0.equals"},
	{"actions.x.requires.attributes = [{ id = 'a', at_most = 'b' }]", "actions.x.requires.attributes.0.at_most"},
	{"actions.x = { target = 'gull', requires.target_attributes = [] }", "actions.x.requires.target_attributes"},
	{"actions.x.cost.WIND = 'much'", "actions.x.cost.WIND"},
	{"actions.x.cost.wind = 1", "actions.x.cost.wind"},
	{"actions.x.consumes = ['tar']", "actions.x.consumes.0"},
	{"actions.x.consumes = [{ item = 'rum' }]", "actions.x.consumes.0.item"},
	{"actions.x.source.item = 'hook'", "actions.x.source"},
	{"actions.x = { source.item = 'hook', target = 'terrain', result.script = 's' }", "actions.x.source"},
	{"actions.x = { source.item = 'tar', consumes = [{ item = 'tar' }], result.script = 's' }", "actions.x.source.item"},
	{"actions.x.result.script = 4", "actions.x.result.script"},
	{"actions.x.result.healing = '1d4'", "actions.x.result.healing"},
	{"actions.x.result = { item = 'tar', quantity = 0 }", "actions.x.result.quantity"},
	{"actions.x.result.apply_condition = ['soaked']", "actions.x.result.apply_condition"},
	{"actions.x.result.remove_condition = 'dry'", "actions.x.result.remove_condition"},
	{"actions.x.result = { apply_condition = 'soaked', remove_condition.id = 'soaked' }", "actions.x.result"},
	{"actions.x.result = { take = true, modify = [{ attribute = 'a', add = 1 }] }", "actions.x.result.modify"},
	{"actions.x.result.modify = [{ attribute = 'a', set = true, minimum = 0 }]", "actions.x.result.modify.0"},
	{"actions.x.result.modify = [{ attribute = 'a', add = 1, maximum = 2, maximum_attribute = 'b' }]", "actions.x.result.modify.0"},
	{"actions.x.result.modify = [{ attribute = 'a', add = 1, minimum = 3, maximum = 2 }]", "actions.x.result.modify.0.minimum"},
	{"actions.x.intent = 'ATTACK'", "actions.x.intent"},
	{"actions.x.ui.icon = 'anchor'", "actions.x.ui.icon"},
	{"actions.x.fx.cast = 3", "actions.x.fx.cast.preset"},
	{"actions.x.invocations = [{ scheme = 'flags', sequence = ['ho'] }]", "actions.x.invocations.0.scheme"},
	{"actions.x.invocations = [{ scheme = 'shanty', sequence = ['yo', 'HO'] }]", "actions.x.invocations.0"},
	{"actions.x.invocations = [{ scheme = 'shanty', sequence = [] }]", "actions.x.invocations.0.sequence"},
	{"invocation_schemes.shanty.max_tokens = 1", "actions.squall.invocations.0.sequence"},
	{"invocation_schemes.shanty.kind = 'chord'", "invocation_schemes.shanty.kind"},
	{"conditions.soaked.max_stacks = 2", "conditions.soaked.max_stacks"},
	{"conditions.soaked.modifiers = [{ attribute = 'a', add = '1' }]", "conditions.soaked.modifiers.0.add"},
	{"conditions.soaked.periodic.effects = [{ healing = 1, resource = 'WIND' }]", "conditions.soaked.periodic.effects.0"},
	{"conditions.soaked.periodic.effects = [{ resource = 'WIND' }]", "conditions.soaked.periodic.effects.0.add"},
	{"conditions.soaked.periodic.initial_delay = -1", "conditions.soaked.periodic.initial_delay"},
	{"conditions.soaked.fx.drip = ''", "conditions.soaked.fx.drip"},
	{"derived_stats.HIDE.formula = 'max(1 > 0, 0)'", "derived_stats.HIDE.formula"},
	{"derived_stats.HIDE.formula = 'a * 100000000000000000000 * 100000000000000000000'", "derived_stats.HIDE.formula"},
	{"derived_stats.HIDE.formula = 'grit'\nderived_stats.GRIT.formula = 'HIDE'", "derived_stats.GRIT.formula"},
	{"combat.unarmed_damage.bonus = 1", "combat.unarmed_damage.roll"},
	{"spells.squall.healing.roll = '1d4294967296'", "spells.squall.healing.roll"},
	{"abilities.swing.damage_kind = 'acid'", "abilities.swing.damage_kind"},
	{"equipment.armor_slots = ['back', 2]", "equipment.armor_slots.1"},
	{"equipment.avatar_anchors.back = 'spine'", "equipment.avatar_anchors.back"},
	{"equipment.armor_categories.oilskin.occupies_slots = ['LEFT']", "classes.Bosun.starting_loadout.armor.0"},
	{"items.weapons.hook.slot = 'back'", "items.weapons.hook.slot"},
	{"items.weapons.hook.category = ''", "classes.Bosun.starting_loadout.weapons.0"},
	{"items.clothing.cap = 'red'", "items.clothing.cap"},
	{"items.stores.tar.icon = 'pot'", "items.stores.tar.icon"},
	{"progression.level.max_level = 3.0", "progression.level.max_level"},
	{"progression.level.xp_for_level = ''", "progression.level.xp_for_level"},
	{"progression.xp_table.3 = 70", "progression.xp_table.level_3"},
	{"progression.xp_table.level_3 = 70.0", "progression.xp_table.level_3"},
	{"classes.Bosun.spells = []", "classes.Bosun.spells"},
	{"classes.Bosun.allowed_armor = 'oilskin'", "classes.Bosun.allowed_armor"},
	{"classes.Bosun.allowed_armor = []", "classes.Bosun.starting_loadout.armor.0"},
	{"classes.Bosun.unlocks.2.abilities = []", "classes.Bosun.unlocks.2"},
	{"classes.Bosun.unlocks.level_2.note = 'x'", "classes.Bosun.unlocks.level_2.note"},
	{"classes.Bosun.starting_loadout.clothing = ['coat']", "classes.Bosun.starting_loadout.clothing.0"},
	{"classes.Bosun.action_bar.main = ['rules.dive']", "classes.Bosun.action_bar.main.0"},
	{"recipes.hook.class_hint = 'Smith'", "recipes.hook.class_hint"},
	{"recipes.hook.produces = [{ item = 'rum' }]", "recipes.hook.produces.0.item"},
	{"crafting.skill_gain.per_success = '1'", "crafting.skill_gain.per_success"},
	{"resources.pit.action = 'dig'", "resources.pit.action"},
	{"race_relations.Selkie.Selkie = 'fond'", "race_relations.Selkie.Selkie"},
	{"intents.use.distance = 'near'", "intents.use.distance"},
	{"intents.use.allowed_target_kinds = ['gull']", "intents.use.allowed_target_kinds.0"},
	{"races.Selkie.default_avatar = 'seal'", "races.Selkie.default_avatar"},
	{"fx.action_fallbacks.attack = 'spray'", "fx.action_fallbacks.attack"},
	{"ui.item_icon_fallbacks.default = 1", "ui.item_icon_fallbacks.default"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		_, err := Lower(harbour(t, c.override), nil)
		if _, found := at(diag.From(err), c.path); !found {
			t.Errorf("%s\nshould fail at %s, got: %v", c.override, c.path, err)
		}
	}
}

func TestOddButAccepted(t *testing.T) {
	for _, override := range []string{
		"ruleset.min_engine_version = '0.093.0+dev-1'",
		"actions.x = { skill = 'knots', required_skill = -0.4 }",
		"actions.x = { required_skill = -7, cost = 3, consumes = 'tar', result = 1, fx.cast = '' }",
		"actions.x.consumes = [{ item = ' tar ', quantity = -2.0 }]",
		"actions.x.result = { damage = 'weapon', modify = [], quantity = 0 }",
		"actions.x.result = { apply_condition = 'soaked', remove_condition = { id = 'soaked', recipient = 'actor' } }",
		"conditions.soaked = { max_stacks = 4.0, stacking = 7, duration = 1e30 }",
		"derived_stats.HIDE.formula = 'clamp(1, 3, 2) / (a - b)'",
		"abilities.swing.healing.roll = 'lots'",
		"items.stores = { junk = 4, tar.damage.roll = 'x' }\nitems.loose = 1",
		"races.Ghost = false\nidentity.defaults.race = 'Ghost'",
		"combat.kinds.brine = 1",
		"progression.level.max_level = 2000000",
		"classes.Bosun.unlocks.level_2 = { gifts = ['x'], abilities = [1] }",
		"equipment.armor_slots = ['back', 'right']",
	} {
		lower(t, override)
	}
}
