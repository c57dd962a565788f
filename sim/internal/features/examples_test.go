package features_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/batch"
	plans "github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

func forEachExample(t *testing.T, test func(*testing.T, *scenarios.Scenario)) {
	for _, id := range []string{"tool-rhythm", "triggers", "difficulty-layers", "dungeon-crawl"} {
		t.Run(id, func(t *testing.T) {
			s, err := scenarios.Load(id, scenarios.Options{})
			if err != nil {
				t.Fatal(err)
			}
			test(t, s)
		})
	}
}

func samples(t *testing.T, player *plans.Player, trial int64) []int64 {
	played, err := player.Play(1, trial)
	if err != nil {
		t.Fatal(err)
	}
	return played
}

func TestExamplesGiveTheSameBytesOnAnyWorkers(t *testing.T) {
	forEachExample(t, func(t *testing.T, s *scenarios.Scenario) {
		saved := func(workers int) string {
			var text strings.Builder
			if err := run(t, s, batch.Options{Trials: 300, Workers: workers}).WriteJSON(&text); err != nil {
				t.Fatal(err)
			}
			return text.String()
		}
		if one := saved(1); saved(2) != one || saved(16) != one {
			t.Error("1, 2 and 16 workers disagree")
		}
	})
}

func TestExamplesReplayAsInTheBatch(t *testing.T) {
	const trials = 8
	forEachExample(t, func(t *testing.T, s *scenarios.Scenario) {
		for index, cell := range run(t, s, batch.Options{Trials: trials, Workers: 1}).Cells {
			told := figures{}
			for trial := range int64(trials) {
				replay, err := sim.Replay(s, sim.ReplayOptions{Seed: s.Seed(), Cell: index, Trial: trial})
				if err != nil {
					t.Fatal(err)
				}
				told.add(replay.Events)
			}
			for name, sum := range told {
				if want := cell.Metrics.Get(name).Value; math.Abs(sum/trials-want) > 1e-4 {
					t.Errorf("cell %d: the replays make %s %v, and the batch %v", index, name, sum/trials, want)
				}
			}
		}
	})
}

// add works a trial's figures out again from its events. Those of side b are left
// out, as a crawl has none.
func (f figures) add(events []result.Event) {
	health := 0.0
	for i, e := range events {
		switch ours := strings.HasPrefix(e.Actor, "a"); {
		case e.Kind == result.EventUse && ours:
			f["uses."+e.Actor+"."+e.Subject]++
		case e.Kind == result.EventTrigger && ours:
			f["uses."+e.Actor+".trigger."+e.Subject]++
		case e.Kind == result.EventWhiff && ours:
			f["whiffs."+e.Actor]++
		case e.Kind == result.EventRoom:
			f["reached."+e.Subject]++
		case e.Kind == result.EventEnd && i == len(events)-1:
			f[e.Outcome]++
		case e.Max > 0 && (e.Target == "a1" || e.Target == "" && e.Actor == "a1"):
			health = e.Left
		}
		if e.Kind == result.EventEnd && (e.Subject != "" || events[0].Kind != result.EventRoom) {
			f["duration"] += e.Time
		}
	}
	f["health_left.a1"] += health
}

func TestExamplesPlayTheSameWithoutOptimisations(t *testing.T) {
	forEachExample(t, func(t *testing.T, s *scenarios.Scenario) {
		for cell := range s.Len() {
			batched, plain := simtest.Compile(t, s, cell, plans.Options{}).NewPlayer(), simtest.Compile(t, s, cell, plans.Options{Plain: true})
			for trial := range int64(20) {
				if got, want := samples(t, batched, trial), samples(t, plain.NewPlayer(), trial); !slices.Equal(got, want) {
					t.Fatalf("cell %d, trial %d: in a batch %v, but plain and alone %v", cell, trial, got, want)
				}
			}
		}
	})
}

func TestExamplesDoNotAllocate(t *testing.T) {
	forEachExample(t, func(t *testing.T, s *scenarios.Scenario) {
		for cell := range s.Len() {
			player := simtest.Compile(t, s, cell, plans.Options{}).NewPlayer()
			if n := testing.AllocsPerRun(2, func() {
				for trial := range int64(20) {
					samples(t, player, trial)
				}
			}); n > 0 {
				t.Errorf("cell %d: %v allocations in 20 trials", cell, n)
			}
		}
	})
}

func TestExamplesGiveNoWarnings(t *testing.T) {
	forEachExample(t, func(t *testing.T, s *scenarios.Scenario) {
		r := run(t, s, batch.Options{Trials: 200})
		for i, cell := range r.Cells {
			if warnings := slices.Concat(r.Warnings, cell.Warnings); len(warnings) > 0 {
				t.Errorf("cell %d: %v", i, warnings)
			}
		}
	})
}
