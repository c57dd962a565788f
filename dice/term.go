package dice

import (
	"fmt"
	"strconv"

	"github.com/balancelab/balancelab/internal/inside"
)

// A Term is a handful of like dice, such as 2d6 or 4d6kh3.
//
// Terms that are equal roll alike. One whose Count is negative or past 16,777,216 rolls 0.
type Term struct {
	door // first, where it takes no room

	Count, Sides int
	Keep         int  // how many of the dice count; 0 keeps all
	Drop         int  // how many of the dice do not count, if Keep is 0
	Lowest       bool // keep the lowest dice instead of the highest
	Negative     bool // the term is subtracted

	rules rules // that reroll, explode, limit or count its faces; only the dice of a formula have any
}

type door = inside.Door[internals]

var _ = Term{}.door // or the linter, which sees no caller of inside.Of, finds all behind it unused

// internals is what [inside.Of] returns for any term: the reading of dice within a formula.
type internals struct{}

func (internals) Cut(text string) (t Term, rest string, err error) { return cutTerm(text) }
func (internals) Check(t Term) error                               { return t.check() }

// mostRolled is far past what notation allows, and keeps a roll of a hand-made term within seconds.
const mostRolled = 1 << 24

func rollable(count int) bool { return uint(count) <= mostRolled }

// String returns the term in dice notation, such as "4d6kh3" or "-1d4".
func (t Term) String() string {
	text := strconv.Itoa(t.Count) + "d" + t.die().String()
	switch {
	case t.Keep > 0 && t.Lowest:
		text += "kl" + strconv.Itoa(t.Keep)
	case t.Keep > 0:
		text += "kh" + strconv.Itoa(t.Keep)
	case t.Drop > 0 && t.Lowest:
		text += "dh" + strconv.Itoa(t.Drop)
	case t.Drop > 0:
		text += "dl" + strconv.Itoa(t.Drop)
	}
	text += t.rules.success.after("cs") + t.rules.failure.after("f")
	if t.Negative {
		return "-" + text
	}
	return text
}

// Bounds returns the least and the greatest value of the term. Not every value
// between them need be possible: 1d6! is never 6.
func (t Term) Bounds() (lo, hi int) {
	lo, hi = t.die().scoreBounds()
	lo, hi = lo*t.kept(), hi*t.kept()
	if t.Negative {
		return -hi, -lo
	}
	return lo, hi
}

// check reports an error if the dice would be rolled again for ever, or explode
// so often that stopping a die after 60 explosions, as rolls do, would change their odds.
func (t Term) check() error {
	if !rollable(t.Count) {
		return fmt.Errorf("cannot roll %d dice; the count must be from 0 to %d", t.Count, mostRolled)
	}
	return t.die().check()
}

// Roll draws Count dice from s, one after the other, each with its rerolls and
// explosions, and returns the value of the term. It does not allocate.
// Without a stream it returns 0.
func (t Term) Roll(s *Stream) int {
	if s == nil || !rollable(t.Count) {
		return 0
	}
	if t.Keep|t.Drop != 0 || !t.plain() {
		return t.rollByRules(s)
	}
	sum := 0
	for range t.Count {
		sum += s.Roll(t.Sides)
	}
	return t.signed(sum)
}

// rollByRules needs no room for the faces, since a stream can roll them again.
func (t *Term) rollByRules(s *Stream) int {
	start, d := *s, t.die()
	if t.plain() {
		*s = s.Skip(uint64(t.Count))
		return t.total(func(i int) int { return start.Skip(uint64(i)).Peek(d.sides) })
	}
	return t.total(func(i int) int {
		if i == 0 {
			*s = start
		}
		return d.roll(s.Roll)
	})
}

// RollWith returns the value of the term, asking face for a number from 1 to
// sides wherever Roll would draw one. A Fudge die has 3 sides, worth -1, 0 and 1.
// Without face it returns 0.
func (t Term) RollWith(face func(sides int) int) int {
	if face == nil || !rollable(t.Count) {
		return 0
	}
	d, values := t.die(), make([]int, t.Count)
	for i := range values {
		values[i] = d.roll(face)
	}
	return t.total(func(i int) int { return values[i] })
}

// Total returns the value of the term when its dice show faces, in the order
// in which Roll draws them. If they are too few for its rules, it returns 0.
func (t Term) Total(faces []int) int {
	if t.plain() && !t.drops() {
		t.Count, t.Keep = len(faces), 0
	}
	drawn := 0
	total := t.RollWith(func(sides int) int {
		if drawn++; drawn > len(faces) {
			return drawn%max(sides, 1) + 1 // each face in turn, so that rerolls end
		}
		return faces[drawn-1]
	})
	if drawn > len(faces) {
		return 0
	}
	return total
}

// total adds up the dice that are kept. It asks for their values in order, and
// may do so several times over.
//
// It bisects for the cut, the value of the last die kept. Dice beyond the cut
// are kept, and the other kept dice are worth as much as the cut.
func (t *Term) total(value func(i int) int) int {
	d, sum := t.die(), 0
	if !t.drops() {
		for i := range t.Count {
			sum += d.score(value(i))
		}
		return t.signed(sum)
	}
	atCut := t.kept()
	rank := t.Count - atCut + 1 // of the cut, counting from the lowest die
	if t.Lowest {
		rank = atCut
	}
	cut, top := d.valueRange()
	for cut < top {
		middle, atMost := cut+(top-cut)/2, 0
		for i := range t.Count {
			if value(i) <= middle {
				atMost++
			}
		}
		if atMost >= rank {
			top = middle
		} else {
			cut = middle + 1
		}
	}
	for i := range t.Count {
		if v := value(i); v != cut && (v < cut) == t.Lowest && atCut > 0 {
			sum += d.score(v)
			atCut--
		}
	}
	return t.signed(sum + atCut*d.score(cut))
}

func (t *Term) die() die { return die{t.rules, t.Sides} }

// plain reports whether each die is rolled once and worth what it shows.
func (t *Term) plain() bool { return t.rules.has == 0 }

func (t *Term) drops() bool { return t.kept() < t.Count }

func (t *Term) kept() int {
	if t.Keep > 0 {
		return min(t.Keep, t.Count)
	}
	return max(t.Count-max(t.Drop, 0), 0)
}

func (t *Term) signed(sum int) int {
	if t.Negative {
		return -sum
	}
	return sum
}
