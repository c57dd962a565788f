package rate

import (
	"maps"
	"math"
	"slices"
)

// rankCorrelation returns Spearman's, over the ids of printed. Ranks are whole numbers, so every platform agrees.
func rankCorrelation(printed, played map[string]float64) *float64 {
	const fewest = 5
	ids := slices.Collect(maps.Keys(printed))
	xs, ys := centredRanks(ids, printed), centredRanks(ids, played)
	var xy, xx, yy int64
	for i, x := range xs {
		xy, xx, yy = xy+x*ys[i], xx+x*x, yy+ys[i]*ys[i]
	}
	if len(ids) < fewest || xx == 0 || yy == 0 {
		return nil
	}
	return new(rounded(float64(xy) / math.Sqrt(float64(xx)*float64(yy))))
}

// centredRanks gives each id the number of those below it, less that of those above.
func centredRanks(ids []string, values map[string]float64) []int64 {
	sorted, ranks := make([]float64, len(ids)), make([]int64, len(ids))
	for i, id := range ids {
		sorted[i] = values[id]
	}
	slices.Sort(sorted)
	for i, id := range ids {
		below, _ := slices.BinarySearch(sorted, values[id])
		notAbove, _ := slices.BinarySearch(sorted, math.Nextafter(values[id], math.Inf(1)))
		ranks[i] = int64(below - (len(ids) - notAbove))
	}
	return ranks
}
