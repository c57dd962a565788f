// Package tally adds up the samples of trials. Their sums are integers, so they
// merge in any order to the same totals, and their size does not grow with trials.
package tally

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// MaxTrials is the most trials in a cell. A tally is sure to hold 2^34.
const MaxTrials int64 = 10_000_000_000

// A Metric describes one sample of a trial, as the engine does.
type Metric struct {
	Name  string
	Share bool  // each trial gives 0 or 1
	Scale int64 // the figure is the sample divided by this
}

// Every trial's samples start with these.
const (
	winA = iota
	winB
	_
	_
	duration
)

// Small samples are summed in 64 bits, and carried over before they could overflow.
const (
	smallSample = 1 << 24
	carryEvery  = 1 << 15
)

// noTrial stands for a trial that has not been seen. It sorts after all others.
const noTrial = math.MaxInt64

// A Tally is the totals of some trials of one plan. It is not safe for concurrent
// changes.
type Tally struct {
	metrics   []Metric
	trials    int64
	totals    []total
	recent    []recent // not yet carried into totals
	uncarried int      // trials in recent
	durations durations
	firstWins [2]example // the lowest trial that each side won
}

type total struct{ sum, squares wide }

type recent struct{ sum, squares uint64 }

// New returns an empty tally. It keeps metrics and does not change it.
func New(metrics []Metric) *Tally {
	return &Tally{
		metrics:   metrics,
		totals:    make([]total, len(metrics)),
		recent:    make([]recent, len(metrics)),
		durations: newDurations(),
		firstWins: [2]example{{Trial: noTrial}, {Trial: noTrial}},
	}
}

// Add counts one trial: a sample for each metric, from 0 to below 2⁴⁷. It allocates
// only for a duration unlike any before.
func (t *Tally) Add(trial int64, samples []int64) {
	if addSmall(t.recent, samples) >= smallSample {
		t.widen(samples)
	}
	t.trials++
	if t.uncarried++; t.uncarried == carryEvery {
		t.carry()
	}
	t.durations.add(trial, samples[duration])
	for side := range t.firstWins {
		if trial < t.firstWins[side].Trial && samples[winA+side] != 0 {
			t.firstWins[side] = example{samples[duration], trial}
		}
	}
}

// addSmall is the hot loop. It returns the union of the samples' bits, from which
// the caller learns whether some were not small after all.
func addSmall(sums []recent, samples []int64) (union uint64) {
	for len(samples) >= 4 && len(sums) >= 4 {
		union |= sums[0].add(samples[0]) | sums[1].add(samples[1]) | sums[2].add(samples[2]) | sums[3].add(samples[3])
		sums, samples = sums[4:], samples[4:]
	}
	for i, sample := range samples {
		union |= sums[i].add(sample)
	}
	return union
}

func (r *recent) add(sample int64) uint64 {
	x := uint64(sample)
	r.sum += x
	r.squares += x * x
	return x
}

// widen takes large samples back out of recent, where they may have wrapped around,
// and adds them in full.
func (t *Tally) widen(samples []int64) {
	for i, sample := range samples {
		if x := uint64(sample); x >= smallSample {
			t.recent[i].sum -= x
			t.recent[i].squares -= x * x
			t.totals[i].sum.add(wide{lo: x})
			t.totals[i].squares.addProduct(x, x)
		}
	}
}

func (t *Tally) carry() {
	for i := range t.totals {
		t.totals[i] = t.total(i)
	}
	clear(t.recent)
	t.uncarried = 0
}

func (t *Tally) total(i int) total {
	sums := t.totals[i]
	sums.sum.add(wide{lo: t.recent[i].sum})
	sums.squares.add(wide{lo: t.recent[i].squares})
	return sums
}

// Matches reports whether two tallies have the same metrics, and so can merge.
func (t *Tally) Matches(other *Tally) bool { return slices.Equal(t.metrics, other.metrics) }

// Merge adds the trials of a tally that matches.
func (t *Tally) Merge(other *Tally) {
	t.trials += other.trials
	for i := range t.totals {
		sums := other.total(i)
		t.totals[i].sum.add(sums.sum)
		t.totals[i].squares.add(sums.squares)
	}
	t.durations.merge(&other.durations)
	for side, first := range other.firstWins {
		if first.Trial < t.firstWins[side].Trial {
			t.firstWins[side] = first
		}
	}
}

// Trials returns the number of trials counted.
func (t *Tally) Trials() int64 { return t.trials }

// Wins returns the number of trials that each side won.
func (t *Tally) Wins() (a, b int64) {
	return int64(t.total(winA).sum.lo), int64(t.total(winB).sum.lo)
}

// Names returns the names of the metrics, in order.
func (t *Tally) Names() []string {
	names := make([]string, len(t.metrics))
	for i, m := range t.metrics {
		names[i] = m.Name
	}
	return names
}

// Sample summarises the named metric. One that is absent cannot occur, and is 0.
func (t *Tally) Sample(name string) stats.Sample {
	if i := slices.IndexFunc(t.metrics, func(m Metric) bool { return m.Name == name }); i >= 0 {
		return t.sample(i, yardsticksOf(t))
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

func (t *Tally) sample(i int, y *stats.Yardsticks) stats.Sample {
	sums := t.total(i)
	if t.metrics[i].Share {
		return stats.ShareOf(int64(sums.sum.lo), t.trials)
	}
	mean, variance := moments(t.trials, sums.sum.big(), sums.squares.big(), float64(t.metrics[i].Scale))
	return stats.Sample{N: t.trials, Mean: mean, Variance: variance, Yardstick: y.For(t.metrics[i].Name)}
}

// Metrics returns every metric with an interval that misses with chance alpha.
func (t *Tally) Metrics(alpha float64) result.Metrics {
	level, y := stats.NewLevel(alpha, t.trials), yardsticksOf(t)
	metrics := make(result.Metrics, len(t.metrics))
	for i, m := range t.metrics {
		metrics[i] = result.Metric{Name: m.Name, Estimate: level.Interval(t.sample(i, y))}
	}
	return metrics
}
