package stats

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/balancelab/balancelab/sim/result"
)

// Unbounded is the end of a strict interval that the trials were too few to close. No band reaches past it.
const Unbounded = 1e15

// A Spread is the values that a figure took, and the percentile that is wanted of them.
type Spread struct {
	Percent float64
	Signed  bool
	Points  []Point // ascending
}

// A Point is a value and how many trials gave it.
type Point struct {
	Value  float64
	Trials int64
}

// Sample returns the percentile: the least value that at least that share of trials do not exceed.
func (s *Spread) Sample() Sample {
	below := s.running()
	sample := Sample{Kind: Percentile, Spread: s}
	if len(below) > 0 {
		sample.N = below[len(below)-1]
		wanted := int64(math.Round(s.Percent*1000)) * sample.N // whole numbers, so that 95% of 20 is 19
		sample.Mean = s.Points[sort.Search(len(below), func(i int) bool { return below[i]*100_000 >= wanted })].Value
	}
	return sample
}

// running returns, for each point, the trials that do not exceed it.
func (s *Spread) running() []int64 {
	counts, sum := make([]int64, len(s.Points)), int64(0)
	for i, p := range s.Points {
		sum += p.Trials
		counts[i] = sum
	}
	return counts
}

// percentile turns the interval of a share inside out. The percentile is at most a value if the
// share of trials that do not exceed that value is surely large enough, and above it if the share
// is surely too small. This assumes nothing about the distribution.
func (s Sample) percentile(ofShare func(Sample) result.Estimate) result.Estimate {
	points, below, share := s.Spread.Points, s.Spread.running(), s.Spread.Percent/100
	e := result.Estimate{Value: s.Mean, High: Unbounded}
	if s.Spread.Signed {
		e.Low = -Unbounded
	}
	if len(points) == 0 {
		return e
	}
	if ofShare(ShareOf(0, s.N)).High < share {
		e.Low = points[sort.Search(len(below)-1, func(i int) bool { return ofShare(ShareOf(below[i], s.N)).High >= share })].Value
	}
	if i := sort.Search(len(below), func(i int) bool { return ofShare(ShareOf(below[i], s.N)).Low >= share }); i < len(points) {
		e.High = points[i].Value
	}
	return e.Rounded(result.MonteCarlo)
}

// seenPercentile is percentile within the values that were seen, so that it can be shown and charted.
func (l Level) seenPercentile(s Sample) result.Estimate {
	e := s.percentile(l.wilson)
	if points := s.Spread.Points; len(points) > 0 {
		if e.High = min(e.High, points[len(points)-1].Value); s.Spread.Signed {
			e.Low = max(e.Low, points[0].Value)
		}
	}
	return e.Rounded(result.MonteCarlo)
}

// Bounds reports whether the trials were enough to close both ends of a percentile's interval.
func (l Level) Bounds(s Sample) bool {
	e := s.percentile(l.wilson)
	return -Unbounded < e.Low && e.High < Unbounded
}

func poolSpreads(samples []Sample) Sample {
	all := *samples[0].Spread
	all.Points = nil
	for _, s := range samples {
		all.Points = append(all.Points, s.Spread.Points...)
	}
	slices.SortFunc(all.Points, func(a, b Point) int { return cmp.Compare(a.Value, b.Value) })
	return all.Sample()
}

// Minus bounds a − b. It misses only if one of their intervals does, however the two are related.
func Minus(a, b result.Estimate) result.Estimate {
	return result.Estimate{Value: a.Value - b.Value, Low: a.Low - b.High, High: a.High - b.Low}.Rounded(result.Exact)
}
