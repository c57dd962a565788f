package engine

import (
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// clock is the part of a fight's state that is not in slots.
type clock struct {
	now  moment
	turn int32 // the place in fight order of whoever decides next
	progress
}

// progress says how far the present instant has come.
type progress uint8

const progressBits = 8

const (
	_        progress = 1 << iota // the two low bits are the Wants that this turn has counted
	_                             //
	opened                        // its timers have run
	did                           // in rounds, its owner has acted or moved
	stalled                       // in real time, somebody is stopped by more than a timer
	restless                      // and things have changed since, so the next tick must be visited
)

// Now returns the present moment.
func (f *Fight) Now() compile.Moment { return f.now }

// Advance goes on until a body must decide, which then takes [Fight.Apply] or [Fight.Pass].
// It returns nil if the clock moves on or the fight ends first.
func (f *Fight) Advance() *Body { return f.advance(f.now+1, false) }

// Play plays a fight that has been reset to its end, with every decision left to the policies.
func (f *Fight) Play(trial dice.Stream) {
	f.Begin(trial)
	f.advance(f.Horizon, true)
	f.Finish()
}

// Trial plays the present arena from its start, in a fight that has no fault. It is what long runs compile to machine code.
func (f *Fight) Trial(seed, trial uint64) {
	f.restart()
	f.Play(DiceOf(seed, trial))
}

func (f *Fight) advance(end moment, decides bool) *Body {
	for f.now < end && !f.over && f.Fault == nil {
		fresh := f.progress&opened == 0
		if f.now >= f.due && fresh {
			if f.openInstant(); f.over {
				break
			}
		}
		var b *Body
		if f.progress |= opened; f.realtime {
			b = f.nextToAct(decides)
		} else if next := f.inTurn(); next.Stands() {
			b = f.takeTurn(next, fresh, decides)
		} else {
			f.endTurn()
		}
		if b != nil {
			return b
		}
	}
	return nil
}

// takeTurn returns b if that is left to decide, in rounds.
func (f *Fight) takeTurn(b *Body, fresh, decides bool) *Body {
	switch *b.Sample(b.turns) += int64(bit(fresh)); {
	case b.isHeld():
		f.Pass(b, 0)
	case decides:
		f.Decide(b)
	default:
		return b
	}
	return nil
}

func (f *Fight) inTurn() *Body { return *unchecked.Of(f.order).At(f.turn) }

// startTurns starts a round if one is due, and the turn that begins now. In real time all turns
// of a round start together, once those of the last have ended.
func (f *Fight) startTurns() {
	switch {
	case !f.realtime:
		if f.turn == 0 {
			f.announce(onRoundStart, f.order...)
		}
		f.announce(onTurnStart, f.inTurn())
	case f.now >= *f.global(compile.NextRound):
		*f.global(compile.NextRound) += moment(f.Plan.Rules.Turn.Length)
		if f.now > 0 {
			f.announce(onTurnEnd, f.order...)
			f.announce(onRoundEnd, f.order...)
		}
		f.announce(onRoundStart, f.order...)
		f.announce(onTurnStart, f.order...)
	}
}

// announce raises an event for each of some bodies that stands or hears it while down, for as long as the fight lasts.
func (f *Fight) announce(e event, bodies ...*Body) {
	for i := 0; i < len(bodies) && !f.over && f.heard.has(e); i++ {
		b := bodies[i]
		if e == onTurnStart && f.budgeted {
			f.refillBudget(b)
		}
		if b.hearsAny(1<<e) && (b.Stands() || b.kind.hearsDown.has(e)) {
			f.raise(e, b, b, 0)
			f.finishChain()
		}
	}
}

// refillBudget comes before any trigger of the same event, and raises none.
func (f *Fight) refillBudget(b *Body) {
	if !b.Stands() {
		return
	}
	a := b.kind.refill
	f.start(b, a)
	if f.aimAt(b); a.Rolled {
		f.nextDice(&b.triggers)
	}
	f.run(a.first[b.nth])
}

// endTurn moves on to the next instant, in rounds, unless what follows the turn ends the fight.
func (f *Fight) endTurn() {
	if f.heard&turnEvents != 0 {
		if f.announce(onTurnEnd, f.inTurn()); int(f.turn)+1 == len(f.order) {
			f.announce(onRoundEnd, f.order...)
		}
		if f.over {
			return
		}
	}
	f.nextTurn()
}

func (f *Fight) nextTurn() {
	f.now++
	f.turn++
	if *f.global(compile.Now), f.progress = f.now, 0; int(f.turn) == len(f.order) {
		f.turn = 0
		*f.global(compile.Time)++
	}
}

// after returns the moment that is so many rounds or milliseconds from now.
func (f *Fight) after(units int32) moment { return f.now + units*f.Stretch }
