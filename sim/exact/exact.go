// Package exact solves fights without sampling.
//
// It has the engine play every way that one step can go, and merges the states that
// come out equal, which makes a graph (graph.go). It then pushes probability through
// that graph, moment by moment, until every fight is over (flow.go).
package exact

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tactics"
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

// Solve returns the exact mean of each metric in each cell. It leaves out dps,
// damage_per_stamina and time_to_kill, and refuses crawls. Of several cells that
// fail, it reports the first.
func Solve(ctx context.Context, s *scenarios.Scenario, options Options) (*result.Result, error) {
	r := summary.Header(s, s.Seed(), result.Exact)
	r.Cells = make([]result.Cell, s.Len())
	failures := make([]error, s.Len())
	var (
		group    errgroup.Group
		failed   atomic.Bool
		progress sync.Mutex
		done     int64
	)
	group.SetLimit(cmp.Or(max(options.Workers, 0), runtime.GOMAXPROCS(0)))
	for i := 0; i < s.Len() && !failed.Load(); i++ {
		group.Go(func() error {
			if failures[i] = solveCell(ctx, s, r, i, cmp.Or(options.MaxStates, DefaultMaxStates)); failures[i] != nil {
				failed.Store(true)
			} else if options.Progress != nil {
				progress.Lock()
				defer progress.Unlock()
				done++
				options.Progress(done, int64(s.Len()))
			}
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err(), cmp.Or(failures...)); err != nil {
		return nil, err
	}
	return r, nil
}

// solveCell fills in one cell of r.
func solveCell(ctx context.Context, s *scenarios.Scenario, r *result.Result, index, maxStates int) error {
	cell, err := s.Cell(index)
	if err != nil {
		return err
	}
	plan, err := tactics.Compile(cell.Setup(), engine.Options{})
	if err != nil {
		return summary.InCell(summary.CellName(r.Axes, index), err)
	}
	metrics, durations, err := solve(ctx, plan, maxStates)
	if err != nil {
		return summary.InCell(summary.CellName(r.Axes, index), err)
	}
	facts := summary.FactsOf(plan, s.Seed(), func(name string) float64 { return metrics.Get(name).Value })
	r.Cells[index] = result.Cell{
		At: summary.At(r.Axes, index), Seats: facts.Seats,
		Metrics: metrics, Durations: durations, Warnings: facts.Warnings(metrics),
	}
	if index == 0 {
		r.Clock = string(facts.Clock)
	}
	return nil
}
