package calculator

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
)

// Limits on an exact distribution, beside those of [dice.DistributionOf].
const (
	maxNumber = 1_000_000     // added to dice, which keeps a sum of them within an int32
	maxTotals = 1_000_000     // from the least total to the greatest
	maxSteps  = 2_000_000_000 // as dice counts them
	partSteps = 10            // the weight of a step for dice inside a formula, lest long work end in a refusal
	pairSteps = 200           // the cost of meeting one value with another, by way of a map
)

var (
	errTotals = fmt.Errorf("the dice have more totals than the limit of %d for an exact distribution; use fewer or smaller dice", maxTotals)
	errSteps  = fmt.Errorf("the dice take more steps than the limit of %d for an exact distribution; use fewer or smaller dice", int64(maxSteps))
)

// An outcome is a value that a formula can have. One too rare for a float64 has the chance 0.
type outcome struct{ value, chance float64 }

// A tally adds up the chances of values.
type tally map[float64]float64

func (t tally) add(outcomes []outcome, weight float64) {
	for _, o := range outcomes {
		t[o.value] += float64(o.chance * weight)
	}
}

// outcomes are in order, so that sums over them have the same bits in every run.
func (t tally) outcomes() []outcome {
	var outcomes []outcome
	for _, value := range slices.Sorted(maps.Keys(t)) {
		outcomes = append(outcomes, outcome{value, t[value]})
	}
	return outcomes
}

// odds works out the outcomes of formulas. No roll is read twice, so the
// arguments of a step are independent.
type odds struct {
	lookup func(name string) float64
	root   *formula.Node
	steps  float64
}

func (o *odds) spend(steps float64) error {
	if o.steps += steps; o.steps > maxSteps {
		return errSteps
	}
	return nil
}

// distribution returns the chances of a formula whose values are whole.
func (o *odds) distribution(n *formula.Node) (dice.Distribution, error) {
	o.root = n
	outcomes, err := o.of(n)
	if err != nil {
		return dice.Distribution{}, err
	}
	lo, hi := outcomes[0].value, outcomes[len(outcomes)-1].value
	switch {
	case !n.Rolls() && math.Abs(lo) > maxNumber:
		return dice.Distribution{}, errNumber(lo)
	case hi-lo >= maxTotals:
		return dice.Distribution{}, errTotals
	case max(hi, -lo) > math.MaxInt32:
		return dice.Distribution{}, fmt.Errorf("the total can pass the limit of %d; use smaller numbers", math.MaxInt32)
	}
	d := dice.Distribution{Min: int(lo), P: make([]float64, int(hi-lo)+1)}
	for _, each := range outcomes {
		d.P[int(each.value-lo)] += each.chance
	}
	return d, nil
}

func errNumber(value float64) error {
	return fmt.Errorf("%g is past the limit of %d for a number in dice", value, maxNumber)
}

func (o *odds) of(n *formula.Node) ([]outcome, error) {
	if !n.Rolls() {
		value, err := n.Eval(formula.Decimal, o.lookup)
		return []outcome{{value, 1}}, err
	}
	switch n.Op {
	case formula.Add, formula.Subtract, formula.Negate:
		return o.ofSum(n)
	case formula.If:
		return o.ofChoice(n)
	default:
	}
	args := [3][]outcome{{{0, 1}}, {{0, 1}}, {{0, 1}}}
	for i, arg := range n.Args {
		var err error
		if args[i], err = o.of(arg); err != nil {
			return nil, err
		}
	}
	if n.Op == formula.Roll {
		return o.ofRoll(n, args[0], args[1])
	}
	return o.apply(n.Op, args[0], args[1], args[2])
}

// apply takes a step with every combination of its arguments.
func (o *odds) apply(op formula.Op, as, bs, cs []outcome) ([]outcome, error) {
	if err := o.spend(pairSteps * float64(len(as)) * float64(len(bs)) * float64(len(cs))); err != nil {
		return nil, err
	}
	results := tally{}
	for _, a := range as {
		for _, b := range bs {
			for _, c := range cs {
				value, err := formula.Decimal.Apply(op, a.value, b.value, c.value)
				switch {
				case err != nil:
					return nil, err
				case !formula.Finite(value):
					return nil, formula.ErrNotFinite
				case len(results) > maxTotals:
					return nil, errTotals
				}
				results[value] += float64(a.chance * b.chance * c.chance)
			}
		}
	}
	return results.outcomes(), nil
}

func (o *odds) ofChoice(n *formula.Node) ([]outcome, error) {
	tests, err := o.of(n.Args[0])
	if err != nil {
		return nil, err
	}
	chances := map[bool]float64{}
	for _, test := range tests {
		chances[formula.Decimal.Holds(test.value)] += test.chance
	}
	results := tally{}
	for i, holds := range []bool{true, false} {
		if chance, possible := chances[holds]; possible {
			branch, err := o.of(n.Args[1+i])
			if err != nil {
				return nil, err
			}
			results.add(branch, chance)
		}
	}
	return results.outcomes(), nil
}

func (o *odds) ofRoll(n *formula.Node, counts, sides []outcome) ([]outcome, error) {
	var terms []dice.Term
	var chances []float64
	for _, count := range counts {
		for _, side := range sides {
			term, err := formula.Sized(n.Term, count.value, side.value)
			if err != nil {
				return nil, err
			}
			// dice limits the work of one term, but not that of many.
			if lo, hi := term.Bounds(); len(counts)*len(sides) > 1 {
				totals := float64(hi - lo + 1)
				if err := o.spend((totals + pairSteps) * (totals + float64(term.Count*term.Sides))); err != nil {
					return nil, err
				}
			}
			terms, chances = append(terms, term), append(chances, count.chance*side.chance)
		}
	}
	results := tally{}
	for i := range terms {
		outcomes, err := o.ofTerms(n, terms[i:i+1])
		if err != nil {
			return nil, err
		}
		results.add(outcomes, chances[i])
	}
	return results.outcomes(), nil
}

// ofSum leaves the dice of a sum to [dice.DistributionOf], which adds them up
// far faster than pairing values would, and then adds the other terms.
func (o *odds) ofSum(n *formula.Node) ([]outcome, error) {
	var s sum
	s.add(n, false)
	outcomes, err := o.ofTerms(n, s.dice)
	if err != nil {
		return nil, err
	}
	flat := 0.0
	for _, other := range s.others {
		added, err := o.of(other.Node)
		switch {
		case err != nil:
			return nil, err
		case other.Rolls():
			if outcomes, err = o.apply(other.op, outcomes, added, []outcome{{0, 1}}); err != nil {
				return nil, err
			}
		case math.Abs(added[0].value) > maxNumber:
			return nil, errNumber(added[0].value)
		default:
			flat, _ = formula.Decimal.Apply(other.op, flat, added[0].value, 0) // a sum cannot fail
		}
	}
	for i := range outcomes {
		outcomes[i].value += flat
	}
	return outcomes, nil
}

// A sum is the terms of a formula: dice of a fixed count and sides, and the others.
type sum struct {
	dice   []dice.Term
	others []addend
}

type addend struct {
	*formula.Node
	op formula.Op // Add or Subtract
}

func (s *sum) add(n *formula.Node, negative bool) {
	switch {
	case n.Op == formula.Negate:
		s.add(n.Args[0], !negative)
	case n.Op == formula.Add, n.Op == formula.Subtract:
		s.add(n.Args[0], negative)
		s.add(n.Args[1], negative != (n.Op == formula.Subtract))
	case n.Op == formula.Roll && n.Args[0].Op == formula.Number && n.Args[1].Op == formula.Number:
		term := n.Term
		term.Negative = negative
		s.dice = append(s.dice, term)
	case negative:
		s.others = append(s.others, addend{n, formula.Subtract})
	default:
		s.others = append(s.others, addend{n, formula.Add})
	}
}

// ofTerms returns the possible totals of the dice that n adds up.
func (o *odds) ofTerms(n *formula.Node, terms []dice.Term) ([]outcome, error) {
	if n != o.root {
		count, totals := 0.0, 1.0
		for _, t := range terms {
			lo, hi := t.Bounds()
			count, totals = count+float64(t.Count), totals+float64(hi-lo)
		}
		if err := o.spend(partSteps * count * totals); err != nil {
			return nil, err
		}
	}
	d, err := dice.DistributionOf(terms, 0)
	var outcomes []outcome
	for i, chance := range d.P {
		if chance > 0 || i == 0 || i == len(d.P)-1 {
			outcomes = append(outcomes, outcome{float64(d.Min + i), chance})
		}
	}
	return outcomes, err
}
