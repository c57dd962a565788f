// Package tally adds up the samples of trials. Their sums are integers, so they
// merge in any order to the same totals, and their size does not grow with trials.
package tally

import (
	"fmt"
	"math"
	"slices"
)

// MaxTrials is the most trials in a cell. A tally is sure to hold 2^34.
const MaxTrials int64 = 10_000_000_000

// CheckTrials refuses an option's number of trials that no cell can play. It allows 0, which asks for the default.
func CheckTrials(trials int64) error {
	if trials < 0 || trials > MaxTrials {
		return fmt.Errorf("trials must be from 1 to the limit of %d, not %d", MaxTrials, trials)
	}
	return nil
}

// MaxSample is above every sample, up or down.
const MaxSample = 1 << 47

// A Metric describes one sample of a trial.
type Metric struct {
	Name   string
	Share  bool  // each trial gives 0 or 1
	Signed bool  // a trial may give less than 0
	Scale  int64 // the figure is the sample divided by this
}

// A View is a figure that has no sample of its own: another name for a metric, or a percentile of it.
type View struct {
	Name    string  `json:"name"`
	Of      int     `json:"of"`                // the index of the metric
	Percent float64 `json:"percent,omitempty"` // 0 for the mean
}

// Every trial's samples start with these.
const (
	winA = iota
	winB
	_
	_
	duration
)

// Small samples are summed in the low bits of one word, and their squares in the rest. Both are carried over before they could overflow.
const (
	smallSample = 1 << 12
	carryEvery  = 1 << 13
	sumBits     = 25
)

// noTrial stands for a trial that has not been seen. It sorts after all others.
const noTrial = math.MaxInt64

// A Tally is the totals of some trials of one plan. It is not safe for concurrent
// changes.
type Tally struct {
	metrics   []Metric
	views     []View
	trials    int64
	totals    []total
	recent    []recent // not yet carried into totals
	uncarried int      // trials in recent
	durations spread
	watched   []watched
	firstWins [2]example // the lowest trial that each side won
}

// watched is what the sums of a metric do not tell.
type watched struct {
	metric  int
	largest int64   // of a signed one, up or down
	spread  *spread // if a percentile is taken of it
}

type total struct{ sum, squares wide }

type recent uint64

// New returns an empty tally. It keeps metrics and views, and does not change them.
func New(metrics []Metric, views ...View) *Tally {
	t := &Tally{
		metrics:   metrics,
		views:     views,
		totals:    make([]total, len(metrics)),
		recent:    make([]recent, len(metrics)),
		durations: newSpread(),
		firstWins: [2]example{{Trial: noTrial}, {Trial: noTrial}},
	}
	for i, m := range metrics {
		if m.Signed {
			t.watched = append(t.watched, watched{metric: i})
		}
	}
	for _, v := range views {
		if v.Percent == 0 || v.Of == duration {
			continue
		}
		if t.watch(v.Of) == nil {
			t.watched = append(t.watched, watched{metric: v.Of})
		}
		t.watch(v.Of).spread = new(newSpread())
	}
	return t
}

func (t *Tally) watch(metric int) *watched {
	if i := slices.IndexFunc(t.watched, func(w watched) bool { return w.metric == metric }); i >= 0 {
		return &t.watched[i]
	}
	return nil
}

// Add counts one trial: a sample for each metric. It allocates only when a duration, or
// a metric with a percentile, is unlike any before.
func (t *Tally) Add(trial int64, samples []int64) {
	t.addSamples(samples)
	t.trials++
	if t.uncarried++; t.uncarried == carryEvery {
		t.carry()
	}
	t.durations.add(trial, samples[duration])
	for i := range t.watched {
		w := &t.watched[i]
		sample := samples[w.metric]
		if w.largest = max(w.largest, sample, -sample); w.spread != nil {
			w.spread.add(trial, sample)
		}
	}
	for side := range t.firstWins {
		if trial < t.firstWins[side].Trial && samples[winA+side] != 0 {
			t.firstWins[side] = example{samples[duration], trial}
		}
	}
}

// addSamples is the hot loop.
func (t *Tally) addSamples(samples []int64) {
	const n = 8 // most metrics of a large fight are about actions that it never sees, and those lie together
	i, sums := 0, t.recent[:len(samples)]
	for ; i < len(samples)-(n-1); i += n {
		x := (*[n]int64)(samples[i : i+n])
		if bits := uint64(x[0] | x[1] | x[2] | x[3] | x[4] | x[5] | x[6] | x[7]); bits >= smallSample {
			t.addAny(i, x[:])
		} else if bits != 0 {
			r := (*[n]recent)(sums[i : i+n])
			r[0].add(x[0])
			r[1].add(x[1])
			r[2].add(x[2])
			r[3].add(x[3])
			r[4].add(x[4])
			r[5].add(x[5])
			r[6].add(x[6])
			r[7].add(x[7])
		}
	}
	t.addAny(i, samples[i:])
}

func (r *recent) add(sample int64) { *r += recent(sample * (sample<<sumBits + 1)) }

// addAny takes samples of any size, from one metric on.
func (t *Tally) addAny(first int, samples []int64) {
	for i, sample := range samples {
		if uint64(sample) < smallSample {
			t.recent[first+i].add(sample)
			continue
		}
		sums := &t.totals[first+i]
		sums.sum.add(wide{uint64(sample >> 63), uint64(sample)})
		sums.squares.addProduct(sample, sample)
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
	sums.sum.add(wide{lo: uint64(t.recent[i]) % (1 << sumBits)})
	sums.squares.add(wide{lo: uint64(t.recent[i]) >> sumBits})
	return sums
}

// Matches reports whether two tallies have the same metrics, and so can merge.
func (t *Tally) Matches(other *Tally) bool {
	return slices.Equal(t.metrics, other.metrics) && slices.Equal(t.views, other.views)
}

// Merge adds the trials of a tally that matches.
func (t *Tally) Merge(other *Tally) {
	t.trials += other.trials
	for i := range t.totals {
		sums := other.total(i)
		t.totals[i].sum.add(sums.sum)
		t.totals[i].squares.add(sums.squares)
	}
	t.durations.merge(&other.durations)
	for i, theirs := range other.watched {
		w := &t.watched[i]
		if w.largest = max(w.largest, theirs.largest); w.spread != nil {
			w.spread.merge(theirs.spread)
		}
	}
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
