package stats

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/result"
)

// IntervalVersion is the [result.Result.IntervalVersion] of what [Level.Interval] returns.
const IntervalVersion = 1

// Recover returns the sample behind a metric that a cell of r has, to the digits that its
// interval kept. If that was wider than 95%, the variance comes out too large.
func Recover(r *result.Result, cell *result.Cell, name string) Sample {
	e, n := cell.Metrics.Get(name), cell.Trials
	if r.IsShare(name) {
		return ShareOf(int64(math.Round(e.Value*float64(n))), n)
	}
	var yardsticks Yardsticks
	for _, m := range cell.Metrics {
		yardsticks.Add(m.Name, m.Value)
	}
	level := NewLevel(Alpha, n)
	s := Sample{N: n, Mean: e.Value, Variance: level.plainVariance(e, n), Yardstick: yardsticks.For(name)}
	if Signed(r, name) {
		s.Kind = Difference
	}
	if r.IntervalVersion == 0 {
		return s
	}
	// Part of the width is for unseen events. The reach grows with the variance, so bisect.
	least, most := 0.0, s.Variance
	for range 50 {
		if s.Variance = (least + most) / 2; level.reach(s) < e.High-e.Value {
			least = s.Variance
		} else {
			most = s.Variance
		}
	}
	s.Variance = least
	return s
}

// Signed reports whether a metric of r, or the one that it is a percentile of, may be below 0.
func Signed(r *result.Result, name string) bool {
	of, _, _ := metric.Percentile(name)
	return slices.ContainsFunc(r.Definitions, func(d result.Definition) bool { return d.Signed && (d.Name == name || d.Name == of) })
}

// plainVariance returns the variance at which Student's interval would be as wide as e.
func (l Level) plainVariance(e result.Estimate, n int64) float64 {
	standardError := (e.High - e.Value) / l.t
	return float64(standardError * standardError * float64(n))
}

// BeyondNoise reports whether a difference over n trials, given with its 95% interval, is
// too large to be luck when it is the most striking of so many. It takes the spread about 0,
// where the mean would be if nothing had changed, as McNemar's test does.
func BeyondNoise(change result.Estimate, n int64, among int) bool {
	if change.Low <= 0 && change.High >= 0 {
		return false
	}
	variance := NewLevel(Alpha, n).plainVariance(change, n) + float64(change.Value*change.Value)
	return math.Abs(change.Value) > NewLevel(Alpha/float64(among), n).t*math.Sqrt(variance/float64(n))
}
