package tactics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

var classes = []string{"Wizard", "Druid", "SeaShepherd", "Artificer", "Bard", "Ranger", "Warrior", "Cavalier", "Dragonrider", "Fighter"}

// duels returns the cells of a Rookery duel between x, on side a, and y.
func duels(t testing.TB, x, y string, level int, more string) (setups []*model.Setup) {
	t.Helper()
	s, err := scenarios.Parse("duel.toml", fmt.Appendf(nil, `ruleset = "rookery"
fight = { a = ["x"], b = ["y"] }
combatants.x.class = %q
combatants.y.class = %q
combatants.x.level = %d
combatants.y.level = %[3]d
%s`, x, y, level, more), scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range s.Len() {
		cell, err := s.Cell(i)
		if err != nil {
			t.Fatal(err)
		}
		setups = append(setups, inside.Of(cell).Setup())
	}
	return setups
}

func complete(t testing.TB, setup *model.Setup) *model.Setup {
	t.Helper()
	setup, err := tactics.Complete(setup)
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

func listOf(setup *model.Setup, side int) []model.Entry { return setup.Fight.Sides[side][0].Priority }

func winsOf(t *testing.T, setup *model.Setup, trials int64) float64 {
	t.Helper()
	plan, err := tactics.Compile(setup, play.Options{})
	if err != nil {
		t.Fatal(err)
	}
	player, wins := plan.NewPlayer(), int64(0)
	for trial := range trials {
		samples, err := player.Play(1, trial)
		if err != nil {
			t.Fatal(err)
		}
		wins += samples[0]
	}
	return float64(wins) / float64(trials)
}

func TestADefaultListIsTheSameOnEitherSide(t *testing.T) {
	for i, x := range classes {
		y, level := classes[(i+3)%len(classes)], 1+i
		there, back := complete(t, duels(t, x, y, level, "")[0]), complete(t, duels(t, y, x, level, "")[0])
		for side := range 2 {
			if a, b := spell(listOf(there, side)), spell(listOf(back, 1-side)); a != b {
				t.Errorf("%s against %s at level %d:\n%s\n%s", x, y, level, a, b)
			}
		}
	}
}

// Lists do change along a sweep, but only where the old one and the new one win about alike.
func TestDefaultListsMakeNoJumpInASweep(t *testing.T) {
	const trials, mostJump = 3000, 0.05
	for class, sweep := range map[string]string{
		"Wizard":  `{ path = "rules.actions.fireball.d20.cast_dc", range = { from = 10, to = 18 } }`,
		"Fighter": `{ path = "combatants.y.attributes.MAX_HP", range = { from = 56, to = 64 } }`,
		"Ranger":  `{ path = "combatants.x.attributes.MAX_POOL", range = { from = 12, to = 20 } }`,
	} {
		var last []model.Entry
		for i, setup := range duels(t, class, "Warrior", 5, "matrix = ["+sweep+"]") {
			setup = complete(t, setup)
			list := listOf(setup, 0)
			if last != nil && spell(last) != spell(list) {
				wins := winsOf(t, setup, trials)
				setup.Fight.Sides[0][0].Priority = last
				if before := winsOf(t, setup, trials); math.Abs(wins-before) > mostJump {
					t.Errorf("%s wins %.3f of cell %d by its own list, and %.3f by the last cell's", class, wins, i, before)
				}
			}
			last = list
		}
	}
}

func TestANotebookGivesTheSameListsAgain(t *testing.T) {
	setup := setupOf(t, twoTurns(`combatants.hero.play = "searched"`))
	var notebook tactics.Notebook
	var seats []string
	for range 2 {
		plan, err := notebook.Compile(setup, play.Options{})
		if err != nil {
			t.Fatal(err)
		}
		seats = append(seats, fmt.Sprintf("%+v", plan.Seats()))
	}
	if seats[0] != seats[1] || setup.Fight.Sides[0][0].Play != model.Searched {
		t.Errorf("got %q, and the setup became %+v", seats, setup.Fight.Sides[0][0])
	}
}
