package tally

import (
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// figures returns the number of metrics and views.
func (t *Tally) figures() int { return len(t.metrics) + len(t.views) }

// figure returns a metric as a view of itself or, past those, a view.
func (t *Tally) figure(i int) View {
	if i < len(t.metrics) {
		return View{Name: t.metrics[i].Name, Of: i}
	}
	return t.views[i-len(t.metrics)]
}

// Names returns the names of the metrics and then of the views.
func (t *Tally) Names() []string {
	names := make([]string, t.figures())
	for i := range names {
		names[i] = t.figure(i).Name
	}
	return names
}

// Sample summarises the named figure. One that is absent cannot occur, and is 0.
func (t *Tally) Sample(name string) stats.Sample { return t.named(name, yardsticksOf(t)) }

// Mean is that of [Tally.Sample], without its pass over all the metrics.
func (t *Tally) Mean(name string) float64 { return t.named(name, new(stats.Yardsticks)).Mean }

func (t *Tally) named(name string, y *stats.Yardsticks) stats.Sample {
	for i := range t.figures() {
		if v := t.figure(i); v.Name == name {
			return t.sample(v, y)
		}
	}
	if result.IsShare(name) {
		return stats.ShareOf(0, t.trials)
	}
	return stats.Sample{N: t.trials, Certain: true}
}

// yardsticksOf returns those of one plan's trials, or of two plans together.
func yardsticksOf(tallies ...*Tally) *stats.Yardsticks {
	var y stats.Yardsticks
	for _, t := range tallies {
		for i, m := range t.metrics {
			y.Add(m.Name, t.total(i).sum.float()/(float64(max(t.trials, 1))*float64(m.Scale)))
		}
	}
	return &y
}

func (t *Tally) sample(v View, y *stats.Yardsticks) stats.Sample {
	m, sums := t.metrics[v.Of], t.total(v.Of)
	switch {
	case v.Percent != 0:
		return t.percentile(v)
	case m.Share && (v.Name == m.Name || result.IsShare(v.Name)): // survivors.a is a count, even of one
		return stats.ShareOf(int64(sums.sum.lo), t.trials)
	}
	s := stats.Sample{N: t.trials, Yardstick: y.For(v.Name)}
	s.Mean, s.Variance = moments(t.trials, sums.sum.bigIf(m.Signed), sums.squares.big(), float64(m.Scale))
	if m.Signed {
		s.Kind, s.Largest = stats.Difference, float64(t.watch(v.Of).largest)/float64(m.Scale)
	}
	return s
}

func (t *Tally) percentile(v View) stats.Sample {
	m, counted := t.metrics[v.Of], &t.durations
	if v.Of != duration {
		counted = t.watch(v.Of).spread
	}
	s := &stats.Spread{Percent: v.Percent, Signed: m.Signed}
	for _, b := range counted.sorted() {
		s.Points = append(s.Points, stats.Point{Value: float64(b.Least.Sample) / float64(m.Scale), Trials: b.Count})
	}
	return s.Sample()
}

// Metrics returns every figure with an interval that misses with chance alpha.
func (t *Tally) Metrics(alpha float64) result.Metrics {
	level, y := stats.NewLevel(alpha, t.trials), yardsticksOf(t)
	metrics := make(result.Metrics, t.figures())
	for i := range metrics {
		v := t.figure(i)
		metrics[i] = result.Metric{Name: v.Name, Estimate: level.Interval(t.sample(v, y))}
	}
	return metrics
}

// Bounds returns [result.Cell.Bounds], and the first percentile whose interval for alpha is open, if any is.
func (t *Tally) Bounds(alpha float64) (bounds result.Metrics, open string) {
	const anyVerdict = 1e-12
	for _, v := range t.views {
		if v.Percent == 0 {
			continue
		}
		s := t.percentile(v)
		bounds = append(bounds, result.Metric{Name: v.Name, Estimate: s.Strict(anyVerdict)})
		if open == "" && !stats.NewLevel(alpha, t.trials).Bounds(s) {
			open = v.Name
		}
	}
	return bounds, open
}
