package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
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
		turns := int64(^f.progress & opened / opened)
		if turns != 0 {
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
		if *b.Sample(b.turns) += turns; *b.At(compile.Held) == 0 {
			return b
		}
		f.Pass(b, 0)
	}
	return nil
}

// Apply makes a legal move of b's. It passed over others for want of something.
func (f *Fight) Apply(b *Body, m Move, wants Wants) {
	e := m.Entry
	f.start(b, e.action)
	f.nextDice(&b.actions)
	if wants&lacking != 0 && !f.realtime {
		f.starve(b, wants)
	}
	if e.aim.single && e.action.heard == 0 && f.Watcher == nil {
		f.targets = f.targets[:1]
		f.targets[0] = m.Target
		f.performOn(m.Target)
	} else {
		f.aimAndAct(m)
	}
	f.targets = f.targets[:0]
	f.spend(1)
	f.finishChain()
	if f.over || !f.byTurns {
		f.afterMove()
	} else {
		f.nextTurn()
	}
}

func (f *Fight) aimAndAct(m Move) {
	if f.target = m.Target; m.Aimed || m.Entry.aim.single {
		f.gather(&m.Entry.aim, m.Target)
	} else {
		f.gather(&m.Entry.aim, nil)
	}
	f.act()
}

// afterMove ends the turn, if one move is all that it holds.
func (f *Fight) afterMove() {
	switch {
	case f.over && f.looped:
		f.settleDebts()
		fallthrough
	case f.realtime:
		if f.progress&stalled != 0 {
			f.progress |= restless
		}
	case f.over:
	case f.budgeted:
		f.progress |= did
	default:
		f.endTurn()
	}
}

// Pass makes no move, for want of something. In rounds b then takes a stride if it wishes.
func (f *Fight) Pass(b *Body, wants Wants) {
	if f.realtime {
		f.wait(b, wants)
		f.turn++
		return
	}
	f.starve(b, wants)
	held := *b.At(compile.Held) > 0
	to := b.Place()
	if f.Mobile && !held && f.affords(b, b.kind.moving) {
		to = f.destination(b)
	}
	goesOn := to != b.Place() && b.kind.moving != nil
	if f.Watcher != nil && f.progress&did == 0 && !goesOn {
		f.tellSkip(b)
	}
	switch {
	case f.moveTo(b, to):
		f.progress |= did
		f.payAll(b, b.kind.moving)
		if f.finishChain(); goesOn || f.over {
			return
		}
	case f.progress&did != 0:
	case held:
		b.count(b.held, 1)
	default:
		b.count(b.idle, 1)
	}
	f.endTurn()
}

// Stir has the next tick visited, for a body that may change its mind at any.
func (f *Fight) Stir() {
	if f.realtime {
		f.progress |= restless
	}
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
	a.on[b.nth].steps.run(f)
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

// nextToAct returns the next in fight order who is free to act, or else ends the real-time instant.
func (f *Fight) nextToAct() *Body {
	for ; int(f.turn) < len(f.order); f.turn++ {
		switch b := f.order[f.turn]; {
		case f.looped && !f.inPhase(b):
		case !b.Stands() || *b.At(compile.Busy) > f.now:
			f.wait(b, 0)
		case *b.At(compile.Held) > 0:
			f.wait(b, Ready)
		case b.page.cooled(b, f.now) == 0 && b.page.next == nil && !b.Kind.Steered:
			f.wait(b, 0)
		default:
			return b
		}
	}
	if f.looped {
		if f.settleDebts(); f.over {
			return nil
		}
	}
	if f.Mobile {
		f.walkAll()
	}
	if !f.over {
		f.nextInstant()
	}
	return nil
}

// wait records a real-time pass, and whether more than a timer stops b.
func (f *Fight) wait(b *Body, wants Wants) {
	if wants&Ready != 0 {
		f.progress |= stalled
	}
	if b.starved.Counter|b.starvedItems.Counter != 0 {
		f.starveFrom(b, wants)
	}
}

// nextInstant jumps to the next one at which anything can happen, so that a fight
// costs in proportion to its events and not to its ticks.
func (f *Fight) nextInstant() {
	p := f.Plan
	next, ticks := moment(never), f.progress&restless != 0 || p.Plain || p.ReadsTimers || p.ReadsTime && (f.progress&stalled != 0 || f.Mobile)
	for _, s := range f.cooldowns {
		if t := *f.global(s); t > f.now {
			next = min(next, t)
		}
	}
	for _, b := range f.order {
		if b.wake < next {
			overdue := f.rewake(b)
			if next = min(next, b.wake); overdue { // a pulse without delay waits for the next instant
				b.wake, ticks = f.now, true
			}
		}
	}
	if p.heard&turnEvents != 0 {
		next = min(next, *f.global(compile.NextRound))
	}
	if ticks {
		next = min(next, f.nextTick())
	}
	if f.regens {
		next = f.regenerateUntil(next)
	}
	f.spend(1)
	f.clock = clock{now: next}
	if *f.global(compile.Now) = next; p.ReadsTime {
		*f.global(compile.Time) = int32(math.Float32bits(float32(float64(next) / model.Unit)))
	}
}

func (f *Fight) nextTick() moment { return (f.now/f.Period + 1) * f.Period }

// after returns the moment that is so many rounds or milliseconds from now.
func (f *Fight) after(units int32) moment { return f.now + units*f.Stretch }
