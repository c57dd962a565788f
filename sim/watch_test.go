package sim_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tactics"
	"github.com/balancelab/balancelab/sim/result"
)

func TestWatchPassesEachEventOnceAndStopsWhenTold(t *testing.T) {
	for _, example := range scenarios.Examples() {
		s, err := scenarios.Load(example.ID, scenarios.Options{})
		if err != nil {
			t.Fatal(err)
		}
		cell, err := s.Cell(0)
		if err != nil {
			t.Fatal(err)
		}
		plan, err := tactics.Compile(inside.Of(cell).Setup(), play.Options{})
		if err != nil {
			t.Fatal(err)
		}
		whole, err := plan.Replay(0, 0)
		if err != nil {
			t.Fatal(err)
		}
		_, play, err := sim.Watch(s, sim.ReplayOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for _, most := range []int{1, len(whole) / 2, len(whole)} {
			var seen []result.Event
			err := play(func(e result.Event) bool { seen = append(seen, e); return len(seen) < most })
			if diff := cmp.Diff(whole[:most], seen); err != nil || diff != "" {
				t.Errorf("%s, to event %d: error %v, difference %s", example.ID, most, err, diff)
			}
		}
	}
}
