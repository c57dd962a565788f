package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A share is how much of an effect gets through, in halves.
type share uint8

const (
	nothing share = iota
	half
	whole
)

// An amount is dice and a flat part, and for damage the stages that follow.
type amount struct {
	dice   []dice.Term
	flat   number
	stages *number // reads valueSlot; nil if they change nothing

	place string
	kind  string
	parts []part // of flat
	steps []part // the running value after each stage
}

// rollAmount returns the dice and the flat part, floored at 0. A crit rolls each term
// that is added twice.
func (f *fight) rollAmount(a *amount, crit bool, extraDice int) int {
	total := f.Get(&a.flat)
	for _, term := range a.dice {
		if extraDice != 0 {
			term, extraDice = f.grown(term, extraDice), 0
		}
		if crit && f.crit == doubleDice && !term.Negative {
			if term.Keep|term.Drop == 0 {
				term.Count *= 2
			} else {
				total += f.rollTerm(term)
			}
		}
		if term.Count > 0 {
			total += f.rollTerm(term)
		}
	}
	return f.total(a, total)
}

// total floors a roll of a at 0, and refuses one that is past the limit.
func (f *fight) total(a *amount, rolled int) int {
	if rolled > expr.Limit {
		f.Fail(expr.PastLimit(a.place, float64(rolled)))
		return 0
	}
	return max(rolled, 0)
}

const maxExtraDice = 1000

var errTooManyDice = fmt.Errorf("d20.situations: damage_dice come to more than the limit of %d; cap the formula with min", maxExtraDice)

// critRule is model.Crit in a form that is quick to compare.
type critRule uint8

const (
	doubleDice critRule = iota
	doubleTotal
	noCritBonus
)

var critRules = map[model.Crit]critRule{model.DoubleTotal: doubleTotal, model.NoCritBonus: noCritBonus}

// grown returns term with a situation's extra dice, which all count.
func (f *fight) grown(term dice.Term, extraDice int) dice.Term {
	if extraDice > maxExtraDice {
		f.Fail(errTooManyDice)
		extraDice = 0
	}
	if term.Keep > 0 {
		if term.Keep += extraDice; term.Keep <= 0 {
			return dice.Term{}
		}
	}
	if term.Count += extraDice; term.Count <= term.Drop {
		return dice.Term{}
	}
	return term
}

// portion doubles a crit's total, where the rules say so, and then halves it if due.
func (f *fight) portion(total int, crit bool, s share) int {
	if crit && f.crit == doubleTotal {
		total *= 2
	}
	halve := int(s & half) // no branch, which would be mispredicted
	return (total + f.halfBias&halve) >> halve
}

func (f *fight) staged(a *amount, value int) int32 {
	if a.stages == nil {
		return int32(value)
	}
	f.Slots[valueSlot] = int32(value)
	return int32(f.Get(a.stages))
}
