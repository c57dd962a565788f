package engine

import (
	"math/bits"

	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// A Move is an entry and its first target.
type Move struct {
	Entry  *Entry
	Target *Body
	Aimed  bool // the target was chosen, and does not merely come first by the body's focus
}

// Wants says what stood in the way of some entries.
type Wants uint8

// An entry Lacks something only if it has all else, a target included.
const (
	LacksItems Wants = 1 << iota
	LacksCost
	Ready // one was not waiting for its cooldown

	lacking = LacksItems | LacksCost
)

// A page tests many entries at once. Each has three flags, pageLength apart: that its
// guards hold, that it has the items and that it can pay.
type page struct {
	entries [pageLength]*Entry
	length  uint
	next    *page
	all     uint64
	late    uint64    // those with tests that it leaves out
	direct  [2]uint64 // those whose flags tell all, as they have a sole target: without ranges, and with
	timers  []timer   // in real time, the first has all of its kind's
	flags   expr.Flags
}

const (
	pageLength = 21
	permitted  = 1
	supplied   = permitted << pageLength
	affordable = supplied << pageLength
	usable     = permitted | supplied | affordable
)

// Legal returns the first move that b can make with its entries from an index on, and
// what stood in the way of those before it. The move's Entry is nil if there is none.
func (f *Fight) Legal(b *Body, from int) (Move, Wants) {
	open := f.cooled(b)
	f.face(b)
	flags := f.Test(&b.page.flags)
	left := open & flags
	if prelude.Specialising || left&-left&(flags>>pageLength)&(flags>>(2*pageLength))&b.direct == 0 || from > 0 {
		return f.legalAmong(b, b.page, from, open, flags)
	}
	m := Move{Entry: *unchecked.Of(b.page.entries[:]).At(int32(bits.TrailingZeros64(left))), Target: b.foe}
	if m.Entry.sole == program.Self {
		m.Target = b
	}
	return m, 0
}

// legalAmong tries in turn the entries of a page that are not cooling down, and then the next page.
func (f *Fight) legalAmong(b *Body, p *page, from int, open, flags uint64) (m Move, wants Wants) {
	if f.frontBy = 0; from > 0 {
		open &^= 1<<uint(from) - 1
	}
	left := open & flags
	for at := nextAmong(left, 0); at < p.length; at = nextAmong(left, at+1) {
		if left>>at&1 == 0 {
			continue
		}
		e, own := p.entries[at], flags>>at
		if e.late != nil {
			f.face(b)
			if own &= f.Test(e.late); own&permitted == 0 {
				continue
			}
		}
		if target := f.aimOf(b, e); target == nil {
			continue
		} else if own&usable == usable {
			return Move{Entry: e, Target: target}, wants
		}
		if wants |= lacks(own); wants&LacksCost != 0 { // those that lack nothing else can tell no more
			left &= flags>>(2*pageLength) | ^flags>>pageLength | p.late
		}
	}
	if open != 0 {
		wants |= Ready
	}
	if p.next == nil {
		return Move{}, wants
	}
	f.face(b)
	open, _ = p.next.cooled(b, f.now)
	m, more := f.legalAmong(b, p.next, from-pageLength, open, f.Test(&p.next.flags))
	return m, wants | more
}

// nextAmong skips to the next of some entries. Compiled code rather has a test for each.
func nextAmong(entries uint64, from uint) uint {
	if prelude.Specialising {
		return from
	}
	return from + uint(bits.TrailingZeros64(entries>>from))
}

// aimOf returns the target of an entry whose own tests hold, or nil.
func (f *Fight) aimOf(b *Body, e *Entry) *Body {
	switch {
	case e.sole == program.Self:
		return b
	case e.sole == 0 || f.ranged:
		return f.best(b, &e.aim, inReach)
	}
	return b.foe
}

func lacks(flags uint64) Wants {
	return Wants(^flags/supplied&1)*LacksItems | Wants(^flags/affordable&1)*LacksCost
}

// face makes b the actor of formulas, and its first foe their target.
func (f *Fight) face(b *Body) { f.Frames[expr.Actor], f.Frames[expr.Target] = b.Frame, b.foe.Frame }

// Lacks reports whether an entry's own guards hold, and what it cannot pay. It overlooks its cooldown.
func (f *Fight) Lacks(b *Body, e *Entry) (wants Wants, allowed bool) {
	if e.action == nil {
		return 0, false
	}
	f.face(b)
	flags := f.Test(&e.own)
	return lacks(flags), flags&permitted != 0
}

// Allows reports whether b can make a move now.
func (f *Fight) Allows(b *Body, e *Entry, target *Body) bool {
	wants, allowed := f.Lacks(b, e)
	return allowed && wants == 0 && !f.Cools(b, e) && *b.At(compile.Busy) <= f.now && e.aim.eligible(b, target) && f.admits(b, &e.aim, target, inReach)
}

// Cools reports whether an entry is waiting for its cooldown.
func (f *Fight) Cools(b *Body, e *Entry) bool {
	return e.action.ready != 0 && *b.At(e.action.ready) > f.now
}

// Best returns the target that b would take for an entry, or nil. With anywhere, range is overlooked.
func (f *Fight) Best(b *Body, e *Entry, anywhere bool) *Body {
	f.face(b)
	f.frontBy = 0
	return f.best(b, &e.aim, reachTest(!anywhere))
}
