package odds_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/odds"
	"github.com/balancelab/balancelab/sim/result"
)

func rows(t *testing.T, options odds.Options, settings ...string) []odds.Row {
	t.Helper()
	r, err := odds.Actions(t.Context(), simtest.Yard(t, settings...), options)
	if err != nil {
		t.Fatal(err)
	}
	return r.Rows
}

var bolt = []string{"bolt"}

// Nine faces land and one is a crit. A save is resisted on 10 faces and partial on 3;
// at a disadvantage those become 100 and 69 pairs of 400.
func TestOneUseWorkedByHand(t *testing.T) {
	const damage = 0.45*(0.15*4.75+0.35*10) + 0.05*(0.1725*8.25+0.5775*17)
	want := []odds.Row{{
		Action: "bolt", Target: result.Seat{Seat: "b1", Name: "post"},
		Misfire: 0.05, Fizzle: 0.45, Crit: 0.05,
		Resisted: 0.45*0.5 + 0.05*0.25, Partial: 0.45*0.15 + 0.05*0.1725, Full: 0.45*0.35 + 0.05*0.5775,
		Damage: damage, Backlash: 0.05 * 2.5, Cost: 4, DamagePerPoint: damage / 4,
	}}
	got := rows(t, odds.Options{Actions: bolt}, "rules.d20.backlash='1d4'")
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-9, 0), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestOddsAreThoseOfAFightOfOneTurn(t *testing.T) {
	settings := []string{
		`combatants.hero.priority=["bolt"]`, `combatants.post.conditions=["braced"]`, "rules.d20.halves='up'",
		`rules.conditions.braced.modifiers=[{ attribute = "ARMOR", add = 4 }, { attribute = "DEX", add = 2 }]`,
		`rules.d20.situations.fresh={ when = "uses == 0", cast_advantage = 1, damage_dice = 1 }`,
	}
	fight, err := exact.Solve(t.Context(), simtest.Yard(t, settings...), exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r := rows(t, odds.Options{Actions: bolt}, settings...)[0]
	for family, got := range map[string]float64{
		"misfire": r.Misfire, "fizzle": r.Fizzle, "crit": r.Crit, "resisted": r.Resisted, "partial": r.Partial, "full": r.Full, "damage": r.Damage,
	} {
		if want := fight.Cells[0].Metrics.Get(family + ".a1.bolt").Value; want == 0 || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, and in the fight %v", family, got, want)
		}
	}
}

func TestWhatMovesTheCast(t *testing.T) {
	const axis = `matrix=[{ name = "dc", path = "rules.actions.bolt.d20.cast_dc", values = [5, 15] }, { name = "level", path = "combatants.hero.level", values = [2] }]`
	for _, c := range []struct {
		name     string
		options  odds.Options
		settings []string
		fizzles  []float64
	}{
		{"out of combat", odds.Options{OutOfCombat: true}, nil, []float64{0.3}},
		{"and a bonus", odds.Options{OutOfCombat: true, Bonus: 2}, nil, []float64{0.2}},
		{"rules that have it already", odds.Options{OutOfCombat: true}, []string{`rules.d20.situations.out_of_combat={ when = "scene.calm", cast_dc = -3 }`, "fight.scene='calm'"}, []float64{0.3}},
		{"a cell", odds.Options{Cell: 1}, []string{axis}, []float64{0.65}},
		{"DCs over an axis", odds.Options{Cell: 1, CastDCs: []int{2, 30}}, []string{axis}, []float64{0, 0.9}},
		{"levels over an axis", odds.Options{Levels: []int{1, 3}}, []string{axis, "rules.d20.level_mod=[1, 2, 3]"}, []float64{0.1, 0}},
	} {
		c.options.Actions = bolt
		var got []float64
		for _, r := range rows(t, c.options, c.settings...) {
			got = append(got, r.Fizzle)
		}
		if diff := cmp.Diff(c.fizzles, got); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestTargetsAndObstacles(t *testing.T) {
	settings := []string{
		`rules.actions.mend={ target = "friendly_entity", result.healing = 3 }`, `rules.actions.brace={ target = "self", requires.when = "HP < 5" }`,
		"rules.actions.bolt.requires.spell='bolt'", `rules.classes.Mage.unlocks.level_3.spells=["bolt"]`, "combatants.hero.class='Mage'",
		"rules.actions.jab.cost.MP=11", "rules.actions.poke.range=0.5", `fight.b=["post", "hero"]`,
	}
	for _, c := range []struct {
		options odds.Options
		want    string
	}{
		{odds.Options{}, "brace a1 its requirements do not hold; jab b1 its cost or its items cannot be paid; poke b1 the target is out of range; torch b1 "},
		{odds.Options{Actions: bolt, Target: "hero"}, "bolt b2 it is not unlocked until level 3"},
		{odds.Options{Actions: []string{"torch", "mend"}, Caster: "b2"}, "torch a1 ; mend b1 "},
	} {
		var got []string
		for _, r := range rows(t, c.options, settings...) {
			got = append(got, r.Action+" "+r.Target.Seat+" "+r.Obstacle)
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "; ")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, options := range map[string]odds.Options{
		`no action "blot"; did you mean "bolt"?`:                  {Actions: []string{"blot"}},
		`no combatant "heor" is in the fight; did you mean "hero`: {Caster: "heor"},
		"hero cannot aim bolt at hero":                            {Actions: bolt, Target: "a1"},
		"knows no action that it can use on a1":                   {Target: "a1"},
		"hero holds no tool":                                      {Actions: []string{"tool"}},
		"a grid of DCs is of one action":                          {CastDCs: []int{1}},
		"jab has no resist roll":                                  {Actions: []string{"jab"}, ResistDCs: []int{1}},
		"poke has no cast roll":                                   {Actions: []string{"poke"}, CastDCs: []int{1}},
		"more than the limit of 10000 points":                     {Actions: bolt, CastDCs: make([]int, 101), ResistDCs: make([]int, 100)},
		"combatants.hero.level":                                   {Levels: []int{0}},
	} {
		if _, err := odds.Actions(t.Context(), simtest.Yard(t), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestRandomOutcomesAddUp(t *testing.T) {
	simtest.ForRandom(t, simtest.Shorthand, 30, func(t *testing.T, s *scenarios.Scenario) {
		r, err := odds.Actions(t.Context(), s, odds.Options{Actions: []string{"auto_attack"}, Levels: []int{1, 3}})
		if err != nil && strings.Contains(err.Error(), "a structure never acts") {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		if all, err := odds.Actions(t.Context(), s, odds.Options{}); err == nil {
			r.Rows = append(r.Rows, all.Rows...)
		} else if !strings.Contains(err.Error(), "knows no action") {
			t.Fatal(err)
		}
		for _, row := range r.Rows {
			if sum := row.Misfire + row.Fizzle + row.Resisted + row.Partial + row.Full; math.Abs(sum-1) > 1e-9 {
				t.Errorf("%+v adds up to %v", row, sum)
			}
		}
	})
}

func ExampleActions() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{})
	if err != nil {
		panic(err)
	}
	r, err := odds.Actions(context.Background(), s, odds.Options{Actions: []string{"firebolt"}, CastDCs: []int{1, 40}})
	if err != nil {
		panic(err)
	}
	for _, row := range r.Rows {
		fmt.Println(row.At, "fizzles", row.Fizzle)
	}
	// Output:
	// cast_dc=1 fizzles 0
	// cast_dc=40 fizzles 0.9
}

func ExampleSkills() {
	fmt.Println(odds.Skills(odds.SkillOptions{Ranks: []int{2}, Stat: 3}).Chances)
	// Output: [[0.9 0.7 0.5 0.3]]
}
