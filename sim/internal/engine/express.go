package engine

import (
	"math/bits"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// The express path is takeTurn and perform in one straight line, for a fight that
// nobody watches. It rolls the same dice to the same outcome, and hands whatever is
// not common back to them. Its records point straight into one fight's state.

// An expressBody holds the top of a priority list. All its entries are tested at
// once: each has a lane in one word, which holds its blocks and so much more that
// the lane's top bit, its flag, is set if it is barred.
type expressBody struct {
	*body
	health, held, busy *int32
	turns              *int64
	dice               *dice.Stream

	flags   uint64 // of all its entries; 0 if it follows no list
	apart   uint64 // of those whose blocks are not in the word
	timers  []expressTimer
	blocks  expr.Bound
	entries [sieveLength]expressEntry
}

type expressTimer struct {
	ready *int32
	flag  uint64
}

type expressEntry struct {
	*entry
	only *expressAim   // set if the entry has no target to choose
	aims []*expressAim // by body; nil where the action is not a common one
}

// An expressAim is the common action: one target, and like dice for either
// damage or healing. What it does not count or spend points at a spare place.
type expressAim struct {
	*aim
	needs          expr.Bound
	casts, resists bool
	direct         bool // it heals nobody and no trigger answers it, so it can skip land
	paysPlainly    bool // its cost is at most one integer, other than health
	irregular      bool // its flat part varies, it has stages, or it may be taken back

	shares             [4]share // by resist outcome
	count, sides, flat int
	amount             *amount

	cost, cooldown           int32
	pool, ready, uses, life  *int32
	used, dealt, damageTaken *int64
	grades                   [4]*int64
}

// expressTurn is takeTurn.
func (f *fight) expressTurn(b *expressBody) bool {
	if *b.health == 0 || *b.held > 0 || *b.busy > f.now || b.flags == 0 {
		return f.takeTurn(b.body)
	}
	open := b.flags
	for _, t := range b.timers {
		open &^= t.flag & uint64(int64(f.now-*t.ready)>>63) // all ones while it cools down
	}
	if open == 0 {
		return f.turnDown(b, false, 0)
	}
	reading := b.blocks.Peek()
	if !reading.Complete() {
		if reading = f.Finish(&b.blocks, reading); !reading.Complete() {
			return f.takeTurn(b.body)
		}
	}
	word, wants := uint64(reading.Value()), 0
	for open &^= word; open != 0; open &= open - 1 {
		flag := uint8(bits.TrailingZeros64(open))
		e, blocks := &b.entries[flag/laneWidth], int(word>>((flag-laneWidth+1)%64)%barred)
		if b.apart>>(flag%64)&1 != 0 {
			if blocks = f.Get(&e.blocks); blocks >= barred {
				continue
			}
		}
		a, first := e.only, e.entry.only
		if first == nil {
			if first = f.bestTarget(e.entry, inReach); first == nil {
				continue
			}
			a = e.aims[first.target.index]
		}
		if blocks != 0 {
			wants |= blocks
			continue
		}
		if wants != 0 && !f.realtime {
			f.starve(b.body, wants)
		}
		if a == nil || !f.expressPerform(b, a) {
			f.use(b.body, e.entry, first)
		} else if len(f.events) > 0 {
			f.runTriggers()
		}
		return true
	}
	return f.turnDown(b, true, wants)
}

// turnDown ends a turn in which none of b's express entries was usable.
func (f *fight) turnDown(b *expressBody, waiting bool, wants int) bool {
	if len(b.body.entries) > sieveLength {
		return f.takeTurn(b.body)
	}
	f.wait(b.body, waiting, wants)
	return false
}

// expressPerform is perform. It reports false, having changed nothing, if the numbers
// of the check cannot be looked up.
func (f *fight) expressPerform(b *expressBody, a *expressAim) bool {
	reading := a.needs.Peek()
	if !reading.Complete() {
		if reading = f.Finish(&a.needs, reading); !reading.Complete() {
			return false
		}
	}
	needs, stream := checkWord(reading.Value()), *b.dice
	*b.dice = stream.Skip(actionGap)

	crit := false
	if a.casts {
		natural := stream.Peek(d20Sides)
		if advantage := needs.lane(castAdvantage); advantage != 0 {
			natural = keep(natural, stream.Skip(1).Peek(d20Sides), advantage)
		}
		if cast := (d20.Cast{Need: needs.lane(castNeed)}).Judge(natural); cast != d20.Landed {
			f.tally[a.move.counters.casts[cast]]++
			if crit = cast == d20.Crit; !crit {
				f.amounts = stream.Skip(2 * purposeGap)
				f.miscast(b.body, a.move, cast)
				return true
			}
		}
	}
	grade := d20.Full
	if a.resists {
		natural := stream.Skip(purposeGap).Peek(d20Sides)
		if advantage := needs.lane(resistAdvantage) - int(bit(crit)); advantage != 0 {
			natural = keep(natural, stream.Skip(purposeGap+1).Peek(d20Sides), advantage)
		}
		grade = d20.Resist{Need: needs.lane(resistNeed), Margin: f.margin}.Judge(natural)
		*a.grades[grade%4]++
	}

	value := int32(-1)
	if s := a.shares[grade%4]; s != nothing {
		count, rolled := a.count, a.flat
		if crit && f.crit == doubleDice {
			count *= 2
		}
		for amounts := stream.Skip(2 * purposeGap); count > 0; count-- {
			rolled += amounts.Peek(a.sides)
			amounts = amounts.Skip(1)
		}
		if !a.irregular {
			value = int32(f.portion(max(rolled, 0), crit, s))
		} else if rolled = max(rolled+f.Get(&a.amount.flat), 0); rolled == 0 && a.move.freeZero {
			f.takeBack(a.move)
			return true
		} else {
			value = f.staged(a.amount, f.portion(rolled, crit, s))
		}
	}

	if a.paysPlainly {
		*a.used++
		*a.uses++
		*a.ready = f.now + a.cooldown
		*a.pool -= min(a.cost, max(*a.pool, 0))
	} else {
		f.pay(b.body, a.move)
	}
	if crit {
		f.raiseBlow(b.triggers.crit, a.aim, 0)
	}
	if taken := max(value, 0); a.direct && taken < *a.life {
		*a.life -= taken
		*a.dealt += int64(taken)
		*a.damageTaken += int64(taken)
		if a.effects != nil && grade != d20.Resisted {
			f.affect(b.body, a.target, a.effects, effectShare[grade])
		}
	} else if a.healing == nil {
		f.land(a.aim, hit{grade: grade, damage: value, healing: -1}, byAction)
	} else {
		f.land(a.aim, hit{grade: grade, damage: -1, healing: value}, byAction)
	}
	if own := a.move.own; own != nil {
		f.affect(b.body, b.body, own, whole)
	}
	return true
}

const d20Sides = 20

// keep returns the higher of two natural rolls with advantage, and else the lower.
func keep(first, second, advantage int) int {
	if advantage > 0 {
		return max(first, second)
	}
	return min(first, second)
}
