package engine

import (
	"github.com/balancelab/balancelab/sim/internal/compile"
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
func (f *Fight) Advance() *Body { return f.advanceTo(f.now + 1) }

// Next is Advance for as long as it takes. It returns nil once the fight is no longer [Fight.On].
func (f *Fight) Next() *Body { return f.advanceTo(f.Horizon) }

func (f *Fight) advanceTo(end moment) *Body {
	for f.now < end && !f.over && f.Fault == nil {
		fresh := f.progress&opened == 0
		if fresh {
			if f.now >= f.due {
				f.runTimers()
			}
			if f.heard&turnEvents != 0 {
				f.startTurns()
			}
			if f.over {
				break
			}
			f.progress |= opened
		}
		if f.realtime {
			if b := f.nextToAct(); b != nil {
				return b
			}
			continue
		}
		b := f.order[f.turn]
		if !b.Stands() {
			f.endTurn()
			continue
		}
		if *b.Sample(b.turns) += int64(bit(fresh)); *b.At(compile.Held) == 0 {
			return b
		}
		f.Pass(b, 0)
	}
	return nil
}

// startTurns starts a round if one is due, and the turn that begins now. In real time all turns
// of a round start together, once those of the last have ended.
func (f *Fight) startTurns() {
	switch {
	case !f.realtime:
		if f.turn == 0 {
			f.announce(onRoundStart, f.order)
		}
		f.announce(onTurnStart, f.order[f.turn:f.turn+1])
	case f.now >= *f.global(compile.NextRound):
		*f.global(compile.NextRound) += moment(f.Plan.Rules.Turn.Length)
		if f.now > 0 {
			f.announce(onTurnEnd, f.order)
			f.announce(onRoundEnd, f.order)
		}
		f.announce(onRoundStart, f.order)
		f.announce(onTurnStart, f.order)
	}
}

// announce raises an event for each of some bodies that stands or hears it while down, for as long as the fight lasts.
func (f *Fight) announce(e event, bodies []*Body) {
	for _, b := range bodies {
		if e == onTurnStart && f.budgeted && !f.over {
			f.refillBudget(b)
		}
		if b.hears.has(e) && (b.Stands() || b.kind.hearsDown.has(e)) && !f.over {
			f.raise(e, b, b, 0)
			f.finishChain()
		}
	}
}

// refillBudget comes before any trigger of the same event, and raises none.
func (f *Fight) refillBudget(b *Body) {
	a := b.kind.refill
	f.start(b, a)
	if f.aimAt(b); a.Rolled && b.Stands() {
		f.nextDice(&b.triggers)
	}
	f.run(a.on[b.nth].first)
}

// endTurn moves on to the next instant, in rounds, unless what follows the turn ends the fight.
func (f *Fight) endTurn() {
	if f.heard&turnEvents != 0 {
		if f.announce(onTurnEnd, f.order[f.turn:f.turn+1]); int(f.turn)+1 == len(f.order) {
			f.announce(onRoundEnd, f.order)
		}
		if f.over {
			return
		}
	}
	f.nextTurn()
}

func (f *Fight) nextTurn() {
	f.clock = clock{now: f.now + 1, turn: f.turn + 1}
	if *f.global(compile.Now) = f.now; int(f.turn) == len(f.order) {
		f.turn = 0
		*f.global(compile.Time)++
	}
}

// after returns the moment that is so many rounds or milliseconds from now.
func (f *Fight) after(units int32) moment { return f.now + units*f.Stretch }
