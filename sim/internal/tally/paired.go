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

	pairs    []pair    // Base's metrics in order, then those that only Changed has
	products []wide    // for each pair
	largest  []float64 // likewise: the greatest difference in a trial, times both scales
}

// A pair is a metric's index in each tally, or -1, and its scale there, or 1.
type pair struct {
	base, changed           int
	baseScale, changedScale float64
}

// NewPaired returns an empty tally of differences.
func NewPaired(base, changed []Metric) *Paired { return pairUp(New(base), New(changed)) }

func pairUp(base, changed *Tally) *Paired {
	p := &Paired{Base: base, Changed: changed}
	inBase := make(map[string]int, len(base.metrics))
	for i, m := range base.metrics {
		inBase[m.Name] = i
		p.pairs = append(p.pairs, pair{i, -1, float64(m.Scale), 1})
	}
	for i, m := range changed.metrics {
		if at, ok := inBase[m.Name]; ok {
			p.pairs[at].changed, p.pairs[at].changedScale = i, float64(m.Scale)
		} else {
			p.pairs = append(p.pairs, pair{-1, i, 1, float64(m.Scale)})
		}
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
		products[i].addProduct(uint64(x), uint64(y))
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

// Sample summarises changed minus base for the named metric.
func (p *Paired) Sample(name string) stats.Sample {
	for i := range p.pairs {
		if p.name(i) == name {
			return p.sample(i, yardsticksOf(p.Base, p.Changed))
		}
	}
	return stats.Sample{N: p.Trials(), Kind: stats.Difference, Certain: true}
}

// Metrics returns changed minus base for every metric of either plan, with a paired
// interval that misses with chance alpha.
func (p *Paired) Metrics(alpha float64) result.Metrics {
	level, yardsticks := stats.NewLevel(alpha, p.Trials()), yardsticksOf(p.Base, p.Changed)
	metrics := make(result.Metrics, len(p.pairs))
	for i := range p.pairs {
		metrics[i] = result.Metric{Name: p.name(i), Estimate: level.Interval(p.sample(i, yardsticks))}
	}
	return metrics
}

func (p *Paired) name(i int) string {
	if at := p.pairs[i]; at.base < 0 {
		return p.Changed.metrics[at.changed].Name
	}
	return p.Base.metrics[i].Name
}

// sample brings samples x and y, of scales a and b, to the scale a·b. Then the
// difference is d = a·y - b·x, and Σd² = a²Σy² + b²Σx² - 2ab·Σxy.
func (p *Paired) sample(i int, yardsticks *stats.Yardsticks) stats.Sample {
	x, a := p.Base.scaled(p.pairs[i].base)
	y, b := p.Changed.scaled(p.pairs[i].changed)
	sum := product(a, y.sum.big())
	sum.Sub(sum, product(b, x.sum.big()))
	scale := product(a, b)
	cross := product(scale, p.products[i].big())
	squares := product(product(a, a), y.squares.big())
	squares.Add(squares, product(product(b, b), x.squares.big()))
	squares.Sub(squares, cross.Lsh(cross, 1))
	mean, variance := moments(p.Trials(), sum, squares, toFloat(scale))
	return stats.Sample{
		N: p.Trials(), Mean: mean, Variance: variance, Kind: stats.Difference,
		Largest: p.largest[i] / toFloat(scale), Yardstick: yardsticks.For(p.name(i)), Certain: p.Alike,
	}
}

// scaled returns a metric's totals and scale. The index -1 is a metric that is always 0.
func (t *Tally) scaled(i int) (total, *big.Int) {
	if i < 0 {
		return total{}, big.NewInt(1)
	}
	return t.total(i), big.NewInt(t.metrics[i].Scale)
}
