package play_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

// These properties are tried on a few random fights. For more:
//
//	go test ./sim/internal/play ./sim/exact -run Random -cases 5000

const trialsPerCase = 20

func compile(t testing.TB, s *scenarios.Scenario, options play.Options) *play.Plan {
	t.Helper()
	return simtest.Compile(t, s, 0, options)
}

// samples are those of one trial, by metric, before scaling.
type samples map[string]int64

func played(t testing.TB, plan *play.Plan, player *play.Player, seed uint64, trial int64) samples {
	t.Helper()
	played, err := player.Play(seed, trial)
	if err != nil && strings.Contains(err.Error(), "passed the limit of 16 deep") {
		t.Skip(err) // the charges of a crowd can add up to so many
	} else if err != nil {
		t.Fatal(err)
	}
	named := samples{}
	for i, m := range plan.Metrics() {
		named[m.Name] = played[i]
	}
	return named
}

// differences lists the metrics on which two trials disagree. One that is absent is 0.
func differences(got, want samples) (found []string) {
	for _, names := range []samples{got, want} {
		for name := range names {
			if got[name] != want[name] {
				found = append(found, fmt.Sprintf("%s is %d, not %d", name, got[name], want[name]))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestRandomFightsPlayTheSameOptimisedAndPlain(t *testing.T) {
	property := func(t *testing.T, s *scenarios.Scenario) {
		fast, plain := compile(t, s, play.Options{}), compile(t, s, play.Options{Plain: true})
		fastPlayer, plainPlayer := fast.NewPlayer(), plain.NewPlayer()
		for trial := range int64(trialsPerCase) {
			got, want := played(t, fast, fastPlayer, s.Seed(), trial), played(t, plain, plainPlayer, s.Seed(), trial)
			if found := differences(got, want); found != nil {
				t.Fatalf("trial %d, optimised against plain: %q", trial, found)
			}
		}
	}
	t.Run("fights", func(t *testing.T) { simtest.ForRandom(t, simtest.Large, 100, property) })
	t.Run("crawls", func(t *testing.T) { simtest.ForRandom(t, simtest.Crawl, 20, property) })
}

func TestRandomTrialsAloneAreThoseOfTheBatch(t *testing.T) {
	simtest.ForRandom(t, simtest.Large, 30, func(t *testing.T, s *scenarios.Scenario) {
		plan := compile(t, s, play.Options{})
		batch := plan.NewPlayer()
		for trial := range int64(trialsPerCase / 2) {
			want := played(t, plan, batch, s.Seed(), trial)
			if found := differences(played(t, plan, plan.NewPlayer(), s.Seed(), trial), want); found != nil {
				t.Fatalf("trial %d, alone against in a batch: %q", trial, found)
			}
			for name, got := range replayed(t, plan, s.Seed(), trial) {
				if got != want[name] {
					t.Fatalf("trial %d: the replay makes %s %d, and the batch %d", trial, name, got, want[name])
				}
			}
		}
	})
}

// replayed works a trial's samples out again from its events.
func replayed(t *testing.T, plan *play.Plan, seed uint64, trial int64) samples {
	t.Helper()
	events, err := plan.Replay(seed, trial)
	if err != nil {
		t.Fatal(err)
	}
	told, muddled := samples{}, []string(nil)
	for _, e := range events {
		switch {
		case e.Kind == result.EventEnter:
			told["health_left."+e.Actor] = int64(e.Left)
		case e.Kind == result.EventLeave:
			told["health_left."+e.Actor] = 0
		case e.Kind == result.EventUse && e.Outcome == "":
			told["uses."+e.Actor+"."+e.Subject]++
		case e.Kind == result.EventCheck, e.Kind == result.EventCast && e.Target != "": // a check's crits count with a cast's, and one cast may be told for each target
			muddled = append(muddled, e.Outcome+"."+e.Actor+"."+e.Subject, "crit."+e.Actor+".")
		case e.Kind == result.EventTrigger && strings.HasPrefix(e.Outcome, "before_roll"): // which tells a cast again
			muddled = append(muddled, "crit.", "fizzle.", "misfire.")
		case e.Kind == result.EventSkip && e.Subject != "":
			told["uses."+e.Actor+"."+e.Subject]--
		case e.Kind == result.EventCast && e.Outcome != "landed":
			told[e.Outcome+"."+e.Actor+"."+e.Subject]++
		case e.Kind == result.EventEnd:
			told[e.Outcome] = 1
			told["duration"] = int64(math.Round(e.Time * float64(plan.Metrics()[play.Duration].Scale)))
		case e.Kind == result.EventDamage, e.Kind == result.EventHeal, e.Subject == "HP":
			told["health_left."+cmp.Or(e.Target, e.Actor)] = int64(e.Left)
		}
	}
	maps.DeleteFunc(told, func(name string, _ int64) bool {
		return slices.ContainsFunc(muddled, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
	return told
}

func TestRandomFightsDoNotAllocate(t *testing.T) {
	simtest.ForRandom(t, simtest.Large, 30, func(t *testing.T, s *scenarios.Scenario) {
		player := compile(t, s, play.Options{}).NewPlayer()
		// AllocsPerRun plays the trials once before it counts, so scratch space has grown.
		allocations := testing.AllocsPerRun(3, func() {
			for trial := range int64(trialsPerCase / 2) {
				if _, err := player.Play(s.Seed(), trial); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

func TestRandomFightsKeepTheirBooks(t *testing.T) {
	simtest.ForRandom(t, simtest.Large, 30, func(t *testing.T, s *scenarios.Scenario) {
		plan := compile(t, s, play.Options{})
		player := plan.NewPlayer()
		for trial := range int64(trialsPerCase) {
			got := played(t, plan, player, s.Seed(), trial)
			if ends := got["win.a"] + got["win.b"] + got["draw"] + got["timeout"]; ends != 1 {
				t.Fatalf("trial %d has %d outcomes", trial, ends)
			}
			for _, m := range plan.Metrics() {
				if v := got[m.Name]; v < 0 || m.Share && v > 1 {
					t.Fatalf("trial %d: %s is %d", trial, m.Name, v)
				}
				if side, ok := strings.CutPrefix(m.Name, "survival."); ok && got[m.Name] > 0 && got["win."+side[:1]]+got["timeout"] == 0 {
					t.Fatalf("trial %d: %s stands, but its side has lost", trial, side)
				}
			}
		}
	})
}
