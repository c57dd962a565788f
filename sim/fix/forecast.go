package fix

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A position holds, for each knob that is turned, the index of its value. It never changes.
type position map[int]int

// A forecaster tells what a judge would find at a position: the figures of the last verdict, and
// what its own fights say the changes since then do to them. So it need not play as the judge does.
// It is safe for concurrent use.
type forecaster struct {
	fights  *scenarios.Scenario
	axes    []result.Axis
	knobs   []*knob
	metrics map[string]bool // that goals are about
	seed    uint64
	workers int
	judged  position // of the last verdict

	mu     sync.Mutex
	played map[batch]map[string]float64 // by metric
}

// A batch is a cell's trials under the changes that reach it. All positions play the same dice.
type batch struct {
	cell    int
	trials  int64
	changes string
}

func (f *forecaster) with(at position, k, value int) position {
	moved := position{}
	maps.Copy(moved, at)
	if moved[k] = value; value == f.knobs[k].rest {
		delete(moved, k)
	}
	return moved
}

func (f *forecaster) valueAt(at position, k int) int {
	if value, turned := at[k]; turned {
		return value
	}
	return f.knobs[k].rest
}

func (at position) turned() []int { return slices.Sorted(maps.Keys(at)) }

func (f *forecaster) settings(at position) (settings []scenarios.Setting) {
	for _, k := range at.turned() {
		settings = append(settings, scenarios.Setting{Path: f.knobs[k].Path, Value: f.knobs[k].Values[at[k]]})
	}
	return settings
}

// batchesOf returns what each cell is at a position.
func (f *forecaster) batchesOf(at position, trials int64) []batch {
	batches, turned := make([]batch, f.fights.Len()), at.turned()
	for cell := range batches {
		var changes strings.Builder
		for _, k := range turned {
			if f.knobs[k].reach[cell] {
				fmt.Fprint(&changes, k, "=", at[k], " ")
			}
		}
		batches[cell] = batch{cell, trials, changes.String()}
	}
	return batches
}

// figures returns those of some goals at a position. It fails if the rules do not allow the position.
func (f *forecaster) figures(ctx context.Context, at position, goals []*goal, trials int64) ([]float64, error) {
	is, was := f.batchesOf(at, trials), f.batchesOf(f.judged, trials)
	var cells, anchors []int
	for _, g := range goals {
		for _, t := range g.terms {
			if !g.known || is[t.cell] != was[t.cell] {
				if cells = append(cells, t.cell); g.known {
					anchors = append(anchors, t.cell)
				}
			}
		}
	}
	now, err := f.read(ctx, at, is, cells)
	if err != nil {
		return nil, err
	}
	then, err := f.read(ctx, f.judged, was, anchors)
	if err != nil {
		return nil, err
	}
	figures := make([]float64, len(goals))
	for i, g := range goals {
		if g.known {
			figures[i] = g.judged
		}
		for _, t := range g.terms {
			if !g.known {
				figures[i] += float64(t.weight * now[t.cell][t.metric])
			} else if is[t.cell] != was[t.cell] {
				figures[i] += float64(t.weight * (now[t.cell][t.metric] - then[t.cell][t.metric]))
			}
		}
	}
	return figures, nil
}

// read returns the metrics of some cells, by cell, and plays those that have not been played.
func (f *forecaster) read(ctx context.Context, at position, batches []batch, cells []int) ([]map[string]float64, error) {
	slices.Sort(cells)
	cells, readings := slices.Compact(cells), make([]map[string]float64, len(batches))
	changed := sync.OnceValues(func() (*scenarios.Scenario, error) { return f.fights.With(f.settings(at)...) })
	var jobs []runner.Job
	f.mu.Lock()
	for _, cell := range cells {
		if readings[cell] = f.played[batches[cell]]; readings[cell] != nil {
			continue
		}
		first := int64(cell) * tally.MaxTrials // dice of its own, so that the luck of cells averages out
		jobs = append(jobs, runner.Job{
			Seed: f.seed, From: first, To: first + batches[cell].trials, Wanted: inside.Of(f.fights).Wanted(),
			Plan: func() (*play.Plan, error) {
				s, err := changed()
				if err != nil {
					return nil, err
				}
				return summary.Compile(s, f.axes, cell)
			},
			Look: func(played *runner.Played) (int64, error) {
				readings[cell] = f.metricsOf(played.Tally)
				f.mu.Lock()
				defer f.mu.Unlock()
				f.played[batches[cell]] = readings[cell]
				return 0, nil
			},
		})
	}
	f.mu.Unlock()
	if jobs == nil {
		return readings, ctx.Err()
	}
	return readings, runner.Run(ctx, jobs, runner.Options{Workers: f.workers})
}

// metricsOf returns the metrics that a goal can be about. One that is missing is 0.
func (f *forecaster) metricsOf(t *tally.Tally) map[string]float64 {
	metrics := map[string]float64{summary.DecidedA: 0.5, summary.DecidedB: 0.5}
	if a, b := t.Wins(); a+b > 0 {
		metrics[summary.DecidedA], metrics[summary.DecidedB] = float64(a)/float64(a+b), float64(b)/float64(a+b)
	}
	for _, name := range t.Names() {
		if f.metrics[name] {
			metrics[name] = t.Mean(name)
		}
	}
	return metrics
}
