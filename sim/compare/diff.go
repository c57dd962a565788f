package compare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// Diff plays every cell of two versions of a scenario, with the seed and the trials of
// the changed one. Each metric of the result is changed minus base, with a paired interval.
func Diff(ctx context.Context, base, changed *scenarios.Scenario, options Options) (*result.Result, error) {
	if err := misuse.Unmade(ctx, base, changed); err != nil {
		return nil, err
	}
	r, trials, err := options.begin(changed)
	if err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(summary.Header(base, r.Seed, r.Method).Axes, r.Axes) {
		return nil, errors.New("the two versions have different matrices, so their cells cannot be paired; change the matrix in the scenario itself")
	}
	r.Name, r.BaseRulesHash, r.Expectations, r.IntervalVersion = base.Name(), base.RulesHash(), nil, stats.IntervalVersion
	if r.Changes = changed.ChangesFrom(base); len(r.Changes) == 0 {
		r.Changes = []string{"nothing"}
	}
	if err := summary.VetDefinitions(ctx, changed, base); err != nil {
		return nil, err
	}
	wanted := inside.Of(changed).Wanted() // of both, so that a formula means one thing
	r.Cells = make([]result.Cell, base.Len())
	jobs := make([]runner.Job, base.Len())
	for i := range jobs {
		unchanged := &original{scenario: base, cell: i}
		jobs[i] = runner.Job{
			Name: summary.CellName(r.Axes, i), Seed: r.Seed, To: trials, Wanted: wanted,
			Base: summary.Compiler(base, r.Axes, i),
			Plan: summary.Compiler(changed, r.Axes, i),
			Look: func(played *runner.Played) (int64, error) {
				if err := unchanged.markAlike(played, changed); err != nil {
					return 0, err
				}
				fill(r, i, played)
				return 0, nil
			},
		}
	}
	if err := runner.Vet(ctx, jobs, options.Workers); err != nil {
		return nil, err
	}
	if err := runner.Run(ctx, jobs, options.playing()); err != nil {
		return nil, err
	}
	return r, nil
}

func fill(r *result.Result, index int, played *runner.Played) {
	if index == 0 {
		r.Clock = string(played.Plan.Clock())
	}
	t := played.Paired
	before, after := t.Base.Metrics(stats.Alpha), t.Changed.Metrics(stats.Alpha)
	was := summary.FactsOf(played.Base, r.Seed, func(metric string) float64 { return before.Get(metric).Value })
	is := summary.FactsOf(played.Plan, r.Seed, func(metric string) float64 { return after.Get(metric).Value })
	cell := result.Cell{At: summary.At(r.Axes, index), Trials: t.Trials(), Seats: is.Seats, Metrics: t.Metrics(stats.Alpha), Before: before}
	old := was.Warnings(before)
	cell.Warnings = slices.DeleteFunc(is.Warnings(after), func(w result.Warning) bool { // keep what the change brings about
		return slices.ContainsFunc(old, func(o result.Warning) bool {
			return o.Kind == w.Kind && o.Subject == w.Subject && (o.Kind != result.WarnNote || o.Message == w.Message)
		})
	})
	for i, seat := range is.Seats[:min(len(is.Seats), len(was.Seats))] {
		who, peers := summary.Called(is.Seats, seat)
		if old := was.Seats[i]; old.Name == seat.Name && seat.Seat == peers[0] && !slices.Equal(old.Priority, seat.Priority) {
			cell.Warnings = append(cell.Warnings, result.Warning{Kind: result.WarnTactics, Subject: seat.Seat,
				Message: who + " plays another priority list after the change, which moves figures too"})
		}
	}
	r.Cells[index] = cell
}

// A Move is a metric that a change moved by more than noise.
type Move struct {
	Cell   int
	Metric string
	Before float64
	Change result.Estimate
}

// Moves returns those of a result of [Diff], the greatest first: a change in a share
// counts as itself, and one in an amount as a part of that amount, or of 1 if that is more.
//
// All the figures that differ at all share one chance of 5% to be listed through luck, so
// a move needs more than an interval that leaves out 0. Only metrics that keep accepts
// are looked at, or all if it is nil. A nil result has no moves.
func Moves(r *result.Result, keep func(cell int, metric string) bool) []Move {
	if r == nil {
		return nil
	}
	var moves []Move
	for i, c := range r.Cells {
		for _, m := range c.Metrics {
			if m.Value != 0 && (keep == nil || keep(i, m.Name)) {
				moves = append(moves, Move{i, m.Name, c.Before.Get(m.Name).Value, m.Estimate})
			}
		}
	}
	among := len(moves)
	moves = slices.DeleteFunc(moves, func(m Move) bool { return !stats.BeyondNoise(m.Change, r.Cells[m.Cell].Trials, among) })
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.size(), a.size()) })
	return moves
}

func (m Move) size() float64 {
	return math.Abs(m.Change.Value) / max(math.Abs(m.Before), math.Abs(m.Before+m.Change.Value), 1)
}
