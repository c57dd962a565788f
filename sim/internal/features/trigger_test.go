package features_test

import "testing"

// In the pit the hero goes first and deals 6 of the foe's 30. It wins in round 5 with
// 4 of its 20 left, after four bites of 4. It has the trigger t, which as yet does nothing.
const pit = `
[rules]
combat.clock = "rounds"
d20.saves.will = "MIGHT"
actions.strike.result.damage = "6 + MIGHT"
actions.bite.result.damage = 4
actions.swing.result.damage = "weapon"
conditions.poisoned = { duration = 2, periodic = { interval = 1, effects = [{ damage = 1 }] } }
conditions.enraged.modifiers = [{ attribute = "MIGHT", add = 6 }]
conditions.marked = { duration = 2 }
triggers.t.on = "start"
triggers.thorns = { on = "being_hit", target = "other", result.damage = "amount / 2" }
triggers.chip = { on = "hit", wear = 50 }
classes.Knight.triggers = ["thorns"]
races.Urchin.triggers = ["thorns"]
traits.prickly.triggers = ["thorns"]
conditions.barbed = { duration = 2, triggers = ["thorns"] }
items.weapons.sword = { category = "blade", slot = "hand", damage = 8, triggers = ["chip"] }
items.armor.brambles = { category = "mail", slot = "body", triggers = ["thorns"] }
items.armor.coat = { category = "mail", slot = "body", attributes.PLATE = 3 }
items.armor.helm = { category = "mail", slot = "head" }
sets.guard = { pieces = ["coat", "helm"], attributes.MAX_HP = 5, triggers = ["thorns"] }

[combatants]
hero = { attributes.MAX_HP = 20, priority = ["strike"], triggers = ["t"] }
foe = { attributes.MAX_HP = 30, priority = ["bite"] }
idler = { attributes.MAX_HP = 6, priority = [] }

[fight]
a = ["hero"]
b = ["foe"]
order = "listed"
`

const fired = "uses.a1.trigger.t"

func trigger(keys string, more ...string) settings {
	return append(settings{"rules.triggers.t={ " + keys + " }"}, more...)
}

func TestEachEvent(t *testing.T) {
	const marks, frail = "rules.actions.bite={ cooldown = 3, result.apply_condition = 'marked' }", "combatants.hero.attributes.MAX_HP=8"
	play(t, pit, []variant{
		{"start", trigger("target = 'enemies', result.damage = 6"), figures{fired: 1, "duration": 4}},
		{"a start can end the fight", trigger("target = 'enemies', result.damage = 30"), figures{"win.a": 1, "uses.a1.strike": 0}},
		{"hit, the killing one too", trigger("on = 'hit'"), figures{fired: 5, "health_left.a1": 4}},
		{"being_hit", trigger("on = 'being_hit'"), figures{fired: 4}},
		{"but not by the blow that brings it down", trigger("on = 'being_hit'", frail), figures{fired: 1}},
		{"nor by a pulse", trigger("on = 'being_hit'", "combatants.foe.priority=[]", "combatants.hero.conditions=poisoned"), figures{fired: 0, "damage_taken.a1": 2}},
		{"resist", trigger("on = 'resist'", "rules.actions.bite.d20={ resist_dc = 1, save = 'will' }"), figures{fired: 4, "damage_taken.a1": 0}},
		{"kill", trigger("on = 'kill', result.apply_condition = 'enraged'", `fight.b=["idler","foe"]`), figures{fired: 2, "duration": 4}},
		{"down", trigger("on = 'down', target = 'other', result.damage = 18", frail), figures{fired: 1, "draw": 1}},
		{"down, and up again", trigger("on = 'down', charges = 1, result.healing = 5", frail), figures{"win.b": 1, "duration": 4}},
		{"condition_applied, in rounds 1 and 4", trigger("on = 'condition_applied', condition = 'marked'", marks), figures{fired: 2}},
		{"of that condition only", trigger("on = 'condition_applied', condition = 'poisoned'", marks), figures{fired: 0}},
		{"condition_removed, in round 3", trigger("on = 'condition_removed'", marks), figures{fired: 1}},
		{"health_below, once from 12 to 8", trigger("on = 'health_below', threshold = 0.5"), figures{fired: 1}},
		{"4 of 20 is not below a fifth", trigger("on = 'health_below', threshold = 0.2"), figures{fired: 0}},
		{"each crossing counts", trigger("on = 'health_below', threshold = 0.9, result.healing = 4"), figures{fired: 4, "health_left.a1": 20}},
		{"health_above, back to full", trigger("on = 'health_above', threshold = 1", "rules.resource_regen.HP.amount=4", "fight.max_time=5"), figures{fired: 4}},
	})
	sample(t, pit, []variant{
		{"crit, one cast in 20", trigger("on = 'crit'", "rules.actions.strike.d20.cast_dc=10", "fight.max_time=4"), figures{fired: 0.2}},
	})
}

func TestWhatLimitsATrigger(t *testing.T) {
	play(t, pit, []variant{
		{"when: the foe is at 12 and 6", trigger("on = 'hit', target = 'other', when = 'target.HP < 18'"), figures{fired: 2}},
		{"when reads the amount", trigger("on = 'hit', when = 'amount < 6'", "combatants.foe.attributes.MAX_HP=27"), figures{fired: 1}},
		{"a cooldown: rounds 1, 3 and 5", trigger("on = 'hit', cooldown = 2"), figures{fired: 3}},
		{"charges", trigger("on = 'hit', charges = 2"), figures{fired: 2}},
		{"no chance", trigger("on = 'hit', chance = 0"), figures{fired: 0}},
		{"all enemies", trigger("target = 'enemies', result.damage = 2", `fight.b=["foe","idler"]`), figures{"damage.a1.trigger.t": 4}},
		{
			"all allies, the owner too", trigger("target = 'allies', result.apply_condition = 'marked'", `fight.a=["hero","idler"]`, "combatants.foe.priority=[]"),
			figures{"uptime.a1.marked": 2, "uptime.a2.marked": 2},
		},
	})
	sample(t, pit, []variant{
		{"a chance", trigger("on = 'hit', chance = 0.3"), figures{fired: 1.5}},
		{"a failed chance costs no charge", trigger("on = 'hit', chance = 0.5, charges = 1"), figures{fired: 31.0 / 32}},
	})
}

func TestEachOwner(t *testing.T) {
	// Thorns give back 2 of each bite, so round 4's strike kills: 4 × 6 + 3 × 2.
	thorny := figures{"damage.a1.trigger.thorns": 6, "duration": 4, "health_left.a1": 8}
	play(t, pit, []variant{
		{"a class", settings{"combatants.hero.class=Knight"}, thorny},
		{"a race", settings{"combatants.hero.race=Urchin"}, thorny},
		{"a trait", settings{"combatants.hero.traits=['prickly']"}, thorny},
		{"an item", settings{"combatants.hero.equipment=['brambles']"}, thorny},
		{"a set", settings{"combatants.hero.equipment=['coat','helm']"}, figures{"damage.a1.trigger.thorns": 6, "health_left.a1": 13}},
		{"but not half of one", settings{"combatants.hero.equipment=['coat']"}, figures{"duration": 5, "health_left.a1": 4}},
		{"a condition, while it lasts", settings{"combatants.hero={ triggers = [], conditions = ['barbed'] }"}, figures{"damage.a1.trigger.thorns": 4}},
	})
}

func TestFamiliarTriggers(t *testing.T) {
	const sword = "combatants.hero={ equipment = ['sword'], priority = ['swing'] }"
	play(t, pit, []variant{
		{"thorns do not answer thorns", settings{"combatants.hero.class=Knight", "combatants.foe.class=Knight"}, figures{"damage.b1.trigger.thorns": 9, "damage.a1.trigger.thorns": 4, "win.b": 1}},
		{"life steal of a half, wasted at full health", trigger("on = 'hit', result.healing = 'amount / 2'"), figures{"healing.a1.trigger.t": 12, "health_left.a1": 16}},
		{"poison on hit pulses in rounds 2 to 5", trigger("on = 'hit', target = 'other', result.apply_condition = 'poisoned'"), figures{"periodic_damage.a1.poisoned": 4, "damage.a1.strike": 26}},
		{"enrage after the third bite", trigger("on = 'health_below', threshold = 0.5, result.apply_condition = 'enraged'"), figures{"duration": 4, "health_left.a1": 8}},
		// At half its condition the sword deals 8 × 0.875, and then a fist deals 1.
		{"a weapon wears out", settings{sword, "fight.max_time=4"}, figures{"damage.a1": 8 + 7 + 1 + 1, "uses.a1.trigger.chip": 2}},
		{"but not from other actions", settings{sword, "combatants.hero.priority=strike"}, figures{"uses.a1.trigger.chip": 0}},
		{
			"armour wears out", settings{
				"combatants.hero.equipment=['coat']", "rules.items.armor.coat.triggers=['chip']", "rules.triggers.chip.on=being_hit",
				"rules.combat.kinds={ physical.reduction.equipped_armor_attribute = 'PLATE' }",
			}, figures{"damage_taken.a1": 1 + 1 + 4 + 4},
		},
	})
}

func TestChains(t *testing.T) {
	const feedsItself = "on = 'condition_applied', result.apply_condition = 'marked'"
	const opens = "combatants.hero.conditions=marked"
	play(t, pit, []variant{
		{"16 deep is allowed", trigger(feedsItself+", charges = 16", opens), figures{fired: 16}},
		{
			"pulses that a trigger restarts do not hang",
			trigger("on = 'health_below', threshold = 1, result = { healing = 9, apply_condition = 'poisoned' }",
				"rules.conditions.poisoned={ stacking = 'replace', periodic.initial_delay = 0 }"),
			figures{"win.a": 1, "duration": 5},
		},
	})
	refuses(t, pit, map[string]string{
		"rules.triggers={ t = { result.apply_condition = 'barbed' }, thorns = { on = 'condition_applied', target = 'self', result.apply_condition = 'marked' } }": "triggers.thorns: a chain of triggers passed the limit of 16 deep",
	})
}

func TestFaultyTriggers(t *testing.T) {
	refuses(t, pit, map[string]string{
		"rules.triggers.t.on=hti":                            `did you mean "hit"?`,
		"rules.triggers.t.on=health_below":                   "needs a threshold",
		"rules.triggers.t.threshold=0.5":                     "only for health_below and health_above",
		"rules.triggers.t.condition=marked":                  "only for condition_applied",
		"rules.triggers.t.chance=30":                         "from 0 to 1",
		"rules.triggers.t={ on = 'kill', target = 'other' }": "is down by then",
	})
}
