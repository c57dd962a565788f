// Package policy picks the moves of a fight: by a priority list, at random, optimally, or by a program of the
// user's. It asks the engine what is legal, and knows nothing of how a move works.
package policy

import (
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// List takes the first entry that is legal.
type List struct{ walker }

// Decide implements [engine.Policy].
func (*List) Decide(f *engine.Fight, b *engine.Body) bool {
	move, wants := f.Legal(b, 0)
	if move.Entry == nil {
		f.Pass(b, wants)
		return false
	}
	f.Apply(b, move, wants)
	return true
}

// Picked is [List] for some of a body's entries, in any order, so that one plan can play many lists.
type Picked struct{ walker }

// Pick sets the entries, which must be usable.
func (p *Picked) Pick(entries []*engine.Entry) { p.entries = append([]*engine.Entry{}, entries...) }

// Decide implements [engine.Policy]. It does not count starvation.
func (p *Picked) Decide(f *engine.Fight, b *engine.Body) bool {
	for _, e := range p.entries {
		if target := f.Open(b, e); target != nil {
			f.Apply(b, engine.Move{Entry: e, Target: target}, 0)
			return true
		}
	}
	f.Pass(b, waiting(f, b, p.entries))
	return false
}

// waiting tells the clock whether more than a cooldown keeps b from one of some entries.
func waiting(f *engine.Fight, b *engine.Body, entries []*engine.Entry) engine.Wants {
	for _, e := range entries {
		if e.Usable() && !f.Cools(b, e) {
			return engine.Ready
		}
	}
	return 0
}

// Random takes any entry that is legal, with equal chances, and so wants them all.
type Random struct {
	walker
	moves []engine.Move
}

// Decide implements [engine.Policy].
func (r *Random) Decide(f *engine.Fight, b *engine.Body) bool {
	r.moves = r.moves[:0]
	wants := engine.Ready
	for from := 0; ; {
		move, lacks := f.Legal(b, from)
		if wants |= lacks; move.Entry == nil {
			break
		}
		r.moves, from = append(r.moves, move), move.Entry.Index+1
	}
	if len(r.moves) == 0 {
		f.Pass(b, wants)
		return false
	}
	f.Apply(b, r.moves[f.Pick(b, len(r.moves))], wants)
	return true
}
