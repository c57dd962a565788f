package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/balancelab/balancelab/sim/result"
)

// Strict returns an interval to base a verdict on. It is a little wider than
// [Level.Interval], which misses too often when alpha is tiny.
//
// A share of k in n gets the interval of Clopper and Pearson (1934), which never
// misses more often than alpha:
//
//	[Beta⁻¹(α/2; k, n-k+1), Beta⁻¹(1-α/2; k+1, n-k)]
//
// Others get Student's interval, widened by j·ln(2/α)/n: n trials may well hold none
// of an event that is expected ln(2/α) times, and j is its size (see [Sample.jump]).
func (s Sample) Strict(alpha float64) result.Estimate {
	switch s.Kind {
	case Share:
		return s.clopperPearson(alpha)
	case Percentile:
		return s.percentile(func(share Sample) result.Estimate { return share.clopperPearson(alpha) })
	default:
		unseen := s.jump() * portable(math.Log(2/alpha)) / float64(max(s.N, 1))
		return s.around(float64(NewLevel(alpha, s.N).t*s.StandardError()) + unseen)
	}
}

func (s Sample) clopperPearson(alpha float64) result.Estimate {
	n := float64(s.N)
	hits := math.Round(s.Mean * n)
	return result.Estimate{
		Value: s.Mean,
		Low:   min(leastShare(hits, n, alpha), s.Mean),
		High:  max(1-leastShare(n-hits, n, alpha), s.Mean),
	}.Rounded(result.MonteCarlo)
}

// leastShare returns the chance at which hits or more of n come up alpha/2 of the time.
func leastShare(hits, n, alpha float64) float64 {
	switch hits {
	case 0:
		return 0
	case n: // it is (α/2)^(1/n), which the search below can miss by far when alpha is tiny
		return 1 - portable(-math.Expm1(math.Log(alpha/2)/n))
	}
	least := mathext.InvRegIncBeta(hits, n-hits+1, alpha/2)
	if least > 0.5 {
		return 1 - portable(1-least) // the digits that matter are those of the gap
	}
	return portable(least)
}

// Apart reports whether two figures differ by more than noise: whether the interval
// of their difference, put together from their own as in Newcombe (1998), leaves out
// 0. It treats them as independent, which errs towards "no" for figures that were
// played on the same dice.
func Apart(a, b result.Estimate) bool {
	if a.Value > b.Value {
		a, b = b, a
	}
	up, down := a.High-a.Value, b.Value-b.Low
	return b.Value-a.Value > math.Sqrt(float64(up*up)+float64(down*down))
}
