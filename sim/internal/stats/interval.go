// Package stats turns samples into intervals, and shares error budgets out over looks.
//
// Throughout, alpha is the chance that a two-sided interval misses the true value.
// Quantiles are rounded before use, and the rest is arithmetic that IEEE 754 fixes,
// so every platform finds the same intervals and makes the same decisions.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/sim/result"
)

// Alpha is the error of the intervals in a result: they are 95% intervals.
const Alpha = 0.05

// A Sample summarises one figure over some trials.
type Sample struct {
	N        int64
	Mean     float64
	Variance float64 // of one trial, with divisor N-1; 0 if N is 1
	Kind     Kind
	Spread   *Spread // of a Percentile, which Mean then holds

	// The rest tells how large an event the trials may have missed.
	Largest   float64 // of a Difference: the most that it was in one trial, either way
	Yardstick float64 // from [Yardsticks]; it counts as 1 if it is less
	Certain   bool    // it is 0 on any dice, and not just on these
}

// A Kind says what values a trial can give.
type Kind uint8

// The kinds of sample.
const (
	Amount     Kind = iota // 0 or more
	Share                  // 0 or 1
	Difference             // any, such as one plan's value less another's on the same dice
	Percentile             // the sample is not of a mean
)

// ShareOf returns the sample in which hits of n trials gave 1.
func ShareOf(hits, n int64) Sample {
	s := Sample{N: n, Kind: Share}
	if n > 0 {
		s.Mean = float64(hits) / float64(n)
	}
	if n > 1 {
		s.Variance = s.Mean * float64(n-hits) / float64(n-1)
	}
	return s
}

// StandardError returns √(variance/n), the standard deviation of the mean.
func (s Sample) StandardError() float64 { return math.Sqrt(s.Variance / float64(max(s.N, 1))) }

// Interval is [Level.Interval] for one sample.
func (s Sample) Interval(alpha float64) result.Estimate { return NewLevel(alpha, s.N).Interval(s) }

// A Level holds the quantiles for one alpha and number of trials. Finding them can
// take 50 µs, so one Level serves all the metrics of a cell.
type Level struct{ z, t float64 }

// NewLevel returns the level for samples of n trials.
func NewLevel(alpha float64, n int64) Level {
	z := Z(alpha)
	return Level{z: z, t: studentT(alpha, z, float64(max(n-1, 1)))}
}

// Interval returns the sample's mean and interval, rounded as a result holds them.
//
// A share gets Wilson's (1927) score interval, which stays useful at 0 and 1:
//
//	(p + z²/2n ± z·√(p(1-p)/n + z²/4n²)) / (1 + z²/n)
//
// Others get Student's interval, which for a Difference is the paired one, as if z² more
// trials had each held an event of size j (see [Sample.jump]):
//
//	mean ± t·√((s² + z²j²/n) / n)
//
// If nothing was seen that is about Wilson's z²/n times j. The more is seen, the less j counts.
func (l Level) Interval(s Sample) result.Estimate {
	switch s.Kind {
	case Share:
		return l.wilson(s)
	case Percentile:
		return l.seenPercentile(s)
	default:
		return s.around(l.reach(s))
	}
}

func (l Level) reach(s Sample) float64 {
	n, unseen := float64(max(s.N, 1)), float64(l.z*s.jump())
	return float64(l.t * math.Sqrt((s.Variance+unseen*unseen/n)/n))
}

// fewHits is the count below which Wilson's lower bound is too high: at worst it misses one
// time in six. Half a hit less, the usual correction for continuity, mends that. The same
// goes for misses and the upper bound.
const fewHits = 40

func (l Level) wilson(s Sample) result.Estimate {
	n := float64(s.N)
	hits, pull := math.Round(s.Mean*n), l.z*l.z/n
	bound := func(hits, side float64) float64 {
		p := hits / n
		return (p + float64(pull/2) + float64(side*l.z*math.Sqrt(p*(1-p)/n+pull/(4*n)))) / (1 + pull)
	}
	correction := func(count float64) float64 {
		if count < min(fewHits, n) {
			return 0.5
		}
		return 0
	}
	e := result.Estimate{Value: s.Mean, High: 1}
	if hits > 0 {
		e.Low = bound(hits-correction(hits), -1)
	}
	if hits < n {
		e.High = bound(hits+correction(n-hits), 1)
	}
	return e.Rounded(result.MonteCarlo)
}

func (s Sample) around(halfWidth float64) result.Estimate {
	e := result.Estimate{Value: s.Mean, Low: s.Mean - halfWidth, High: s.Mean + halfWidth}
	if s.Kind != Difference {
		e.Low = max(e.Low, 0)
	}
	return e.Rounded(result.MonteCarlo)
}

// Z returns the number of standard deviations that a normal variable exceeds, in
// either direction, with chance alpha.
func Z(alpha float64) float64 { return portable(-distuv.UnitNormal.Quantile(alpha / 2)) }

// studentT is Z for Student's t. With many degrees of freedom it uses the expansion
// of Abramowitz and Stegun 26.7.5, which is far cheaper than inverting the distribution.
func studentT(alpha, z, freedom float64) float64 {
	if freedom < 1000 {
		return portable(-distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(alpha / 2))
	}
	z2 := float64(z * z)
	first := z * (z2 + 1) / 4
	second := z * (float64(5*z2*z2) + float64(16*z2) + 3) / 96
	return portable(z + first/freedom + second/(freedom*freedom))
}

// portable drops the digits of a special function in which platforms may differ.
func portable(x float64) float64 { return jsonfile.Round(x, 6) }
