package gates

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// outcomes are the metrics that matter most. They get half of a comparison's error
// budget, and only they are undecided when they move within noise: among hundreds of
// lesser metrics, some always do.
var outcomes = []string{"win.a", "win.b", "draw", "timeout", "duration"}

// A drifting compares the cells of two results.
type drifting struct {
	*Comparison
	old, now       *result.Result
	oldHas, nowHas vocabulary
	alpha          float64 // for each cell
}

func (c *Comparison) compare(old, now *result.Result, budget float64) {
	c.RulesChanged = old.RulesHash != now.RulesHash
	if len(old.Rules) > 0 && len(now.Rules) > 0 {
		c.Changes = changes(old.Rules, now.Rules)
	}
	d := drifting{c, old, now, vocabularyOf(old), vocabularyOf(now), budget / float64(len(now.Cells))}
	before, after := byPlace(old), byPlace(now)
	for i := range now.Cells {
		if place := now.Cells[i].At.String(); before[place] == nil {
			c.mismatch("%s is not in the baseline", cellCalled(place))
		} else {
			d.compareCell(i, before[place])
		}
	}
	for i := range old.Cells {
		if place := old.Cells[i].At.String(); after[place] == nil {
			c.mismatch("%s is only in the baseline", cellCalled(place))
		}
	}
	slices.SortStableFunc(c.Drifts, func(a, b Drift) int { return cmp.Or(b.rank()-a.rank(), cmp.Compare(b.size(), a.size())) })
}

func byPlace(r *result.Result) map[string]*result.Cell {
	cells := make(map[string]*result.Cell, len(r.Cells))
	for i := range r.Cells {
		cells[r.Cells[i].At.String()] = &r.Cells[i]
	}
	return cells
}

func cellCalled(place string) string {
	if place == "" {
		return "the cell without a matrix"
	}
	return "the cell " + place
}

func (c *Comparison) mismatch(format string, args ...any) {
	c.Verdict, c.Mismatches = Fail, append(c.Mismatches, fmt.Sprintf(format, args...))
}

func (d drifting) compareCell(index int, old *result.Cell) {
	now := &d.now.Cells[index]
	drifts, found := d.figures(old, now), len(d.Drifts)
	d.Figures += len(drifts)
	for _, drift := range drifts {
		drift.Cell, drift.At = index, now.At
		if drift.Verdict = d.weigh(drift, old, now, len(drifts)); drift.Verdict != Pass {
			d.Verdict, d.Drifts = worse(d.Verdict, drift.Verdict), append(d.Drifts, drift)
		}
	}
	switch {
	case !d.Strict || len(d.Drifts) > found:
	case old.Digest != "" || now.Digest != "":
		if digestOf(old) != digestOf(now) {
			d.mismatch("cell %d has the baseline's judged figures, but differs in its trials or in another figure", index)
		}
	case !d.sameSpread(old, now):
		d.mismatch("cell %d has the baseline's means, but not its trials, intervals or durations", index)
	}
}

// sameSpread reports whether two cells agree in their trials, their durations and the
// intervals of the metrics that both have, if those were drawn in the same way.
func (d drifting) sameSpread(old, now *result.Cell) bool {
	differs := func(m result.Metric) bool {
		before, both := old.Metrics.Lookup(m.Name)
		return both && d.old.IntervalVersion == d.now.IntervalVersion && before != m.Estimate
	}
	return old.Trials == now.Trials && reflect.DeepEqual(old.Durations, now.Durations) && !slices.ContainsFunc(now.Metrics, differs)
}

// figures pairs up the metrics of two cells that both results measure. An absent one is 0.
func (d drifting) figures(old, now *result.Cell) []Drift {
	before := make(map[string]float64, len(old.Metrics))
	for _, m := range old.Metrics {
		before[m.Name] = m.Value
	}
	var pairs []Drift
	for _, m := range now.Metrics {
		if value, ok := before[m.Name]; ok || d.oldHas.has(m.Name) {
			pairs = append(pairs, Drift{Metric: m.Name, Before: value, After: m.Value})
		}
		delete(before, m.Name)
	}
	for _, m := range old.Metrics {
		if _, gone := before[m.Name]; gone && d.nowHas.has(m.Name) {
			pairs = append(pairs, Drift{Metric: m.Name, Before: m.Value})
		}
	}
	return slices.DeleteFunc(pairs, func(p Drift) bool {
		repeats := metric.IsTotal(p.Metric) && d.old.Measured == nil && d.now.Measured == nil // its seats are compared
		return repeats || !measures(d.old, p.Metric) || !measures(d.now, p.Metric)
	})
}

// weigh judges the move of one of a cell's figures.
func (d drifting) weigh(drift Drift, old, now *result.Cell, figures int) Verdict {
	if drift.size() <= d.Tolerance {
		return Pass
	}
	alpha, withinNoise := d.alpha/2/float64(figures), Pass
	if drift.rank() > 0 {
		alpha, withinNoise = d.alpha/2/float64(len(outcomes)), Undecided
	}
	if d.Strict || stats.Apart(strictFigure(d.old, old, drift.Metric, alpha), strictFigure(d.now, now, drift.Metric, alpha)) {
		return Fail
	}
	return withinNoise
}

func (d Drift) rank() int {
	if slices.Contains(outcomes, d.Metric) {
		return 1
	}
	return 0
}

// size is the move in the terms of a tolerance. It is rounded so that 0.52 - 0.5 is 0.02.
func (d Drift) size() float64 {
	return jsonfile.Round(math.Abs(d.After-d.Before)/max(math.Abs(d.Before), 1), 10)
}

func changes(old, now map[string]string) []Change {
	all := maps.Clone(old)
	maps.Copy(all, now)
	var changed []Change
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if old[path] != now[path] {
			changed = append(changed, Change{path, old[path], now[path]})
		}
	}
	return changed
}
