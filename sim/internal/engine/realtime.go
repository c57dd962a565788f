package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// nextToAct goes on to the next in fight order who is free to act, and returns that one if it is left to
// decide. If there is none it ends the real-time instant.
func (f *Fight) nextToAct(decides bool) *Body {
	for ; int(f.turn) < len(f.order); f.turn++ {
		if b := f.inTurn(); f.isFree(b) {
			if decides {
				f.Decide(b)
				return nil
			}
			return b
		}
	}
	f.endInstant()
	return nil
}

// isFree has b wait, unless it is free to act.
func (f *Fight) isFree(b *Body) bool {
	wants := Wants(0)
	switch {
	case f.looped && !f.inPhase(b):
		return false
	case !b.Stands() || *b.At(compile.Busy) > f.now:
	case b.isHeld():
		wants = Ready
	case f.cooled(b) != 0 || b.kind.eager:
		return true
	}
	if wants|b.lacks != 0 {
		f.wait(b, wants)
	}
	return false
}

func (f *Fight) endInstant() {
	if f.looped {
		if f.settleDebts(); f.over {
			return
		}
	}
	if moved := f.Mobile && f.walkAll(); !f.over {
		f.nextInstant(moved)
	}
}

// wait records a real-time pass, and whether more than a timer stops b.
func (f *Fight) wait(b *Body, wants Wants) {
	if wants&Ready != 0 {
		f.progress |= stalled
	}
	if wants&lacking != b.lacks {
		f.starveFrom(b, wants)
	}
}

// Stir has the next tick visited, for a body that may change its mind at any.
func (f *Fight) Stir() {
	if f.realtime {
		f.progress |= restless
	}
}

// nextInstant jumps to the next one at which anything can happen, so that a fight
// costs in proportion to its events and not to its ticks.
func (f *Fight) nextInstant(moved bool) {
	p := f.Plan
	next, ticks := moment(never), f.progress&restless != 0 || p.Plain || p.ReadsTimers || p.ReadsTime && (f.progress&stalled != 0 || f.Mobile)
	for _, b := range f.Bodies {
		f.cooled(b)
		if next = min(next, b.cools); min(b.pulse, b.expiry) < next {
			later, overdue := f.nextDeadline(b)
			next, ticks = min(next, later), ticks || overdue // a pulse without delay waits for the next instant
		}
	}
	if p.heard&turnEvents != 0 {
		next = min(next, *f.global(compile.NextRound))
	}
	approaching := moved && !ticks && f.approach.closing > 0
	if approaching {
		next = min(next, f.arrival())
	} else if ticks || moved {
		next = min(next, f.nextTick())
	}
	if f.regenerates {
		next = f.regenerateUntil(next)
	}
	if f.spend(1); approaching {
		f.keepCourses(next)
	}
	f.clock = clock{now: next}
	if *f.global(compile.Now) = next; p.ReadsTime {
		*f.global(compile.Time) = int32(math.Float32bits(float32(float64(next) / model.Unit)))
	}
}

func (f *Fight) nextTick() moment { return (f.now/f.Period + 1) * f.Period }
