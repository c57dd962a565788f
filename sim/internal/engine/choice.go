package engine

import (
	"slices"
)

// This file is for policies that take entries in an order of their own, or weigh all moves.

// Usable reports whether an entry can ever be taken.
func (e *Entry) Usable() bool { return e.action != nil }

// Steps returns about how many a usable entry has been built into.
func (e *Entry) Steps() int { return e.action.steps }

// Open returns the target that b would take for a usable entry now, or nil if it cannot take the entry.
func (f *Fight) Open(b *Body, e *Entry) *Body {
	if f.Cools(b, e) {
		return nil
	}
	if f.face(b); f.Test(&e.own)&usable != usable {
		return nil
	}
	f.frontBy = 0
	return f.aimOf(b, e)
}

// Targets appends all that b may aim an open entry at, in the order in which it would take them.
func (f *Fight) Targets(b *Body, e *Entry, targets []*Body) []*Body {
	from := len(targets)
	f.face(b)
	for _, t := range f.Bodies {
		if e.aim.eligible(b, t) && f.admits(b, &e.aim, t, inReach) {
			at := len(targets)
			for at > from && f.outranks(b, &e.aim, t, targets[at-1]) {
				at--
			}
			targets = slices.Insert(targets, at, t)
		}
	}
	return targets
}

// Uses returns how often b has used the action of a usable entry. It is 0 unless a formula reads that.
func (f *Fight) Uses(b *Body, e *Entry) int32 {
	if e.action.used == 0 {
		return 0
	}
	return *b.At(e.action.used)
}
