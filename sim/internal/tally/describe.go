package tally

import (
	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/sim/result"
)

// maxBins is the most bars in a histogram.
const maxBins = 40

// A Weighted is a sample with its number of trials or its chance.
type Weighted struct {
	Sample int64
	Weight float64
}

// Describe returns the percentiles and histogram of durations in ascending order,
// of which scale make a round or a second. It returns nil for none.
func Describe(points []Weighted, scale int64) *result.Durations {
	if len(points) == 0 {
		return nil
	}
	figure := func(i int) float64 { return float64(points[i].Sample) / float64(scale) }
	return &result.Durations{
		Min:       figure(0),
		P5:        figure(percentile(points, 5)),
		P25:       figure(percentile(points, 25)),
		P50:       figure(percentile(points, 50)),
		P75:       figure(percentile(points, 75)),
		P95:       figure(percentile(points, 95)),
		Max:       figure(len(points) - 1),
		Histogram: histogram(points, scale),
	}
}

// Percentile returns the least of some ascending samples that at least so many percent do not exceed.
func Percentile(points []Weighted, percent float64) int64 {
	return points[percentile(points, percent)].Sample
}

// percentile returns the index of the first point at which the running weight
// reaches the given percentage of the whole.
func percentile(points []Weighted, percent float64) int {
	const noise = 1e-13 // in a sum of chances, so that one half is 50%
	wanted, running := weight(points)*percent*(1-noise), 0.0
	for i, p := range points {
		if running += p.Weight; running*100 >= wanted {
			return i
		}
	}
	return len(points) - 1
}

func weight(points []Weighted) (sum float64) {
	for _, p := range points {
		sum += p.Weight
	}
	return sum
}

func histogram(points []Weighted, scale int64) result.Histogram {
	first, last := points[0].Sample, points[len(points)-1].Sample
	width := binWidth(first, last, scale)
	shares := make([]float64, last/width-first/width+1)
	for _, p := range points {
		shares[p.Sample/width-first/width] += p.Weight
	}
	whole := weight(points)
	for i := range shares {
		shares[i] = jsonfile.Round(shares[i]/whole, 7)
	}
	return result.Histogram{
		Start:  float64(first/width*width) / float64(scale),
		Width:  float64(width) / float64(scale),
		Shares: shares,
	}
}

// binWidth returns the least of 1, 2, 5, 10, 20... times a tenth of a second, or a
// round, that covers first to last in maxBins.
func binWidth(first, last, scale int64) int64 {
	for unit := max(scale/10, 1); ; unit *= 10 {
		for _, step := range [...]int64{1, 2, 5} {
			if width := unit * step; last/width-first/width < maxBins {
				return width
			}
		}
	}
}
