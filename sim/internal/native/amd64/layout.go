package amd64

import (
	"encoding/binary"
	"slices"
)

// A jump that is taken costs several times one that is not. So a unit first counts which ways it goes,
// and is then laid out anew with the commonest of them in a row.

// A Unit is machine code that is not yet in any order.
type Unit struct {
	pieces   []piece // the entry is first
	counters int     // where they lie, as an offset from the start of the code: two for each piece
	counted  bool
}

// A piece runs from its start to its end, and then goes on to another or returns.
type piece struct {
	bytes   []byte
	calls   []Call
	when    condition
	yes, no int    // the piece if that holds, and if not
	ways    [2]int // how often it has gone to each
}

// These stand for no piece.
const (
	returns  = -1
	abandons = -2
)

const (
	counterSize = 4
	enough      = 32 // calls of a unit, to tell its common ways
)

// Count reads a unit's counters from the memory that starts with the code. It reports whether it has now got enough of them.
func (u *Unit) Count(memory []byte) (newly bool) {
	counter := func(i int) int { return int(binary.LittleEndian.Uint32(memory[u.counters+counterSize*i:])) }
	if u.counted || counter(0) < enough {
		return false
	}
	for i := range u.pieces {
		u.pieces[i].ways = [2]int{counter(2*i) - counter(2*i+1), counter(2*i + 1)}
	}
	u.counted = true
	return true
}

// order follows the commoner way from each piece, for as long as that leads to a new one. Pieces that have never run come last.
func (u *Unit) order() (order []int) {
	placed := make([]bool, len(u.pieces))
	for _, ran := range []bool{true, false} {
		for start := range u.pieces {
			for at := start; at >= 0 && !placed[at] && (!ran || at == 0 || u.pieces[at].ways != [2]int{}); {
				p := &u.pieces[at]
				if placed[at], order, at = true, append(order, at), p.yes; p.ways[1] > p.ways[0] || p.when != always && (at < 0 || placed[at]) {
					at = p.no
				}
			}
		}
	}
	return order
}

// Place writes a unit for an offset, and returns the calls whose targets are to be filled in.
func (a *Assembler) Place(u *Unit, at int) (code []byte, calls []Call) {
	order := u.order()
	starts := a.write(u, order, at, make([]int, len(u.pieces)), nil)
	long := slices.Clone(starts) // no jump gets any longer than with these
	a.write(u, order, at, a.write(u, order, at, starts, long), long)
	return a.bytes, a.made
}

// write returns where each piece starts, and aims its jumps by where they did in the last draft.
func (a *Assembler) write(u *Unit, order []int, at int, last, long []int) (starts []int) {
	a.begin(at)
	starts = make([]int, len(u.pieces))
	for nth, i := range order {
		p, next := &u.pieces[i], returns
		if starts[i] = a.here(); nth+1 < len(order) {
			next = order[nth+1]
		}
		goTo := func(when condition, to int) {
			switch {
			case to == abandons:
				a.jump(when, a.abandon)
			case to == returns, to == next && when == always:
			case long != nil && next >= 0 && max(long[to], long[next])-min(long[to], long[next]) < 110: // from the end of this piece, give or take what ends it
				a.shortJump(when, last[to])
			default:
				a.jump(when, last[to])
			}
		}
		a.count(u, 2*i)
		start := a.here()
		a.put(p.bytes...)
		for _, call := range p.calls {
			if call.At += start; call.Callee == Abandoned {
				a.aim(call.At, a.abandon)
			} else {
				a.made = append(a.made, call)
			}
		}
		switch {
		case p.when == always:
			goTo(always, p.yes)
		case p.yes == next && u.counted:
			goTo(p.when^1, p.no)
		default:
			goTo(p.when, p.yes)
			a.count(u, 2*i+1)
			goTo(always, p.no)
		}
	}
	return starts
}

func (a *Assembler) count(u *Unit, counter int) {
	if !u.counted {
		a.put(0xff, 0x05) // inc, at a distance from here
		a.target(u.counters + counterSize*counter)
	}
}
