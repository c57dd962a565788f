package engine

import (
	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// An expressAim is the common action: one target, and like dice for either damage or
// healing. What it does not count or spend points at a spare place.
type expressAim struct {
	*option
	needs          expr.Bound
	casts, resists bool
	paysPlainly    bool // its cost is at most one integer, other than health
	direct         bool // it heals nobody and no trigger answers it, so it can skip land
	irregular      bool // its amount is more than dice and a constant, or may be taken back
	own            *effects

	grades             [4]expressGrade // by resist outcome
	count, sides, flat int
	critDice           int // how many more a crit rolls
	amount             *amount

	cost, cooldown           int32
	pool, ready, uses, life  *int32
	used, dealt, damageTaken *int64
}

// An expressGrade is what one outcome of the resist lets through.
type expressGrade struct {
	count        *int64
	effects      *effects // nil if none get through
	share        share    // of the amount
	bias, halves uint8    // the share as a sum and a shift
}

// expressPerform is perform.
func (f *fight) expressPerform(b *expressBody, a *expressAim) {
	reading := a.needs.Peek()
	if !reading.Complete() {
		if reading = f.Finish(&a.needs, reading); !reading.Complete() {
			f.targets = append(f.targets[:0], a.option)
			f.perform(b.body, a.aim.move)
			return
		}
	}
	needs, stream := checkWord(reading.Value()), *b.dice
	*b.dice = stream.Skip(actionGap)

	count, crit := a.count, false
	if a.casts {
		natural := stream.Peek(d20Sides)
		if advantage := needs.lane(castAdvantage); advantage != 0 {
			natural = keep(natural, stream.Skip(1).Peek(d20Sides), advantage)
		}
		if need := needs.lane(castNeed); natural < need || natural == 1 || natural == d20Sides {
			outcome := d20.Cast{Need: need}.Judge(natural)
			f.tally[a.aim.move.counters.casts[outcome]]++
			if outcome != d20.Crit {
				f.amounts = stream.Skip(2 * purposeGap)
				f.expressMiscast(b, a, outcome)
				return
			}
			count, crit = count+a.critDice, true
		}
	}
	outcome := d20.Full
	if a.resists {
		natural := stream.Skip(purposeGap).Peek(d20Sides)
		if advantage := needs.lane(resistAdvantage) - int(bit(crit)); advantage != 0 {
			natural = keep(natural, stream.Skip(purposeGap+1).Peek(d20Sides), advantage)
		}
		outcome = d20.Resist{Need: needs.lane(resistNeed), Margin: f.margin}.Judge(natural)
	}
	grade := &a.grades[outcome%4]
	*grade.count++

	value := int32(-1)
	if grade.share != nothing {
		rolled := a.flat
		for amounts := stream.Skip(2 * purposeGap); count > 0; count-- {
			rolled += amounts.Peek(a.sides)
			amounts = amounts.Skip(1)
		}
		value = (int32(max(rolled, 0)) + int32(grade.bias)) >> (grade.halves % 2)
		if a.irregular {
			if rolled = max(rolled+f.Get(&a.amount.flat), 0); rolled == 0 && a.aim.move.freeZero {
				f.takeBack(a.aim.move)
				return
			}
			value = f.staged(a.amount, f.portion(rolled, crit, grade.share))
		}
	}

	if a.paysPlainly {
		a.pay(f.now)
	} else {
		f.pay(b.body, a.aim.move)
	}
	if crit {
		f.raiseBlow(b.triggers.crit, a.aim, 0)
	}
	switch taken := max(value, 0); {
	case a.direct && taken < *a.life:
		*a.life -= taken
		*a.dealt += int64(taken)
		*a.damageTaken += int64(taken)
		if grade.effects != nil {
			f.affect(b.body, a.target, grade.effects, effectShare[outcome])
		}
	case a.aim.healing == nil:
		f.land(a.aim, hit{grade: outcome, damage: value, healing: -1}, byAction)
	default:
		f.land(a.aim, hit{grade: outcome, damage: -1, healing: value}, byAction)
	}
	if a.own != nil {
		f.affect(b.body, b.body, a.own, whole)
	}
	if len(f.events) > 0 {
		f.runTriggers()
	}
}

func (f *fight) expressMiscast(b *expressBody, a *expressAim, cast d20.CastOutcome) {
	if cast == d20.Fizzle && a.paysPlainly {
		a.pay(f.now)
		return
	}
	f.miscast(b.body, a.aim.move, cast)
	if len(f.events) > 0 {
		f.runTriggers()
	}
}

func (a *expressAim) pay(now moment) {
	*a.used++
	*a.uses++
	*a.ready = now + a.cooldown
	*a.pool -= min(a.cost, max(*a.pool, 0))
}

const d20Sides = 20

// keep returns the higher of two natural rolls with advantage, and else the lower.
func keep(first, second, advantage int) int {
	if advantage > 0 {
		return max(first, second)
	}
	return min(first, second)
}
