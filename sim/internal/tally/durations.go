package tally

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/sim/result"
)

// durations counts trials by their duration's first four digits. That is exact for
// rounds and within 0.1% for any time, in at most 9,000 bins for each power of ten.
type durations struct {
	bins    map[int64]*bin
	longest example
}

type bin struct {
	Count    int64
	Shortest example // stands for the whole bin
}

// An example is a trial and its duration. Of equal examples the lowest trial is kept,
// so the order of merging does not matter.
type example struct {
	Duration int64 `json:"duration"`
	Trial    int64 `json:"trial"`
}

func newDurations() durations {
	return durations{bins: map[int64]*bin{}, longest: example{Trial: noTrial}}
}

func (d *durations) add(trial, duration int64) {
	e := example{duration, trial}
	d.addBin(bin{1, e})
	d.addLongest(e)
}

func (d *durations) addBin(b bin) {
	key := leadingDigits(b.Shortest.Duration)
	known := d.bins[key]
	if known == nil {
		known = &bin{Shortest: b.Shortest}
		d.bins[key] = known
	}
	known.Count += b.Count
	if e, old := b.Shortest, known.Shortest; e.Duration < old.Duration || e.Duration == old.Duration && e.Trial < old.Trial {
		known.Shortest = e
	}
}

func (d *durations) addLongest(e example) {
	if old := d.longest; e.Duration > old.Duration || e.Duration == old.Duration && e.Trial < old.Trial {
		d.longest = e
	}
}

func leadingDigits(n int64) int64 {
	unit := int64(1)
	for ; n >= 10_000; n /= 10 {
		unit *= 10
	}
	return n * unit
}

func (d *durations) merge(other *durations) {
	for _, b := range other.bins {
		d.addBin(*b)
	}
	d.addLongest(other.longest)
}

func (d *durations) sorted() []bin {
	bins := make([]bin, 0, len(d.bins))
	for _, b := range d.bins {
		bins = append(bins, *b)
	}
	slices.SortFunc(bins, func(a, b bin) int { return cmp.Compare(a.Shortest.Duration, b.Shortest.Duration) })
	return bins
}

func weigh(bins []bin) []Weighted {
	points := make([]Weighted, len(bins))
	for i, b := range bins {
		points[i] = Weighted{Duration: b.Shortest.Duration, Weight: float64(b.Count)}
	}
	return points
}

// Durations describes how long the trials took. It is nil if there were none.
func (t *Tally) Durations() *result.Durations {
	scale := t.metrics[duration].Scale
	d := Describe(weigh(t.durations.sorted()), scale)
	if d != nil {
		d.Max = float64(t.durations.longest.Duration) / float64(scale)
	}
	return d
}

// Notable returns the shortest, a median and the longest trial, and the first that
// was won by the side that wins less often, if there is one.
func (t *Tally) Notable() []result.Notable {
	bins := t.durations.sorted()
	if len(bins) == 0 {
		return nil
	}
	notable := func(kind result.NotableKind, e example) result.Notable {
		return result.Notable{Kind: kind, Trial: e.Trial, Duration: float64(e.Duration) / float64(t.metrics[duration].Scale)}
	}
	trials := []result.Notable{
		notable(result.Shortest, bins[0].Shortest),
		notable(result.Median, bins[percentile(weigh(bins), 50)].Shortest),
		notable(result.Longest, t.durations.longest),
	}
	switch a, b := t.Wins(); {
	case 0 < a && a < b:
		trials = append(trials, notable(result.Upset, t.firstWins[winA]))
	case 0 < b && b < a:
		trials = append(trials, notable(result.Upset, t.firstWins[winB]))
	}
	return trials
}
