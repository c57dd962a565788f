package simtest

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/result"
)

// A Trial is all that can be seen of one fight or crawl.
type Trial struct {
	Metrics map[string]float64
	Events  []result.Event
	Notes   []string // the warnings known before play
	Err     error    // what stopped it
}

// Scripted plays the first cell with dice that show the given faces, which must be just
// those that it needs. They are taken in this order, and a die of one side takes none:
//
//   - initiative: for each seat a d20 and a lot, of which the higher wins a tie
//   - random play: the place of the entry among those that are usable
//   - random focus: for each target, the place of the foe among those that are left
//   - an action: the cast, and then for each target its resist, damage and healing
//   - a trigger's chance: a die of a million sides, which must not exceed it
//   - each draw of loot, then the exit: a die with as many sides as the weights add up to
//
// It fails the test unless the trial is the same with and without optimisations. So
// must trials be that nobody watches, in machine code too, and if no die is rolled they must equal this one.
func Scripted(t testing.TB, s *scenarios.Scenario, faces ...int) Trial {
	t.Helper()
	fast, plain := Compile(t, s, 0, play.Options{}), Compile(t, s, 0, play.Options{Plain: true})
	trial := follow(t, plain, faces)
	if optimised := follow(t, fast, faces); fmt.Sprint(optimised) != fmt.Sprint(trial) {
		t.Fatalf("optimised:\n%v\nplain:\n%v", optimised, trial)
	}
	cell, _ := s.Cell(0) // it has compiled
	trial.Notes = slices.Concat(cell.Warnings, trial.Notes)
	fastPlayer, nativePlayer, plainPlayer := fast.NewPlayer(), Compile(t, s, 0, play.Options{Native: true}).NewPlayer(), plain.NewPlayer()
	for i := range int64(8) {
		// A trial that fails has no samples, and that is compared too.
		got, _ := fastPlayer.Play(1, i)
		if native, _ := nativePlayer.Play(1, i); !slices.Equal(native, got) {
			t.Fatalf("trial %d, in machine code:\n%v\nwant:\n%v", i, byName(fast, native), byName(fast, got))
		}
		rolled, _ := plainPlayer.Play(1, i)
		want := trial.Metrics
		if len(faces) > 0 {
			want = byName(plain, rolled)
		}
		if !reflect.DeepEqual(byName(fast, got), want) {
			t.Fatalf("trial %d, unwatched:\n%v\nwant:\n%v", i, byName(fast, got), want)
		}
	}
	return trial
}

func follow(t testing.TB, plan *play.Plan, faces []int) Trial {
	t.Helper()
	samples, events, err := plan.PlayScripted(func(sides int) int {
		if sides == 1 {
			return 1
		}
		if len(faces) == 0 || faces[0] > sides {
			t.Fatalf("a d%d was rolled when the script had %v left", sides, faces)
		}
		face := faces[0]
		faces = faces[1:]
		return face
	})
	if len(faces) > 0 {
		t.Fatalf("the faces %v were never rolled", faces)
	}
	return Trial{byName(plan, samples), events, plan.Notes(), err}
}

func byName(plan *play.Plan, samples []int64) map[string]float64 {
	named := map[string]float64{}
	for i, sample := range samples {
		m := plan.Metrics()[i]
		named[m.Name] = float64(sample) / float64(m.Scale)
	}
	return named
}
