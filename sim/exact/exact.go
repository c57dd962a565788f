// Package exact solves fights without sampling.
//
// It has the engine play every way that one step can go, and merges the states that
// come out equal, which makes a graph (graph.go). It then pushes probability through
// that graph, moment by moment, until every fight is over (flow.go). A fight with far too
// many states is found out early, by a scout (scout.go).
package exact

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// DefaultMaxStates is the limit on the states of one cell, unless Options give another.
const DefaultMaxStates = 1_000_000

// Options adjust a solution. The zero value uses every core.
type Options struct {
	// Workers is how many cells are solved at once; 0 means one on each core.
	Workers int
	// MaxStates is the most distinct states that a cell may have; 0 means DefaultMaxStates.
	MaxStates int
	// Progress, if set, is told of each cell solved, one call at a time.
	Progress func(done, total int64)
}

// Solve returns the exact mean of each metric in each cell. It leaves out those that
// docs/reference/results.md lists, and refuses crawls. Of several cells that fail, it reports the first.
func Solve(ctx context.Context, s *scenarios.Scenario, options Options) (*result.Result, error) {
	if err := misuse.Unmade(ctx, s); err != nil {
		return nil, err
	}
	if err := summary.Vet(ctx, s, options.Workers); err != nil {
		return nil, err
	}
	r := summary.Header(s, s.Seed(), result.Exact)
	r.Cells = make([]result.Cell, s.Len())
	failures, leftOut := make([]error, s.Len()), map[string]string{}
	var (
		group    errgroup.Group
		failed   atomic.Int64 // the first cell that failed; those after it no longer matter
		progress sync.Mutex
		done     int64
	)
	group.SetLimit(cmp.Or(max(options.Workers, 0), runtime.GOMAXPROCS(0)))
	failed.Store(int64(s.Len()))
	for i := 0; int64(i) < failed.Load(); i++ {
		interrupted := func() error {
			if failed.Load() < int64(i) {
				return context.Canceled
			}
			return ctx.Err()
		}
		group.Go(func() error {
			lacks, err := solveCell(s, r, i, cmp.Or(options.MaxStates, DefaultMaxStates), interrupted)
			progress.Lock()
			defer progress.Unlock()
			for name, why := range lacks {
				leftOut[name] = max(leftOut[name], why) // whichever cell comes first
			}
			if failures[i] = err; err != nil {
				failed.Store(min(failed.Load(), int64(i)))
			} else if options.Progress != nil {
				done++
				options.Progress(done, int64(s.Len()))
			}
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err(), cmp.Or(failures...)); err != nil {
		return nil, err
	}
	leaveOut(r, leftOut, inside.Of(s).Wanted())
	return r, nil
}

// solveCell fills in one cell of r, and says why each metric that it lacks is left out.
func solveCell(s *scenarios.Scenario, r *result.Result, index, maxStates int, interrupted func() error) (leftOut map[string]string, err error) {
	plan, err := summary.Compile(s, r.Axes, index)
	if err != nil {
		return nil, err
	}
	sheet, err := derive.Of(plan, inside.Of(s).Wanted())
	if err != nil {
		return nil, err
	}
	found, err := (&solver{plan: plan, sheet: sheet, maxStates: maxStates, interrupted: interrupted}).solve()
	if err != nil {
		return nil, summary.InCell(summary.CellName(r.Axes, index), err)
	}
	facts := summary.FactsOf(plan, s.Seed(), func(name string) float64 { return found.metrics.Get(name).Value })
	if cell, err := s.Cell(index); err == nil { // as it has been compiled
		facts.Notes = slices.Concat(cell.Warnings, facts.Notes)
	}
	r.Cells[index] = result.Cell{
		At: summary.At(r.Axes, index), Seats: facts.Seats,
		Metrics: found.metrics, Durations: found.durations, Warnings: facts.Warnings(found.metrics),
	}
	if index == 0 {
		r.Clock = string(facts.Clock)
	}
	return found.leftOut, nil
}
