package engine

import (
	"math"
	"math/bits"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// The express path is takeTurn and perform in a straight line, for a fight that nobody
// watches. It rolls the same dice to the same outcome, and hands whatever is not
// common back to them. Its records point straight into one fight's state.

// An expressBody holds the top of a priority list. All its entries are tested at
// once: each has a lane in one word, which holds its blocks and so much more that
// the lane's top bit, its flag, is set if it is barred.
type expressBody struct {
	*body
	health *int32
	held   *int32 // above 0 if its turn must take the general path
	dice   *dice.Stream

	turns, starved, starvedItems *int64

	flags   uint64 // of all its entries
	settled uint64 // of those that have an only aim, and all their blocks in the word
	timers  []expressTimer
	blocks  expr.Bound
	only    [64]*expressAim // by the place of the flag
	entries [sieveLength]expressEntry
}

// An expressTimer is a cooldown, and the flags of the entries that wait for it.
type expressTimer struct {
	ready *int32
	flags uint64
}

type expressEntry struct {
	*entry
	options []expressOption // as the entry's
	weight  int64           // of health, in ranking foes
	search  search
}

type expressOption struct {
	*option
	life    *int32
	guards  expr.Bound
	express *expressAim // nil unless it is the common action
}

// A search is a way to find an entry's target.
type search uint8

const (
	generalSearch search = iota
	amongFoes            // all in reach
	amongOpenFoes        // and none with a guard
	amongFriends
)

// expressTurn is takeTurn for a body that stands.
func (f *fight) expressTurn(b *expressBody) bool {
	if *b.held > 0 {
		return f.takeTurn(b.body)
	}
	open := b.flags
	for _, t := range b.timers {
		open &^= t.flags & uint64(int64(f.now-*t.ready)>>63) // all ones while it cools down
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
	word := uint64(reading.Value())
	open &^= word
	noCost, noItems := word*(laneFlag/lacksCost)&open, word*(laneFlag/lacksItems)&open
	usable := open &^ (noCost | noItems)
	considered := usable ^ (usable - 1) // the first of them, and all before it
	if usable == 0 || open&considered&^b.settled != 0 {
		return f.expressSearch(b, open, word)
	}
	if (noCost|noItems)&considered != 0 && !f.realtime {
		*b.starved += int64(min(noCost&considered, 1))
		*b.starvedItems += int64(min(noItems&considered, 1))
	}
	f.expressPerform(b, b.only[bits.TrailingZeros64(usable)%64])
	return true
}

// expressSearch goes through the open entries one by one.
func (f *fight) expressSearch(b *expressBody, open, word uint64) bool {
	wants := 0
	for ; open != 0; open &= open - 1 {
		flag := uint8(bits.TrailingZeros64(open)) % 64
		e, blocks := &b.entries[flag/laneWidth], int(word>>((flag-laneWidth+1)%64)%barred)
		if b.sieve.apart>>flag&1 != 0 {
			if blocks = f.Get(&e.blocks); blocks >= barred {
				continue
			}
		}
		target := 0
		if e.only == nil {
			if target = f.expressTarget(e); target < 0 {
				continue
			}
		}
		if blocks != 0 {
			wants |= blocks
			continue
		}
		if wants != 0 && !f.realtime {
			f.starve(b.body, wants)
		}
		if o := &e.options[target]; o.express != nil {
			f.expressPerform(b, o.express)
		} else {
			f.use(b.body, e.entry, o.option)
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

// expressTarget is bestTarget. It returns an index into e.options, or −1.
func (f *fight) expressTarget(e *expressEntry) int {
	switch e.search {
	case amongOpenFoes:
		return e.bestOpenFoe()
	case amongFoes:
		if i, sure := e.bestFoe(); sure {
			return i
		}
	case amongFriends:
		if e.allBlocked() {
			return -1
		}
	default:
	}
	if o := f.bestTarget(e.entry, inReach); o != nil {
		return o.index
	}
	return -1
}

// The least rank is the best. Its low half is the index of its option.
const unranked = math.MaxInt64 // the index −1

// rank does not branch on health, which could not be predicted.
func (e *expressEntry) rank(index int, life int32) int64 {
	rank := int64(life)*e.weight + int64(index)
	if life == 0 {
		rank = unranked
	}
	return rank
}

func (e *expressEntry) bestOpenFoe() int {
	best, options := int64(unranked), e.options
	for i := range options {
		best = min(best, e.rank(i, *options[i].life))
	}
	return int(int32(best))
}

func (e *expressEntry) bestFoe() (index int, sure bool) {
	best, unsure, options := int64(unranked), expr.Reading(0), e.options
	for i := range options {
		o := &options[i]
		reading, life := o.guards.Peek(), *o.life
		rank := e.rank(i, life)
		if life == 0 {
			reading = 0
		}
		if reading != 0 {
			rank = unranked
		}
		best, unsure = min(best, rank), unsure|reading
	}
	return int(int32(best)), unsure.Complete()
}

// allBlocked reports whether a guard is known to fail for every option.
func (e *expressEntry) allBlocked() bool {
	for i := range e.options {
		o := &e.options[i]
		if reading := o.guards.Peek(); (reading == 0 || !reading.Complete()) && (*o.life > 0 || e.move.revives) {
			return false
		}
	}
	return true
}
