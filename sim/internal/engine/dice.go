package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A Chance takes over every random decision of a fight. Batches have none, and
// roll straight from their streams.
type Chance interface {
	// Roll returns the total of some dice. Totals that alike, which may be nil, puts in one class make no difference.
	Roll(s *dice.Stream, t dice.Term, alike Classifier) int
	// Face returns one of 1 to sides, for a choice that no replay shows as a roll.
	Face(s *dice.Stream, sides int) int
	// Happens is true with a chance of so many millionths.
	Happens(s *dice.Stream, millionths int) bool
	// Order returns the fight order of all but summons, or nil to have it rolled.
	Order(*Fight) []int32
}

// A Classifier sorts the totals of a roll.
type Classifier interface{ Class(total int) int }

// seatDice are the dice of one seat in a trial. Each of its actions starts from a fixed place
// in them, so a change of rules that adds or drops a roll leaves all other rolls as they were.
type seatDice struct {
	actions, triggers, choices dice.Stream
}

// Distances within a seat's stream, counted in rolls. They are odd, so that no
// bit of the stream's counter stands still, and far longer than their use.
const (
	purposeGap = 1<<24 + 43
	actionGap  = 3 * purposeGap
	// StreamGap sets streams of one fork apart.
	StreamGap = 1<<56 + 0x9e3779b1
)

// DiceOf returns those of one trial.
func DiceOf(seed, trial uint64) dice.Stream { return dice.NewStream(seed).Fork(trial) }

// Deal gives each seat its dice for a trial.
func (f *Fight) Deal(trial dice.Stream) {
	for _, b := range f.Bodies {
		s := trial.Fork(b.DiceKey)
		b.history = history{seatDice: seatDice{actions: s, triggers: s.Skip(StreamGap), choices: s.Skip(2 * StreamGap)}}
	}
}

// nextDice takes the dice of one action or trigger from s.
func (f *Fight) nextDice(s *dice.Stream) {
	first := *s
	f.rolls[0], f.rolls[1], f.amounts, *s = first, first.Skip(purposeGap), first.Skip(2*purposeGap), first.Skip(actionGap)
}

// Face rolls a die that decides a choice.
func (f *Fight) Face(s *dice.Stream, sides int) int {
	if f.Chance != nil {
		return f.Chance.Face(s, sides)
	}
	return s.Roll(sides)
}

// happens is true with a chance of so many millionths.
func (f *Fight) happens(millionths int) bool {
	if f.Chance != nil {
		return f.Chance.Happens(&f.rolls[0], min(max(millionths, 0), program.Sure))
	}
	return f.rolls[0].Roll(program.Sure) <= millionths
}

// Pick makes one of b's random choices, from 0 to n−1.
func (f *Fight) Pick(b *Body, n int) int { return f.Face(&b.choices, n) - 1 }

func (f *Fight) rollDie(s *dice.Stream, sides int) int {
	if f.Chance != nil {
		return f.Chance.Roll(s, dice.Term{Count: 1, Sides: sides}, nil)
	}
	return s.Roll(sides)
}

func (f *Fight) rollTerm(s *dice.Stream, t dice.Term, alike Classifier) int {
	if f.Chance != nil {
		return f.Chance.Roll(s, t, alike)
	}
	return t.Roll(s)
}

// roll returns a quantity.
func (f *Fight) roll(q *compile.Quantity, s *dice.Stream) int {
	if q.Dice == nil {
		return f.Get(&q.Flat)
	}
	return f.rollDice(q, s, 1) + f.Get(&q.Flat)
}

// encoded returns a quantity as the slot of a state holds it.
func (f *Fight) encoded(q *compile.Quantity, state *compile.State) int32 {
	if total := f.roll(q, &f.amounts); q.Exact == nil {
		return int32(total)
	}
	return state.Encode(f.Eval(q.Exact))
}

// rollDice rolls those that crit so many times.
func (f *Fight) rollDice(q *compile.Quantity, s *dice.Stream, times int) (total int) {
	for i := range q.Dice {
		d, n := &q.Dice[i], 1
		if d.Crits {
			n = times
		}
		if d.Simple {
			total += f.rollPlain(s, n*d.Term.Count, d.Term.Sides)
		} else if sum := f.rollOne(d, s, n); d.Into != 0 {
			*f.global(d.Into) = int32(sum)
		} else {
			total += sum
		}
	}
	return total
}

func (f *Fight) rollPlain(s *dice.Stream, count, sides int) int {
	if f.Chance != nil && count > 0 {
		return f.Chance.Roll(s, dice.Term{Count: count, Sides: sides}, nil)
	}
	total := s.PeekSum(count, sides)
	*s = s.Skip(uint64(count))
	return total
}

func (f *Fight) rollOne(d *compile.Dice, s *dice.Stream, times int) (total int) {
	if d.Counted {
		if count := f.Get(d.Count); count <= dice.MaxCount {
			return f.rollPlain(s, max(count, 0)*times, d.Term.Sides)
		}
	}
	t := f.sized(d)
	if t.Keep|t.Drop == 0 {
		t.Count, times = t.Count*times, 1
	}
	for ; times > 0 && t.Count > t.Drop; times-- {
		total += f.rollTerm(s, t, nil)
	}
	return total
}

// sized works out how many dice there are, and of what size. Extra dice all count.
func (f *Fight) sized(d *compile.Dice) dice.Term {
	t := d.Term
	if d.Count != nil || d.Sides != nil {
		count, sides := t.Count, t.Sides
		if d.Count != nil {
			count = f.Get(d.Count)
		}
		if count <= 0 && d.Extra == nil {
			return dice.Term{}
		}
		if d.Sides != nil {
			sides = f.Get(d.Sides)
		}
		var err error
		if t, err = formula.Sized(t, float64(count), float64(sides)); err != nil {
			f.Fail(fmt.Errorf("%s: %w", d.Place, err))
			return dice.Term{}
		}
	}
	if d.Extra == nil {
		return t
	}
	extra := f.Get(d.Extra)
	if extra > dice.MaxCount {
		f.Fail(fmt.Errorf("d20.situations: damage_dice come to more than the limit of %d; cap the formula with min", dice.MaxCount))
		extra = 0
	}
	if t.Keep > 0 {
		if t.Keep += extra; t.Keep <= 0 {
			return dice.Term{}
		}
	}
	t.Count = max(t.Count+extra, 0)
	return t
}
