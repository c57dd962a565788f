package tally

import (
	"math"
	"math/big"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// A Paired is the totals of two plans that played the same trials. Their metrics are
// matched by name; one that a plan lacks is 0 there.
//
// It sums the products of matched samples rather than their differences, which keeps
// to integers even when the two scales differ.
type Paired struct {
	Base, Changed *Tally
	// Alike is for the caller to set, if the plans are known to agree on any dice. Only
	// then is a difference exactly 0, with no allowance for events that were not seen.
	Alike bool

	figures  []pairedFigure // Base's in order, then those that only Changed has
	pairs    []pair         // those that the figures need, each once
	products []wide         // for each pair
	largest  []float64      // likewise: the greatest difference in a trial, times both scales
}

// A pairedFigure is a metric or a view of either tally.
type pairedFigure struct {
	name       string
	pair       int
	percentile bool
}

// A pair is a metric's index in each tally, or -1, and its scale there, or 1.
type pair struct {
	base, changed           int
	baseScale, changedScale float64
}

// Pair returns the tally of the differences between two empty tallies.
func Pair(base, changed *Tally) *Paired {
	p := &Paired{Base: base, Changed: changed}
	var pairs []pair // by figure
	byName := make(map[string]int, base.figures())
	for side, t := range [...]*Tally{base, changed} {
		for i := range t.figures() {
			v := t.figure(i)
			at, known := byName[v.Name]
			if !known {
				at, byName[v.Name] = len(pairs), len(pairs)
				pairs, p.figures = append(pairs, pair{-1, -1, 1, 1}), append(p.figures, pairedFigure{name: v.Name, percentile: v.Percent != 0})
			}
			if scale := float64(t.metrics[v.Of].Scale); side == 0 {
				pairs[at].base, pairs[at].baseScale = v.Of, scale
			} else {
				pairs[at].changed, pairs[at].changedScale = v.Of, scale
			}
		}
	}
	places := make(map[[2]int]int, len(pairs))
	for i, needed := range pairs {
		key := [2]int{needed.base, needed.changed}
		if _, known := places[key]; !known {
			places[key], p.pairs = len(p.pairs), append(p.pairs, needed)
		}
		p.figures[i].pair = places[key]
	}
	p.products, p.largest = make([]wide, len(p.pairs)), make([]float64, len(p.pairs))
	return p
}

// Add counts one trial of each plan.
func (p *Paired) Add(trial int64, base, changed []int64) {
	p.Base.Add(trial, base)
	p.Changed.Add(trial, changed)
	products, largest := p.products[:len(p.pairs)], p.largest[:len(p.pairs)]
	for i, at := range p.pairs {
		var x, y int64
		if at.base >= 0 {
			x = base[at.base]
		}
		if at.changed >= 0 {
			y = changed[at.changed]
		}
		products[i].addProduct(x, y)
		if gap := math.Abs(float64(float64(y)*at.baseScale) - float64(float64(x)*at.changedScale)); gap > largest[i] {
			largest[i] = gap
		}
	}
}

// Matches reports whether two tallies have the same metrics, and so can merge.
func (p *Paired) Matches(other *Paired) bool {
	return p.Base.Matches(other.Base) && p.Changed.Matches(other.Changed)
}

// Merge adds the trials of a tally that matches.
func (p *Paired) Merge(other *Paired) {
	p.Base.Merge(other.Base)
	p.Changed.Merge(other.Changed)
	for i, sum := range other.products {
		p.products[i].add(sum)
		p.largest[i] = max(p.largest[i], other.largest[i])
	}
}

// Trials returns the number of trials counted.
func (p *Paired) Trials() int64 { return p.Base.trials }

// Agreed reports whether every trial gave the same figures in both plans.
func (p *Paired) Agreed() bool { return slices.Max(p.largest) == 0 }

// Sample summarises changed minus base for the named metric, which is no percentile.
func (p *Paired) Sample(name string) stats.Sample {
	for _, f := range p.figures {
		if f.name == name {
			return p.sample(f, yardsticksOf(p.Base, p.Changed))
		}
	}
	return stats.Sample{N: p.Trials(), Kind: stats.Difference, Certain: true}
}

// Metrics returns changed minus base for every metric of either plan, with a paired
// interval that misses with chance alpha.
func (p *Paired) Metrics(alpha float64) result.Metrics {
	level, yardsticks := stats.NewLevel(alpha, p.Trials()), yardsticksOf(p.Base, p.Changed)
	metrics := make(result.Metrics, len(p.figures))
	for i, f := range p.figures {
		switch metrics[i].Name = f.name; {
		case !f.percentile:
			metrics[i].Estimate = level.Interval(p.sample(f, yardsticks))
		case !p.Alike: // a trial has no percentile to subtract, so pairing does not narrow this one
			metrics[i].Estimate = stats.Minus(p.Changed.Sample(f.name).Interval(alpha/2), p.Base.Sample(f.name).Interval(alpha/2))
		}
	}
	return metrics
}

// sample brings samples x and y, of scales a and b, to the scale a·b. Then the
// difference is d = a·y - b·x, and Σd² = a²Σy² + b²Σx² - 2ab·Σxy.
func (p *Paired) sample(f pairedFigure, yardsticks *stats.Yardsticks) stats.Sample {
	x, xSigned, a := p.Base.scaled(p.pairs[f.pair].base)
	y, ySigned, b := p.Changed.scaled(p.pairs[f.pair].changed)
	sum := product(a, y.sum.bigIf(ySigned))
	sum.Sub(sum, product(b, x.sum.bigIf(xSigned)))
	scale := product(a, b)
	cross := product(scale, p.products[f.pair].bigIf(xSigned || ySigned))
	squares := product(product(a, a), y.squares.big())
	squares.Add(squares, product(product(b, b), x.squares.big()))
	squares.Sub(squares, cross.Lsh(cross, 1))
	mean, variance := moments(p.Trials(), sum, squares, toFloat(scale))
	return stats.Sample{
		N: p.Trials(), Mean: mean, Variance: variance, Kind: stats.Difference,
		Largest: p.largest[f.pair] / toFloat(scale), Yardstick: yardsticks.For(f.name), Certain: p.Alike,
	}
}

// scaled returns a metric's totals and scale. The index -1 is a metric that is always 0.
func (t *Tally) scaled(i int) (_ total, signed bool, scale *big.Int) {
	if i < 0 {
		return total{}, false, big.NewInt(1)
	}
	return t.total(i), t.metrics[i].Signed, big.NewInt(t.metrics[i].Scale)
}
