package tactics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// In these fights nobody rolls. A hero and a foe have 100 health and can jab for 10,
// so a fight lasts about ten rounds or seconds.
const (
	ground = `
ruleset.schema_version = "2"
attributes.resources = ["HP", "MAX_HP", "MP", "MAX_MP"]
attributes.roles = { health = "HP", max_health = "MAX_HP", pool = "MP", max_pool = "MAX_MP" }
attributes.defaults = { MAX_HP = 100, MAX_MP = 12, POWER = 0, ARMOUR = 0 }
combat.kinds.physical.reduction.attribute = "ARMOUR"
combat.kinds.fire = {}
`
	inRounds   = "combat.clock = \"rounds\"\nactions.jab.result.damage = \"10+POWER\"\n"
	inRealTime = "actions.jab = { cooldown = 1, result.damage = \"10+POWER\" }\n"
	cast       = "combatants.foe.priority = [\"jab\"]\ncombatants.hero.level = 1\n"
)

type listCase struct {
	name, rules, scenario string
	want                  string // entries, with "; " between
}

func spell(entries []model.Entry) string {
	var lines []string
	for _, e := range entries {
		line := e.Action
		if e.When.Root != nil {
			line += " if " + e.When.Text
		}
		if e.Overdraw {
			line += " overdrawn"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func expectLists(t *testing.T, clock string, cases []listCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			scenario := cast + c.scenario
			for _, side := range []string{`fight.a = ["hero"]`, `fight.b = ["foe"]`} {
				if key, _, _ := strings.Cut(side, "="); !strings.Contains(scenario, key) {
					scenario += "\n" + side
				}
			}
			cell, err := simtest.Case{Rules: ground + clock + c.rules, Scenario: scenario}.Load(t).Cell(0)
			if err != nil {
				t.Fatal(err)
			}
			setup, err := tactics.Complete(inside.Of(cell).Setup())
			if err != nil {
				t.Fatal(err)
			}
			if got := spell(setup.Fight.Sides[0][0].Priority); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if foe := setup.Fight.Sides[1][0]; !slices.Equal(foe.Priority, inside.Of(cell).Setup().Fight.Sides[1][0].Priority) {
				t.Errorf("a written list became %s", spell(foe.Priority))
			}
		})
	}
}

func TestAttacksGoByExpectedDamage(t *testing.T) {
	expectLists(t, inRounds, []listCase{
		{"the weaker free attack is never reached", `actions.poke.result.damage = 9`, "", "jab"},
		{"a cooldown leaves room for the next", `actions.smash = { cooldown = 3, result.damage = 15 }`, "", "smash; jab"},
		// DC 14 lands 35% of the time: 8.75 a use. DC 6 lands 75%: 18.75.
		{"a big attack that seldom lands is a gamble", `actions.wild = { d20.cast_dc = 14, result.damage = 25 }`, "", "wild if target.HP > HP + 5; jab"},
		{"and one that lands enough is the rule", `actions.wild = { d20.cast_dc = 6, result.damage = 25 }`, "", "jab if target.HP <= 10; wild if target.HP > HP - 10; jab"},
		{"armour counts", `actions.spark.result = { damage = 8, damage_kind = "fire" }`, "combatants.foe.attributes.ARMOUR = 3", "spark"},
		{"an attack that only luck gets through", `actions.flail.result.damage = "4d6"`,
			"combatants.foe.attributes.ARMOUR = 22\ncombatants.hero.banned = [\"jab\"]", "flail"},
		{"a sweep is wasted on one", `actions.sweep = { targets = 3, result.damage = 6 }`, "", "jab"},
		// 12 points buy one blast, 8 over a jab, or four bolts, 20 over.
		{"the pool goes where it buys most", `actions.blast = { cost.MP = 12, result.damage = 18 }
actions.bolt = { cost.MP = 3, result.damage = 15 }`, "", "blast if target.HP <= 18; bolt; jab"},
		{"none is kept for what it can never pay for", `actions.nova = { cost.MP = 13, result.damage = "20d6" }
actions.bolt = { cost.MP = 3, result.damage = 15 }`, "", "nova; bolt; jab"},
		{"a finisher", `actions.end = { requires.when = "target.HP < 30", result.damage = 30 }`, "", "end; jab"},
		{"a mark is worth what it opens", `conditions.marked.duration = 5
actions.mark = { target = "hostile_entity", result.apply_condition = "marked" }
actions.pounce = { requires.when = "target.condition.marked", result.damage = 30 }`, "", "mark if !target.condition.marked; pounce; jab"},
		{"a broken formula is not hidden", `actions.odd = { d20.cast_dc = "1 / POWER", cooldown = 2, result.damage = 1 }`, "", "odd; jab"},
	})
}

func TestOverdrawIsTakenWhereItPays(t *testing.T) {
	const rules = `d20 = { overdraw = true, situations.short = { when = "overdraw", cast = -10 } }
actions.bolt = { cost.MP = 6, d20.cast_dc = 5, result.damage = `
	expectLists(t, inRounds, []listCase{ // it lands 80% of the time, or 30% overdrawn
		{"6 a use", rules + "20 }", "", "jab if target.HP <= 10; bolt; bolt if target.HP > HP + 5 overdrawn; jab"},
		// Overdrawn it deals 19.6 with crits, and 2.8 less for each use.
		{"until repeats have worn it out", strings.Replace(rules, "} }", `}, situations.spam.cast = "-uses" }`, 1) + "\"16d6\" }", "",
			"jab if target.HP <= 10; bolt if uses < 4 overdrawn; jab"},
		{"30 a use", rules + "100 }", "combatants.foe.attributes = { MAX_HP = 2000, POWER = 5 }\ncombatants.hero.banned = [\"jab\"]", "bolt overdrawn"},
	})
}

func TestHealsAreForTheLow(t *testing.T) {
	const low = " if target.HP * 2 < target.MAX_HP; jab"
	expectLists(t, inRounds, []listCase{
		{"a good one", `actions.mend = { cooldown = 5, result.healing = 20 }`, "", "mend if HP <= 80; jab"},
		{"one without a cooldown waits for danger", `actions.mend = { charges = 2, result.healing = 20 }`, "", "mend if HP <= 10; jab"},
		{"one that a jab undoes", `actions.mend.result.healing = 6`, "", "jab"},
		{"that same one can revive a friend", "combat.healing_revives = true\nactions.mend.result.healing = 6",
			`fight.a = ["hero", "hero"]`, "mend" + low},
		{"a potion", `actions.drink = { target = "self", cooldown = 9, result.modify = { resource = "HP", add = 30 } }`, "", "drink if HP <= 70; jab"},
		{"a cure", `conditions.sick.periodic = { interval = 1, effects = [{ damage = 5 }] }
actions.cure = { target = "self", result.remove_condition = "sick" }`, `combatants.hero.conditions = ["sick"]`, "cure if target.condition.sick; jab"},
	})
}

func TestConditionsMustRepayTheirTurn(t *testing.T) {
	const (
		buff  = `actions.brace = { target = "self", result.apply_condition = "c" }` + "\nconditions.c = { duration = 5, "
		curse = `actions.curse = { target = "hostile_entity", cooldown = 4, result.apply_condition = "c" }` + "\nconditions.c = "
	)
	expectLists(t, inRounds, []listCase{
		// Five rounds cover four of the hero's turns, and five of the foe's.
		{"8 more damage", buff + `modifiers = [{ attribute = "POWER", add = 2 }] }`, "", "jab"},
		{"20 more damage", buff + `modifiers = [{ attribute = "POWER", add = 5 }] }`, "", "brace if !target.condition.c && target.HP > 30; jab"},
		{"25 less taken", buff + `modifiers = [{ attribute = "ARMOUR", add = 5 }] }`, "", "brace if !target.condition.c && target.HP > 24; jab"},
		{"thorns of 5", buff + `triggers = ["t"] }` + "\n" + `triggers.t = { on = "being_hit", target = "other", result.damage = 1 }`, "", "jab"},
		{"thorns of 25", buff + `triggers = ["t"] }` + "\n" + `triggers.t = { on = "being_hit", target = "other", result.damage = 5 }`, "",
			"brace if !target.condition.c && target.HP > 24; jab"},
		{"poison of 8", curse + `{ duration = 4, periodic = { interval = 1, effects = [{ damage = 2 }] } }`, "", "jab"},
		{"poison of 20", curse + `{ duration = 4, periodic = { interval = 1, effects = [{ damage = 5 }] } }`, "",
			"curse if !target.condition.c && target.HP > 30; jab"},
		{"a stun of three turns", curse + `{ duration = 3, prevents_actions = true }`, "", "curse if !target.condition.c && target.HP > 20; jab"},
		{"a stun of the harmless", curse + `{ duration = 3, prevents_actions = true }`, "combatants.foe.attributes.POWER = -9", "jab"},
		{"an immune foe", curse + `{ duration = 3, prevents_actions = true, immune_traits = ["stone"] }`, `combatants.foe.traits = ["stone"]`, "jab"},
		{"a drawback", `actions.lunge.result = { damage = 12, apply_condition = { id = "c", recipient = "actor" } }
conditions.c = { duration = 1, modifiers = [{ attribute = "ARMOUR", add = -5 }] }`, "", "lunge if target.HP <= 12; jab"},
	})
}

func TestSeveralFoes(t *testing.T) {
	const pair = "combatants.imp = { traits = [\"molten\"], priority = [] }\nfight.b = [\"imp\", \"foe\"]"
	expectLists(t, inRounds, []listCase{
		{"a sweep counts both", `actions.sweep = { targets = 3, result.damage = 6 }`, pair, "sweep"},
		{"fire passes over the immune", `traits.molten.immunities = ["fire"]
actions.flame.result = { damage = 30, damage_kind = "fire" }`, pair, "flame if !target.trait.molten; jab"},
		{"and so does a condition", `conditions.c = { duration = 4, immune_traits = ["molten"], periodic = { interval = 1, effects = [{ damage = 20 }] } }
actions.curse = { target = "hostile_entity", result.apply_condition = "c" }`, pair,
			"curse if !target.condition.c && !target.trait.molten; jab"},
	})
}

func TestRealTime(t *testing.T) {
	const weak = `actions.poke = { cooldown = 1, result.damage = 2 }`
	expectLists(t, inRealTime, []listCase{
		{"everything free is used", weak, "", "jab; poke"},
		{"any heal is used", `actions.mend = { cooldown = 5, result.healing = 1 }`, "", "mend if target.HP * 2 < target.MAX_HP; jab"},
		{"a small buff goes before the attacks", `actions.brace = { target = "self", result.apply_condition = "c" }
conditions.c = { duration = 3, modifiers = [{ attribute = "POWER", add = 1 }] }`, "", "brace if !target.condition.c; jab"},
		{"unless it competes for a reaction", `actions.brace = { target = "self", result.apply_condition = "c" }
conditions.c = { duration = 3, modifiers = [{ attribute = "POWER", add = 1 }] }`, "combatants.hero.reaction = 1", "jab; brace if !target.condition.c"},
		{"a shared cooldown goes to the best", `actions.one = { cooldown = 2, cooldown_group = "g", result.damage = 5 }
actions.two = { cooldown = 8, cooldown_group = "g", result.damage = 8 }`, "", "jab; one; two"},
		{"a cheap spell before a wasteful one", `actions.blast = { cost.MP = 12, cooldown = 1, result.damage = 8 }
actions.bolt = { cost.MP = 2, cooldown = 1, result.damage = 5 }`, "", "jab; bolt; blast"},
	})
}

func TestTheWholeLanguageIsUnderstood(t *testing.T) {
	expectLists(t, inRounds, []listCase{
		// Fire lands 100%, 70% and then 40% of the time.
		{"a penalty for repeats", `d20 = { crit = "none", situations.spam = { when = "uses >= 1", cast = "-6 * uses" } }
actions.fire = { d20.cast_dc = 1, result.damage = "4d8" }`, "", "jab if target.HP <= 10; fire if uses < 2; jab"},
		{"pool is saved for a finisher", `actions.bolt = { cost.MP = 3, result.damage = "2d6+7" }
actions.end = { cost.MP = 6, target = "hostile_entity", steps = { if = "target.HP <= 40", then = { damage = "10d6" } } }`, "",
			"jab if target.HP <= 10; end if target.HP <= 40; bolt if MP >= 9; jab"},
		{"an action that uses others", `actions.flurry = { target = "hostile_entity", steps = { use = "jab", repeat = 2 } }`, "", "flurry"},
	})
}

func TestWhatLastsCountsForWhatItDoes(t *testing.T) {
	const (
		wolf = `actions.call = { target = "self", charges = 1, steps = [{ summon = "wolf" }] }
creatures.wolf = { priority = ["jab"], attributes = { MAX_HP = `
		shield = `conditions.shield = { values.points = 0, triggers = ["absorb"] }
triggers.absorb = { on = "before_damage", steps = [
  { let.absorbed = "min(amount, condition.shield.points)" },
  { change.amount = "amount - absorbed" },
  { modify = { state = "condition.shield.points", add = "-absorbed" } },
  { remove = "shield", when = "condition.shield.points == 0" },
] }
actions.ward = { target = "self", cooldown = 4, steps = [{ apply = "shield", values.points = `
		windUp = `conditions.poised.duration = 2
actions.rear = { requires.ability = "maul", target = "self", result.apply_condition = "poised" }
actions.maul = { requires = { ability = "maul", when = "condition.poised" }, steps = [{ damage = 40 }, { remove = "poised", recipient = "actor" }] }
`
		bear = `combatants.bear = { abilities = ["maul"], priority = ["maul", "rear"] }
combatants.hero.banned = ["maul", "rear"]
fight.b = ["bear"]`
		cover = `conditions.covering = { duration = 5, triggers = ["step_in"] }
triggers.step_in = { on = "before_targeted", of = "other_allies", steps = [{ redirect = "actor" }] }
actions.cover = { target = "self", result.apply_condition = "covering" }`
		friend = "combatants.friend = { priority = [\"jab\"], attributes.MAX_HP = 90 }\nfight.a = [\"hero\", \"friend\"]\n"
	)
	expectLists(t, inRounds, []listCase{
		{"a summon that fights", wolf + "200 } }", "", "call; jab"},
		{"and one that only scratches", wolf + "200, POWER = -9 } }", "", "jab"},
		{"a shield of 30", shield + "30 }] }", "", "ward if !target.condition.shield && target.HP > 20; jab"},
		{"a shield of 5", shield + "5 }] }", "", "jab"},
		{"a wind-up is broken", windUp + `actions.trip = { target = "hostile_entity", result.remove_condition = "poised" }`, bear,
			"trip if target.condition.poised; jab"},
		{"even by a weak blow", windUp + `actions.trip.result = { damage = 4, remove_condition = "poised" }`, bear,
			"jab if target.HP <= 10; trip if target.condition.poised; jab"},
		{"the armoured guard a friend", cover, friend + "combatants.hero.attributes.ARMOUR = 8", "cover if !target.condition.covering; jab"},
		{"and the others do not", cover, friend, "jab"},
	})
}

func TestATurnsBudgetIsSpent(t *testing.T) {
	expectLists(t, inRounds, []listCase{
		{"a part of its own", `turn.budget = { action = 1, bonus = 1 }
actions.poke = { spends.bonus = 1, result.damage = 2 }`, "", "jab; poke"},
		{"two jabs before a blow that takes both points", `turn.budget.points = 2
actions.heave = { spends.points = 2, result.damage = 15 }`, "", "jab; heave"},
		{"unless that deals more than both", `turn.budget.points = 2
actions.heave = { spends.points = 2, result.damage = 25 }`, "", "heave; jab"},
	})
}
