package engine

import (
	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
)

// A chance takes over every random decision of a fight. Batches have none, and
// roll straight from their streams.
type chance interface {
	cast(*dice.Stream, d20.Cast) d20.CastOutcome
	resist(*dice.Stream, d20.Resist) d20.ResistOutcome
	sum(*dice.Stream, dice.Term) int
	// pick returns one of 0 to n−1.
	pick(s *dice.Stream, n int) int
	// happens is true with a chance of millionths in a million.
	happens(s *dice.Stream, millionths int) bool
	// order fills in fight order.
	order(*fight)
}

// luck holds the dice of a trial. Each seat has its own, and each of its actions
// starts from a fixed place in them, so a change of rules that adds or drops a
// roll leaves all other rolls as they were.
type luck struct {
	chance                  chance
	seats                   []seatDice
	casts, resists, amounts dice.Stream // of the action under way
}

type seatDice struct{ actions, triggers, choices dice.Stream }

// Distances within a seat's stream, counted in rolls. They are odd, so that no
// bit of the stream's counter stands still, and far longer than their use.
const (
	purposeGap = 1<<24 + 43
	actionGap  = 3 * purposeGap
	streamGap  = 1<<56 + 0x9e3779b1
)

const million = 1_000_000

// lotSides are those of the die that settles ties of initiative.
const lotSides = 1 << 30

func (f *fight) deal(trial dice.Stream) {
	for i, b := range f.bodies {
		s := trial.Fork(b.diceKey)
		f.seats[i] = seatDice{s, s.Skip(streamGap), s.Skip(2 * streamGap)}
	}
}

// nextDice takes the dice of one action or trigger from s.
func (l *luck) nextDice(s *dice.Stream) {
	l.casts, l.resists, l.amounts = *s, s.Skip(purposeGap), s.Skip(2*purposeGap)
	*s = s.Skip(actionGap)
}

func (l *luck) rollCast(c d20.Cast) d20.CastOutcome {
	if l.chance != nil {
		return l.chance.cast(&l.casts, c)
	}
	return c.Judge(d20.Roll(&l.casts, c.Advantage))
}

// rollNatural rolls the die of rollCast.
func (l *luck) rollNatural(advantage int) int {
	if l.chance != nil {
		return l.chance.sum(&l.casts, d20.Die(advantage))
	}
	return d20.Roll(&l.casts, advantage)
}

func (l *luck) rollResist(r d20.Resist) d20.ResistOutcome {
	if l.chance != nil {
		return l.chance.resist(&l.resists, r)
	}
	return r.Judge(d20.Roll(&l.resists, r.Advantage))
}

func (l *luck) rollTerm(t dice.Term) int {
	if l.chance != nil {
		return l.chance.sum(&l.amounts, t)
	}
	return t.Roll(&l.amounts)
}

// pick makes one of b's random choices, from 0 to n−1.
func (l *luck) pick(b *body, n int) int {
	if l.chance != nil {
		return l.chance.pick(&l.seats[b.index].choices, n)
	}
	return l.seats[b.index].choices.Roll(n) - 1
}

func (l *luck) happens(millionths int) bool {
	if l.chance != nil {
		return l.chance.happens(&l.casts, millionths)
	}
	return l.casts.Roll(million) <= millionths
}

func (f *fight) drawOrder() {
	if f.chance != nil {
		f.chance.order(f)
		return
	}
	for i, b := range f.bodies {
		s := &f.seats[i].choices
		f.placeInOrder(b, s.Roll(20), s.Roll(lotSides))
	}
}

// placeInOrder inserts b, who rolled natural and drew lot, among the bodies listed before it.
func (f *fight) placeInOrder(b *body, natural, lot int) {
	key := int64(natural+f.initiativeOf(b))<<31 + int64(lot)
	order := f.Slots[f.order:]
	i := b.index
	for ; i > 0 && f.keys[i-1] < key; i-- {
		f.keys[i], order[i] = f.keys[i-1], order[i-1]
	}
	f.keys[i], order[i] = key, int32(b.index)
}

// initiativeOf returns what b adds to its d20. An ambusher's beats any roll.
func (f *fight) initiativeOf(b *body) int { return f.Get(&b.initiative) + b.headStart }
