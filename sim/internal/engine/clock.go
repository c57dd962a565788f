package engine

import "github.com/balancelab/balancelab/internal/model"

// clock is the part of a fight's state that is not in slots.
type clock struct {
	now  moment
	turn int32 // the place in fight order of whoever acts next

	// A real-time instant takes several steps. These describe the one under way.
	timersRun bool
	waiting   bool // somebody is stopped by more than a timer
	restless  bool // and things have changed since, so the next tick must be visited
}

// step plays up to one action.
func (f *fight) step() { f.run(1, never) }

// run plays so many steps, unless the fight ends first or reaches until.
func (f *fight) run(steps int32, until moment) {
	for turn, index := range f.Slots[f.order:][:len(f.lineUp)] {
		f.lineUp[turn] = &f.express[index]
	}
	if !f.realtime {
		f.runRounds(f.now + min(steps, until-f.now))
		return
	}
	for ; steps > 0 && !f.over && f.now < until; steps-- {
		f.stepRealtime()
	}
}

// runRounds plays one combatant's instant after another.
func (f *fight) runRounds(until moment) {
	for !f.over && f.now < until {
		if f.now >= f.due {
			if f.runTimers(); f.over {
				return
			}
		}
		if b := f.lineUp[f.turn]; *b.health > 0 {
			*b.turns++
			f.acting = b.body
			acted := f.expressTurn(b)
			if f.acting = nil; !acted {
				f.passTurn(b.body)
			} else if f.over {
				return
			}
		}
		f.now++
		if f.turn++; f.turn == f.period {
			f.turn = 0
			if f.time != zeroSlot {
				f.Slots[f.time]++
			}
		}
	}
}

func (f *fight) passTurn(b *body) {
	if f.log != nil {
		f.log.skip(f, b)
	}
	switch {
	case f.Slots[b.held] > 0:
		f.tally[b.counters.held]++
	case !f.mobile || !f.walk(b):
		f.tally[b.counters.idle]++
	}
}

// stepRealtime goes on with the present instant until somebody has acted, or else
// moves to the next one.
func (f *fight) stepRealtime() {
	if !f.timersRun {
		f.timersRun = true
		if f.now >= f.due {
			if f.runTimers(); f.over {
				return
			}
		}
	}
	for ; int(f.turn) < len(f.bodies); f.turn++ {
		if b := f.lineUp[f.turn]; *b.health == 0 {
			f.wait(b.body, false, 0)
		} else if f.expressTurn(b) {
			f.restless = f.restless || f.waiting
			return
		}
	}
	if f.mobile {
		f.walkAll()
	}
	f.advance()
}

// advance jumps to the next instant at which anything can happen, so that a fight
// costs in proportion to its events and not to its ticks.
func (f *fight) advance() {
	next, restless := never, f.restless || f.plain || (f.waiting || f.mobile) && f.time != zeroSlot
	for _, s := range f.cooldowns {
		if t := f.Slots[s]; t > f.now {
			next = min(next, t)
		}
	}
	for _, s := range f.deadlines {
		if t := f.Slots[s]; t > f.now {
			next = min(next, t)
		} else {
			restless = true // a pulse without delay waits for the next instant
		}
	}
	if restless {
		next = min(next, f.nextTick())
	}
	if f.regens != nil {
		next = f.regenerateUntil(next)
	}
	f.clock = clock{now: next}
	if f.time != zeroSlot {
		f.write(stored{slot: f.time, fraction: true}, float64(next)/model.Unit)
	}
}

func (f *fight) nextTick() moment { return (f.now/f.period + 1) * f.period }

// runTimers is the start of an instant: regeneration, pulses, expiries, then the
// blows and shots of tools.
func (f *fight) runTimers() {
	if f.regens != nil && f.now > 0 && f.now%f.period == 0 {
		f.regenerate()
	}
	// What is scheduled meanwhile lowers f.due by itself.
	f.due = never
	if earliest(f.nextPulses) <= f.now {
		f.runPulses()
	}
	if f.now >= f.expiryDue {
		f.runExpiries()
	}
	due := earliest(f.nextPulses)
	if f.wielders {
		f.runTools()
		for _, s := range f.toolTimers {
			due = min(due, f.Slots[s])
		}
	}
	if f.plain {
		due, f.expiryDue = 0, 0
	} else if f.regens != nil {
		due = min(due, f.nextTick())
	}
	f.due = min(f.due, f.expiryDue, due)
}

func earliest(deadlines []moment) moment {
	first := never
	for _, at := range deadlines {
		first = min(first, at)
	}
	return first
}

// runPulses takes bearers in fight order, and a bearer's conditions oldest first.
func (f *fight) runPulses() {
	for turn := range f.bodies {
		for _, c := range f.oldestFirst(f.inOrder(int32(turn)), &f.timed) {
			// Pulses that a trigger starts afresh wait for the next instant, or this might never end.
			timer := &f.Slots[c.nextPulse]
			for next := *timer; c.pulses != nil && next <= f.now && next == *timer; next += c.interval {
				f.pulse(c)
			}
		}
	}
}

// runExpiries goes in the order of runPulses.
func (f *fight) runExpiries() {
	for turn := range f.bodies {
		for _, c := range f.oldestFirst(f.inOrder(int32(turn)), &f.timed) {
			if f.Slots[c.expiry] <= f.now {
				f.expire(c)
			}
		}
	}
	f.expiryDue = earliest(f.nextExpiries)
}

func (f *fight) expire(c *borne) {
	f.remove(c, c.bearer, expired)
	f.keepUnderCeilings(c.bearer, c.bearer)
	f.runTriggers()
}

// schedule sets a deadline.
func (f *fight) schedule(deadline slot, at moment) {
	f.Slots[deadline] = at
	f.due = min(f.due, at)
}
