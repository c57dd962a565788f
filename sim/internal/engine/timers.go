package engine

import "github.com/balancelab/balancelab/sim/internal/compile"

// alarms say when to look at deadlines again: none comes earlier, though one may have been put off since.
type alarms struct{ pulse, expiry moment } // a tool's count as expiries

// openInstant runs regeneration, pulses, expiries, the shots and blows of tools, and then the start of
// turns. Bearers go in fight order, and a bearer's conditions oldest first.
func (f *Fight) openInstant() {
	if f.regenerates && f.now > 0 && f.now%f.Period == 0 {
		for _, b := range f.regenerators {
			f.regenerate(b)
		}
	}
	// What is scheduled meanwhile lowers the fight's alarms by itself.
	now := f.now
	if next := moment(never); now >= f.pulse {
		f.pulse = never
		for _, b := range f.order {
			if b.pulse <= now {
				f.runPulses(b)
			}
			next = min(next, b.pulse)
		}
		f.pulse = min(f.pulse, next)
	}
	if next := moment(never); now >= f.expiry {
		f.expiry = never
		for _, b := range f.order {
			if b.expiry <= now {
				f.runExpiries(b)
			}
			next = min(next, b.expiry)
		}
		f.expiry = min(f.expiry, next)
	}
	if f.due = min(f.pulse, f.expiry); f.busyOpenings {
		f.finishOpening()
	}
}

func (f *Fight) finishOpening() {
	if f.wielders {
		f.runTools()
	}
	if f.regenerates {
		f.due = min(f.due, f.nextTick())
	}
	if f.Plan.Plain {
		f.ringAll()
	}
	if f.heard&turnEvents != 0 {
		f.due = 0
		f.startTurns()
	}
}

// ringAll has all timers looked at afresh.
func (f *Fight) ringAll() {
	f.alarms, f.due = alarms{}, 0
	for _, b := range f.Bodies {
		b.alarms, b.readiness, b.lacks = alarms{}, readiness{}, lacksUnknown
	}
}

func (f *Fight) runPulses(b *Body) {
	if b.pulse = never; len(b.kind.pulsing) == 1 { // so their order does not matter
		f.runPulsesOf(b, b.kind.pulsing[0])
		return
	}
	from := f.noteConditions(b)
	for i, to := from, len(f.values); i < to; i++ {
		if c := b.kind.conditions[f.values[i]]; c.NextPulse != 0 {
			f.runPulsesOf(b, c)
		}
	}
	f.values = f.values[:from]
}

// runPulsesOf leaves those that a trigger starts afresh for the next instant, or it might never end.
func (f *Fight) runPulsesOf(b *Body, c *condition) {
	timer := b.At(c.NextPulse)
	for next := *timer; next <= f.now && next == *timer; {
		next += c.Interval * f.Stretch
		*timer = next
		f.runPulse(b, c)
		f.finishChain()
	}
	b.pulse = min(b.pulse, *timer)
}

func (f *Fight) runExpiries(b *Body) {
	b.expiry = never
	from := f.noteConditions(b)
	for i, to := from, len(f.values); i < to; i++ {
		c := b.kind.conditions[f.values[i]]
		if at := *b.At(c.Expiry); at > f.now {
			b.expiry = min(b.expiry, at)
		} else {
			f.expire(b, c)
		}
	}
	if f.values = f.values[:from]; b.kind.tool != nil {
		for _, s := range b.kind.tool.deadlines {
			b.expiry = min(b.expiry, *b.At(s))
		}
	}
}

func (f *Fight) expire(b *Body, c *condition) {
	f.remove(b, c, b, expired)
	f.keepUnderCeilings(b, b)
	f.finishChain()
}

// nextDeadline returns the earliest of b's that is yet to come, and whether any has come already.
func (f *Fight) nextDeadline(b *Body) (later moment, overdue bool) {
	later, now := never, f.now
	note := func(s slot) {
		if t := *b.At(s); t > now {
			later = min(later, t)
		} else {
			overdue = true
		}
	}
	for i := *b.At(compile.Applied); i > 0; i-- {
		c := b.condition(i)
		if note(c.Expiry); c.NextPulse != 0 {
			note(c.NextPulse)
		}
	}
	if b.kind.tool != nil {
		for _, s := range b.kind.tool.deadlines {
			note(s)
		}
	}
	return later, overdue
}

// schedule sets a deadline of b's other than a pulse.
func (f *Fight) schedule(b *Body, deadline slot, at moment) {
	*b.At(deadline), b.expiry, f.expiry, f.due = at, min(b.expiry, at), min(f.expiry, at), min(f.due, at)
}

func (f *Fight) schedulePulse(b *Body, c *condition, at moment) {
	*b.At(c.NextPulse), b.pulse, f.pulse, f.due = at, min(b.pulse, at), min(f.pulse, at), min(f.due, at)
}
