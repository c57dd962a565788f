package rules

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
)

func TestFaultsArePlaced(t *testing.T) {
	const tool = "[tools.t]\nreach_mm = 1\nwindup_ticks = 1\nrecover_ticks = 1\n"
	base := parseRules(t, small)
	for _, c := range []struct{ toml, want string }{
		// Keys and types.
		{"[actions.bolt]\ncooldwn = 1\ntargets = 1.5", `2: actions.bolt.cooldwn: unknown key; did you mean "cooldown"?` + "\n3: actions.bolt.targets: must be a whole number, not 1.5"},
		{"[action.x]", `1: action: unknown key; did you mean "actions"?`},
		{"actions.jab = false", "1: actions.jab: must be a table, not false"},
		{"actions.bolt.cooldown = true", `1: actions.bolt.cooldown: must be a number`},
		{"classes.Mage.attributes.WITS = '4'", `1: classes.Mage.attributes.WITS: must be a number, without quotes, not "4"`},
		{"attributes.defaults.WITS = '4'", `1: attributes.defaults.WITS: must be a number, without quotes`},
		{"classes.Mage.traits = 'x'", "1: classes.Mage.traits: must be a list"},
		{"classes.Mage.unlocks.level_01 = {}", "1: classes.Mage.unlocks.level_01: the key must be a level"},
		{"d20.crit = 'double'", `1: d20.crit: cannot be "double"; choose from double_dice, double_total, none`},
		{"[triggers.t]", `1: triggers.t: needs the key "on"; choose from`},
		{"derived_stats.X.formla = '1'", `1: derived_stats.X.formla: unknown key; did you mean "formula"?`},
		{"actions.bolt.result.modify = [{ resource = 'MP', add = 1 }, { attribute = 'MP', add = 2 }]", "1: actions.bolt.result.modify: changes MP twice for one recipient"},
		// Limits.
		{"actions.bolt.cost.MP = nan", "1: actions.bolt.cost.MP: must be a number, not nan"},
		{"actions.bolt.d20.cast_dc = -inf", "1: actions.bolt.d20.cast_dc: -Inf is past the limit of 1000000"},
		{"attributes.defaults.HP = 1000001", "1: attributes.defaults.HP: 1000001 is past the limit of 1000000"},
		{"actions.bolt.cooldown = 100001", "1: actions.bolt.cooldown: 100001 is past the limit of 100000"},
		{"conditions.burn.max_stacks = 1001", "1: conditions.burn.max_stacks: 1001 is past the limit of 1000"},
		{"actions.bolt.cooldown = -1", "1: actions.bolt.cooldown: must be at least 0"},
		{"actions.bolt.cooldown = 1.5", "1: actions.bolt.cooldown: must be a whole number of rounds"},
		{"combat.clock = 'realtime'\nactions.bolt.cooldown = 0.0015", "2: actions.bolt.cooldown: must be a whole number of milliseconds"},
		{"actions.bolt.range = 0.0004", "1: actions.bolt.range: must be 0 or at least 0.001"},
		{"actions.jab.result.damage = { bonus_attribute = 'STR', bonus_every = 0.5 }", "1: actions.jab.result.damage.bonus_every: must be at least 1"},
		{"attributes = { roles.level = 'LV', defaults.LV = 1001 }", "1: attributes.defaults.LV: 1001 is past the limit of 1000"},
		// Amounts that are no sums.
		{"actions.jab.result.damage = '3-18'", `1: actions.jab.result.damage: "3-18" looks like a range`},
		{"actions.bolt.d20.cast_dc = '12-14'", `1: actions.bolt.d20.cast_dc: "12-14" looks like a range`},
		{"d20.backlash = { roll = '20/35/50' }", `1: d20.backlash.roll: "20/35/50" looks like values by rank`},
		{"actions.jab.result.damage = '9 - b.str'", `1: actions.jab.result.damage: no name "b.str"; did you mean "target.STR"?`},
		// References.
		{"actions.bolt.cost.MQ = 1", `1: actions.bolt.cost.MQ: no attribute "MQ"; did you mean "MP"?`},
		{"actions.bolt.result.damage_kind = 'ice'", `1: actions.bolt.result.damage_kind: no damage kind "ice"; choose from fire, physical`},
		{"actions.bolt.result.apply_condition = [\n'burn',\n'brun']", `3: actions.bolt.result.apply_condition.1.id: no condition "brun"; did you mean "burn"?`},
		{"actions.bolt.result.damage = 'spells.bolt.damage'", `1: actions.bolt.result.damage: no roll table "spells.bolt.damage"`},
		{"classes.Mage.unlocks.level_2.abilities = ['bolt']", `1: classes.Mage.unlocks.level_2.abilities.0: no ability "bolt"`},
		{"items.weapons.bow.attributes.ammunition = 'arrow'", `1: items.weapons.bow.attributes.ammunition: no item "arrow"`},
		{"items.weapons.bow.category = 'bow'", `1: items.weapons.bow.category: no weapon category "bow"`},
		{"items.a.x = {}\nitems.b.x = {}", "2: items.b.x: is also in items.a"},
		{"creatures.rat.priority = ['jab', 'tool', 'bite']", `1: creatures.rat.priority.2: no action "bite"`},
		{"classes.A.prestige.of = 'A'", "1: classes.A.prestige.of: A is itself a prestige class"},
		// Formulas, each in its context.
		{"actions.bolt.d20.cast_dc = 'target.wits'", `1: actions.bolt.d20.cast_dc: no name "target.wits"; did you mean "target.WITS"?`},
		{"actions.bolt.d20.cast_dc = '1 / 0'", "1: actions.bolt.d20.cast_dc: division by zero"},
		{"actions.bolt.result.damage = '1d6 + amount'", `1: actions.bolt.result.damage: no name "amount"`},
		{"actions.bolt.result.healing = 'weapon'", `1: actions.bolt.result.healing: no name "weapon"`},
		{"triggers.t = { on = 'hit', when = 'amount > usage' }", `1: triggers.t.when: no name "usage"`},
		{"derived_stats.X.formula = 'base + target.STR'", `1: derived_stats.X.formula: no name "target.STR"`},
		{"combat.incoming_damage = 'value - defender.STR - armor.STR - STR'", `1: combat.incoming_damage: no name "STR"`},
		{"d20.situations.s.when = 'scene.any && trait.any && curve.c'", `1: d20.situations.s.when: no name "curve.c"`},
		{"[derived_stats]\nA.formula = 'B'\nB.formula = 'base + A'", "2: derived_stats.A.formula: depends on itself: A -> B -> A"},
		{"traits.t.modifiers = [{ attribute = 'A', add = 'B' }]\n[derived_stats]\nA.formula = 'base'\nB.formula = 'A'", "1: traits.t.modifiers.0: depends on itself: A -> B -> A"},
		// Steps and checks.
		{"actions.x.steps = [{ damage = 'n' }, { let.n = 2 }]", "1: actions.x.steps.0: reads n before any step here has named it"},
		{"actions.x.steps = { damage = 'n' }\nactions.y.steps = [{ let.n = 2 }, { damage = 'n' }]", "1: actions.x.steps: reads n before"},
		{"actions.x = { result.damage = 'n', steps = { let.n = 2 } }", "1: actions.x.result: reads n before"},
		{"triggers.t = { on = 'hit', steps = { let.n = 'n + 1' } }", "1: triggers.t.steps: reads n before"},
		{"actions.x.steps = [{ let.total = 2 }, { damage = 1 }]", "1: actions.x.steps.0.let.total: is taken"},
		{"actions.x.steps = [{ damage = 1, heal = 1 }]", "1: actions.x.steps.0: has both damage and heal"},
		{"actions.x.steps = [{ damage = 1, duration = 1 }]", "1: actions.x.steps.0.duration: means nothing beside damage"},
		{"actions.x.steps = [{ damage = 1 }, { if = 'level' }]", "1: actions.x.steps.1: has nothing to run"},
		{"actions.x.steps = [{ damage = 1 }, { cancel = true }]", "1: actions.x.steps.1: cancel is only for a trigger on before_action or"},
		{"actions.x.steps = [{ each = 'other', steps = { damage = 1 } }]", "1: actions.x.steps.0.each: other is a party to an event"},
		{"triggers.t = { on = 'before_damage', steps = { change.dc = 1 } }", "1: triggers.t.steps: dc is only for a trigger on before_roll or before_roll_against"},
		{"triggers.t = { on = 'before_damage', steps = { redirect = 'actor' } }", "1: triggers.t.steps: redirect is only for a trigger on before_targeted"},
		{"conditions.c.periodic = { interval = 1, steps = { change.amount = 1 } }", "1: conditions.c.periodic.steps: amount is only for a trigger on"},
		{"triggers.t = { on = 'hit', steps = { apply = 'c', stacks = 2 } }\nconditions.c = {}", "1: triggers.t.steps.stacks: c holds one stack at most"},
		{"triggers.t = { on = 'hit', steps = { apply = 'c', values.m = 2 } }\nconditions.c.values.n = 1", `1: triggers.t.steps.values.m: no value "m"`},
		{"triggers.t = { on = 'hit', steps = { modify = { state = 'condition.c.mine', set = 1 } } }\nconditions.c = {}", "1: triggers.t.steps.modify.state: condition.c.mine can be read, but not changed"},
		{"actions.x.steps = { check = 'c', on.hot = { damage = 1 } }\nchecks.c = { roll = '1d6', outcomes = ['hit'] }", `1: actions.x.steps.on.hot: no outcome "hot"`},
		{"checks.c = { roll = '1d6', outcomes = ['hit', 'miss'] }", "1: checks.c.outcomes.0: has no when"},
		{"checks.c = { roll = '1d6', outcomes = [{ name = 'hit', when = 'degree' }, 'miss'] }", "1: checks.c.outcomes.0.when: reads degree"},
		{"checks.c = { roll = '1d6', outcomes = ['win'] }", `1: checks.c.outcomes.0: "win" cannot name a metric`},
		{"turn.budget = { major = 1, minor = 1 }", "1: turn: needs spends"},
		// Keys that must agree.
		{"classes.Mage.progression.level.primary_attribute_gain = 0.5", "1: classes.Mage.progression.level.primary_attribute_gain: must be a whole number"},
		{"actions.blot.cooldown = 1", `1: actions.blot: needs the key "target"`},
		{"actions.tool.target = 'self'", "1: actions.tool: is the name of a built-in"},
		{"actions.bolt.d20.save = 'reflex'", "1: actions.bolt.d20.save: a save needs a resist_dc"},
		{"actions.bolt.intent = 'attack'\nactions.jab.intent = 'Attack'", "2: actions.jab.intent: bolt already has"},
		{"actions.bolt.requires.attributes = [{ id = 'race' }]", "1: actions.bolt.requires.attributes.0: needs exactly one of equals"},
		{"actions.bolt.result.modify = [{ resource = 'MP' }]", "1: actions.bolt.result.modify.0: needs exactly one of add and set"},
		{"triggers.t.on = 'health_below'", "1: triggers.t: needs a threshold"},
		{"curves.c = { kind = 'linear', ratio = 2 }", "1: curves.c.ratio: means nothing to a linear curve"},
		{"progression.xp_table = { level_2 = 9, level_3 = 5 }", "1: progression.xp_table.level_3: level 3 needs 5, less than the 9"},
		{"progression.xp_table.level_3 = 5", "1: progression.xp_table.level_3: cannot be reached, as level_2 is missing"},
		{"progression = { level.max_level = 1, xp_table.level_2 = 5 }", "1: progression.xp_table.level_2: is above max_level"},
		{"invocation_schemes.s.tokens = ['LO']\nactions.bolt.invocations = [{ scheme = 's', sequence = ['lo'] }]\nactions.jab.invocations = [{ scheme = 's', sequence = ['LO'] }]",
			"3: actions.jab.invocations.0.sequence: this phrase already stands for bolt"},
		{tool + "action = 'melee'\narc_permille = 1001\ntargets = 4\nid = 'Core:t'",
			"6: tools.t.arc_permille: must be from 0 to 1000\n7: tools.t.targets: must be from 1 to 3\n8: tools.t.id: must be package:name"},
		{tool + "action = 'ranged'", "1: tools.t.projectile: a ranged tool needs a projectile"},
		{tool + "action = 'work'\ncombo = [" + strings.Repeat("1,", 17) + "]", "6: tools.t.combo: has 17 blows; the most is 16"},
		// What directs the merge.
		{"ruleset.remove = ['actions.blot']", `1: ruleset.remove.0: nothing inherited is at actions.blot; did you mean "actions.bolt"?`},
		{"ruleset.extends = 'a@1'", "1: ruleset.extends: cannot be changed by an override"},
		{"modules.classes = false\nclasses.Bard = {}", "2: classes: is given, but modules.classes is false at x.toml:1"},
	} {
		_, err := inside.Of(base).Override(parseTree(t, c.toml))
		wantFaults(t, err, "x.toml:"+strings.ReplaceAll(c.want, "\n", "\nx.toml:"))
	}
}

// An override saves work by skipping what it leaves alone, but may still break it.
func TestOverrideBreaksWhatItLeavesAlone(t *testing.T) {
	for _, c := range []struct{ before, override, want string }{
		{"", "ruleset.remove = ['conditions.burn']", `small.toml:17: actions.bolt.result.apply_condition.id: no condition "burn"`},
		{"", "attributes.defaults.cost = 1", `small.toml:5: attributes: "cost" has a meaning of its own`},
		{"", "attributes.resources = ['HP']", `small.toml:15: actions.bolt.cost.MP: no attribute "MP"`},
		{"", "actions.bolt.requires.spell = 'zap'", `small.toml:23: classes.Mage.unlocks.level_1.spells.0: no spell "bolt"`},
		{"combat.clock = 'realtime'\nactions.jab.cooldown = 0.5", "combat.clock = 'rounds'", "x.toml:2: actions.jab.cooldown: must be a whole number of rounds"},
	} {
		_, err := inside.Of(smallWith(t, c.before)).Override(parseTree(t, c.override))
		wantFaults(t, err, c.want)
	}
}
