package engine

import (
	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// An expressAim is the common action: one target, and like dice for either damage or
// healing. What it does not count or spend points at a spare place.
type expressAim struct {
	*option
	needs          expr.Bound
	casts, resists bool
	paysPlainly    bool // its cost is at most one integer, other than health
	irregular      bool // its amount is more than dice and a constant, or may be taken back
	direct         bool // it heals nobody and no trigger answers it, so it can skip land
	bare           bool // direct, regular and paid plainly, with few dice and no effects on the actor
	own            *effects

	grades             [4]expressGrade // by resist outcome
	count, sides, flat int
	critDice           int // how many more a crit rolls
	amount             *amount

	cost, cooldown           int32
	pool, ready, uses, life  *int32
	used, dealt, damageTaken *int64
	castCounts               [4]*int64 // by cast outcome
}

// An expressGrade is what one outcome of the resist lets through.
type expressGrade struct {
	count       *int64
	effects     *effects // nil if none get through
	halves      int32    // of the amount: 0, 1 or 2
	bias        int32    // rounds a half
	outcome     d20.ResistOutcome
	effectShare share
}

func (g *expressGrade) portion(rolled int) int32 {
	return (int32(max(rolled, 0))*g.halves + g.bias) >> 1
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

	if a.casts {
		natural := stream.Peek(d20Sides)
		if advantage := needs.lane(castAdvantage); advantage != 0 {
			natural = keep(natural, stream.Skip(1).Peek(d20Sides), advantage)
		}
		if need := needs.lane(castNeed); natural < need || natural == 1 || natural == d20Sides {
			f.expressOddCast(a, d20.Cast{Need: need}.Judge(natural), stream, needs)
			return
		}
	}
	grade := &a.grades[d20.Full]
	if a.resists {
		natural := stream.Skip(purposeGap).Peek(d20Sides)
		if advantage := needs.lane(resistAdvantage); advantage != 0 {
			natural = keep(natural, stream.Skip(purposeGap+1).Peek(d20Sides), advantage)
		}
		grade = &a.grades[d20.Resist{Need: needs.lane(resistNeed), Margin: f.margin}.Judge(natural)%4]
	}
	// A few dice are rolled even if resisted, which costs less than a mispredicted branch.
	taken := *a.life
	if a.bare {
		taken = grade.portion(a.roll(stream, a.count))
	}
	if taken >= *a.life {
		f.expressDeliver(a, grade, stream, false)
		return
	}
	*grade.count++
	a.pay(f.now)
	a.wound(taken)
	if grade.effects != nil {
		f.affect(a.aim.move.actor, a.target, grade.effects, grade.effectShare)
		f.runTriggers()
	}
}

// expressOddCast goes on from a cast that did anything but simply land.
func (f *fight) expressOddCast(a *expressAim, cast d20.CastOutcome, stream dice.Stream, needs checkWord) {
	*a.castCounts[cast%4]++
	if cast == d20.Fizzle && a.paysPlainly {
		a.pay(f.now)
		return
	}
	if f.nextDice(new(stream)); cast != d20.Crit {
		f.miscast(a.aim.move.actor, a.aim.move, cast)
		f.runTriggers()
		return
	}
	outcome := d20.Full
	if a.resists {
		outcome = f.rollResist(d20.Resist{Need: needs.lane(resistNeed), Margin: f.margin, Advantage: needs.lane(resistAdvantage) - 1})
	}
	f.expressDeliver(a, &a.grades[outcome], stream, true)
}

// expressDeliver is deliver, once the resist is known.
func (f *fight) expressDeliver(a *expressAim, grade *expressGrade, stream dice.Stream, crit bool) {
	m, value := a.aim.move, int32(-1)
	*grade.count++
	if grade.halves != 0 {
		rolled := a.roll(stream, a.count+a.critDice*int(bit(crit)))
		if value = grade.portion(rolled); a.irregular {
			if rolled = f.total(a.amount, rolled+f.Get(&a.amount.flat)); rolled == 0 && m.freeZero {
				f.takeBack(m)
				return
			}
			value = f.staged(a.amount, f.portion(rolled, crit, share(grade.halves)))
		}
	}

	if a.paysPlainly {
		a.pay(f.now)
	} else {
		f.pay(m.actor, m)
	}
	if crit {
		f.raiseBlow(m.actor.triggers.crit, a.aim, 0)
	}
	switch taken := max(value, 0); {
	case a.direct && taken < *a.life:
		if a.wound(taken); grade.effects != nil {
			f.affect(m.actor, a.target, grade.effects, grade.effectShare)
		}
	case a.aim.healing == nil:
		f.land(a.aim, hit{grade: grade.outcome, damage: value, healing: -1}, byAction)
	default:
		f.land(a.aim, hit{grade: grade.outcome, damage: -1, healing: value}, byAction)
	}
	if a.own != nil {
		f.affect(m.actor, m.actor, a.own, whole)
	}
	f.runTriggers()
}

func (a *expressAim) roll(stream dice.Stream, count int) int {
	return a.flat + stream.Skip(2*purposeGap).PeekSum(count, a.sides)
}

// wound is hurt for a blow that the target survives.
func (a *expressAim) wound(taken int32) {
	*a.life -= taken
	*a.dealt += int64(taken)
	*a.damageTaken += int64(taken)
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
