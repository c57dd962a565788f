package stats

import "math"

// Pool joins independent samples of one kind. Those of different cells must be of as many
// trials, so that the mean is the average over the cells. Shares are counted as one binomial,
// which overstates their variance when their chances differ; others keep the variance
// within each sample.
func Pool(samples []Sample) Sample {
	if len(samples) == 0 {
		return Sample{}
	}
	if samples[0].Kind == Percentile {
		return poolSpreads(samples)
	}
	all := Sample{Kind: samples[0].Kind, Certain: true}
	var sum, spread float64
	for _, s := range samples {
		all.N += s.N
		all.Largest, all.Yardstick, all.Certain = max(all.Largest, s.Largest), max(all.Yardstick, s.Yardstick), all.Certain && s.Certain
		sum += float64(s.Mean * float64(s.N))
		spread += float64(s.Variance * float64(s.N))
	}
	if all.Kind == Share {
		return ShareOf(int64(math.Round(sum)), all.N)
	}
	all.Mean, all.Variance = sum/float64(all.N), spread/float64(all.N)
	return all
}
