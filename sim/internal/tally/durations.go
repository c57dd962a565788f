package tally

import "github.com/balancelab/balancelab/sim/result"

func weigh(bins []bin) []Weighted {
	points := make([]Weighted, len(bins))
	for i, b := range bins {
		points[i] = Weighted{Sample: b.Least.Sample, Weight: float64(b.Count)}
	}
	return points
}

// Durations describes how long the trials took. It is nil if there were none.
func (t *Tally) Durations() *result.Durations {
	scale := t.metrics[duration].Scale
	d := Describe(weigh(t.durations.sorted()), scale)
	if d != nil {
		d.Max = float64(t.durations.greatest.Sample) / float64(scale)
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
		return result.Notable{Kind: kind, Trial: e.Trial, Duration: float64(e.Sample) / float64(t.metrics[duration].Scale)}
	}
	trials := []result.Notable{
		notable(result.Shortest, bins[0].Least),
		notable(result.Median, bins[percentile(weigh(bins), 50)].Least),
		notable(result.Longest, t.durations.greatest),
	}
	switch a, b := t.Wins(); {
	case 0 < a && a < b:
		trials = append(trials, notable(result.Upset, t.firstWins[winA]))
	case 0 < b && b < a:
		trials = append(trials, notable(result.Upset, t.firstWins[winB]))
	}
	return trials
}
