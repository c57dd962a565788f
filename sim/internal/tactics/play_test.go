package tactics_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// The hero has two turns to deal 30. Jabs never do. A wild blow lands half the time and deals 20, so two
// of them win 25%, and a wild blow that is followed by a jab if it lands wins 50%.
func twoTurns(more string) simtest.Case {
	return simtest.Case{
		Rules: ground + inRounds + "d20.crit = \"none\"\nactions.wild = { d20.cast_dc = 11, result.damage = 20 }\n",
		Scenario: `fight = { a = ["hero"], b = ["foe"], order = "listed" }
combatants.foe.attributes.MAX_HP = 30
combatants.foe.priority = ["jab"]
combatants.hero.attributes.MAX_HP = 20
combatants.hero.priority = ["wild"]
` + more,
	}
}

func setupOf(t *testing.T, c simtest.Case) *model.Setup {
	t.Helper()
	cell, err := c.Load(t).Cell(0)
	if err != nil {
		t.Fatal(err)
	}
	return inside.Of(cell).Setup()
}

func TestPlayIsAnAxis(t *testing.T) {
	s := twoTurns(`matrix = [{ path = "combatants.hero.play", values = ["list", "random", "optimal"] }]`).Load(t)
	r, err := exact.Solve(t.Context(), s, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{0.25, 0.25, 0.5} {
		if got := r.Cells[i].Metrics.Get("win.a").Value; math.Abs(got-want) > 1e-9 {
			t.Errorf("cell %d wins %v, want %v", i, got, want)
		}
	}
}

func TestOptimalPlayCanBeSampled(t *testing.T) {
	if wins := winsOf(t, setupOf(t, twoTurns(`combatants.hero.play = "optimal"`)), 1000); math.Abs(wins-0.5) > 0.05 {
		t.Errorf("it won %v, want about half", wins)
	}
}

func TestOptimalPlayIsForOneSide(t *testing.T) {
	_, err := tactics.Compile(setupOf(t, twoTurns("combatants.hero.play = \"optimal\"\ncombatants.foe.play = \"optimal\"")), play.Options{})
	if err == nil || !strings.Contains(err.Error(), `"searched"`) {
		t.Errorf("got %v, want a refusal that names the cure", err)
	}
}

func TestTheSearchFindsTheBestListOnEitherSide(t *testing.T) {
	var lists []string
	for range 2 {
		setup := setupOf(t, twoTurns(`combatants.hero.play = "searched"`))
		if sides := &setup.Fight.Sides; len(lists) == 1 {
			sides[0], sides[1], setup.Fight.Ambush = sides[1], sides[0], "b" // and so it still goes first
		}
		_, found, err := tactics.Search(t.Context(), setup, 100_000)
		if err != nil {
			t.Fatal(err)
		}
		if f := found[0]; math.Abs(f.Wins-0.5) > 0.06 || math.Abs(f.Before-0.25) > 0.06 {
			t.Errorf("%s goes from %v to %v, want from 0.25 to 0.5", spell(f.List), f.Before, f.Wins)
		}
		lists = append(lists, spell(found[0].List))
	}
	if lists[0] != lists[1] {
		t.Errorf("side a has %s, and side b %s", lists[0], lists[1])
	}
}

// Fire is worth overdrawing a few times, and then never lands. The first list takes it for ever.
func TestASearchedListDoesNotOverdrawWithoutEnd(t *testing.T) {
	_, found, err := tactics.Search(t.Context(), setupOf(t, simtest.Case{
		Rules: ground + inRounds + `d20 = { overdraw = true, crit = "none", situations.spam.cast = "-4 * uses" }
actions.fire = { cost.MP = 6, d20.cast_dc = 2, result.damage = "6d6" }`,
		Scenario: `fight = { a = ["hero"], b = ["foe"] }
combatants.foe = { priority = ["jab"], attributes.POWER = 3 }
combatants.hero = { play = "searched", priority = [{ action = "fire", overdraw = true }, "jab"] }`,
	}), 200_000)
	if err != nil {
		t.Fatal(err)
	}
	endless := func(e model.Entry) bool { return e.Overdraw && !strings.Contains(e.When.Text, "uses <") }
	if list := found[0].List; slices.ContainsFunc(list, endless) || list[len(list)-1].Action != "jab" {
		t.Errorf("got %s", spell(list))
	}
}

func TestASearchedListLosesWhatIsIdle(t *testing.T) {
	c := twoTurns(`combatants.hero.play = "searched"`)
	c.Scenario = strings.Replace(c.Scenario, `["wild"]`, `[{ action = "wild", when = "HP > 0" }, { action = "jab", when = "HP > 90" }]`, 1)
	_, found, err := tactics.Search(t.Context(), setupOf(t, c), 100_000)
	if err != nil {
		t.Fatal(err)
	}
	if list := spell(found[0].List); strings.Contains(list, "HP > 0") || strings.Contains(list, "HP > 90") {
		t.Errorf("got %s", list)
	}
}
