package exact

import (
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// Two who deal 1d6 have fewer than 2 × 50 × 50 states, besides those of the first round.
func TestTheScoutRefusesOnlyWhatIsTooLarge(t *testing.T) {
	s := simtest.Yard(t, "combatants = { hero.priority = ['poke'], post.priority = ['poke'] }", "rules.attributes.defaults.MAX_HP = 50", "fight.max_time = 100")
	cell, err := s.Cell(0)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := play.Compile(inside.Of(cell).Setup(), play.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for maxStates, refused := range map[int]bool{1000: true, 5010: false} {
		stepper, err := plan.NewStepper()
		if err != nil {
			t.Fatal(err)
		}
		if err := newGraph(stepper, maxStates, t.Context().Err).scout(); (err != nil) != refused {
			t.Errorf("with a limit of %d: %v", maxStates, err)
		}
	}
}
