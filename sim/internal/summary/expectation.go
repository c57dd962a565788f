package summary

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// An expectation may name these besides the metrics of its cells: each side's share of
// the fights that either side won.
const (
	DecidedA = "decided.a"
	DecidedB = "decided.b"
)

// Expectation returns an expectation as the result of so many cells holds it.
func Expectation(e scenarios.Expectation, cells int) result.Expectation {
	band := result.Expectation{Metric: e.Metric, AtLeast: Edge(e.Low), AtMost: Edge(e.High), Over: e.Over, Along: e.Along}
	for i := range cells {
		if e.Covers(i) {
			band.Cells = append(band.Cells, i)
		}
	}
	if len(band.Cells) == cells {
		band.Cells = nil
	}
	return band
}

// Edge returns that of a band as files hold it: nil on a side that is open.
func Edge(x float64) *float64 {
	if math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// A Group is the cells behind one figure of an expectation: one, or those that it averages.
type Group struct {
	At    result.At // without the axes that are averaged over
	Cells []int

	// In a step, From is the value before At's on the axis, and Before its cells, which are subtracted.
	From   result.At
	Before []int
}

// Groups returns those of an expectation, in the order of their first cells.
func Groups(e result.Expectation, axes []result.Axis, cells int) []Group {
	if slices.ContainsFunc(axes, func(a result.Axis) bool { return len(a.Values) == 0 }) {
		return nil // such a matrix has no cells
	}
	var groups []Group
	byPlace := map[int]int{}
	for cell := range cells {
		if !e.Covers(cell) {
			continue
		}
		place, rest := 0, cell
		for _, axis := range slices.Backward(axes) {
			if n := len(axis.Values); !slices.Contains(e.Over, axis.Name) {
				place = place*n + rest%n
			}
			rest /= len(axis.Values)
		}
		i, known := byPlace[place]
		if !known {
			at := slices.DeleteFunc(At(axes, cell), func(c result.Coordinate) bool { return slices.Contains(e.Over, c.Axis) })
			i, groups = len(groups), append(groups, Group{At: at})
			byPlace[place] = i
		}
		groups[i].Cells = append(groups[i].Cells, cell)
	}
	if e.Along != "" {
		return steps(groups, e.Along)
	}
	return groups
}

// steps pairs each group with the last before it that differs on one axis alone.
func steps(groups []Group, along string) (paired []Group) {
	last := map[string]Group{} // by curve
	for _, g := range groups {
		i := slices.IndexFunc(g.At, func(c result.Coordinate) bool { return c.Axis == along })
		if i < 0 {
			return nil
		}
		curve := fmt.Sprintf("%#v", slices.Concat(g.At[:i], g.At[i+1:]))
		if before, ok := last[curve]; ok {
			paired = append(paired, Group{At: g.At, Cells: g.Cells, From: before.At[i : i+1], Before: before.Cells})
		}
		last[curve] = g
	}
	return paired
}

// Signed reports whether the figures of an expectation may be below 0.
func Signed(head *result.Result, e result.Expectation) bool {
	return e.Along != "" || stats.Signed(head, e.Metric)
}

// Slips returns, for each expectation, the slip that would have it pass or fail whatever
// the fights did, or "". One is a metric that no cell has, as that counts as 0.
func Slips(ctx context.Context, head *result.Result, all []result.Expectation, cells int, metricsOf func(cell int) ([]string, error)) ([]string, error) {
	known := map[string]bool{DecidedA: true, DecidedB: true}
	unknown := func(e result.Expectation) bool { return !known[e.Metric] }
	for cell := 0; cell < cells && slices.ContainsFunc(all, unknown); cell++ {
		names, err := metricsOf(cell)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, name := range names {
			known[name] = true
		}
	}
	slips := make([]string, len(all))
	for i, e := range all {
		switch top := cmp.Or(e.AtMost, e.AtLeast); {
		case unknown(e):
			slips[i] = noMetric(e.Metric, known)
		case e.AtMost != nil && *e.AtMost < 0 && !Signed(head, e):
			slips[i] = e.Metric + " is never below 0"
		case head.IsShare(e.Metric) && (top != nil && *top > 1 || e.Along != "" && e.AtLeast != nil && *e.AtLeast < -1):
			slips[i] = e.Metric + " is a share from 0 to 1; for 50% write 0.5"
		}
	}
	return slips, nil
}
