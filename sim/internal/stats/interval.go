// Package stats turns samples into intervals, and shares error budgets out over looks.
//
// Throughout, alpha is the chance that a two-sided interval misses the true value.
// Quantiles are rounded before use, and the rest is arithmetic that IEEE 754 fixes,
// so every platform finds the same intervals and makes the same decisions.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/balancelab/balancelab/sim/internal/jsonfile"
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
}

// A Kind says what values a trial can give.
type Kind uint8

// The kinds of sample.
const (
	Amount     Kind = iota // 0 or more
	Share                  // 0 or 1
	Difference             // any: one plan's value less another's, on the same dice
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
// Others get Student's mean ± t·s/√n, which for a Difference is the paired interval.
// It relies on the central limit theorem, and has no width if every trial agreed.
func (l Level) Interval(s Sample) result.Estimate {
	if s.Kind == Share {
		return l.wilson(s)
	}
	return s.around(float64(l.t * s.StandardError()))
}

func (l Level) wilson(s Sample) result.Estimate {
	if s.N == 0 {
		return result.Estimate{High: 1}
	}
	n, p := float64(s.N), s.Mean
	pull := l.z * l.z / n
	centre := p + float64(pull/2)
	spread := float64(l.z * math.Sqrt(p*(1-p)/n+pull/(4*n)))
	e := result.Estimate{Value: p, Low: (centre - spread) / (1 + pull), High: min((centre+spread)/(1+pull), 1)}
	if p == 0 {
		e.Low = 0 // not the residue of the subtraction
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

// Recover returns the sample of n trials behind one of this level's intervals, to
// the digits that the interval kept.
func (l Level) Recover(e result.Estimate, n int64, kind Kind) Sample {
	if kind == Share {
		return ShareOf(int64(math.Round(e.Value*float64(n))), n)
	}
	standardError := (e.High - e.Value) / l.t
	return Sample{N: n, Mean: e.Value, Variance: standardError * standardError * float64(n), Kind: kind}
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
