package engine

import "github.com/balancelab/balancelab/sim/internal/compile"

// runTimers is the start of an instant: regeneration, pulses, expiries, then the shots and
// blows of tools. Bearers go in fight order, and a bearer's conditions oldest first.
func (f *Fight) runTimers() {
	if f.regens && f.now > 0 && f.now%f.Period == 0 {
		f.regenerate()
	}
	now := f.now
	for _, b := range f.order {
		if b.wake <= now && b.kind.pulses {
			f.runPulses(b)
		}
	}
	f.due = never // what is scheduled from here on lowers it by itself
	due := moment(never)
	for _, b := range f.order {
		if b.wake <= now {
			f.runExpiries(b)
		}
		due = min(due, b.wake)
	}
	f.due = min(f.due, due)
	if f.wielders {
		f.runTools()
	}
	if f.Plan.Plain {
		for _, b := range f.order {
			b.wake, f.due = 0, 0
		}
	} else if f.regens {
		f.due = min(f.due, f.nextTick())
	}
}

func (f *Fight) runPulses(b *Body) {
	from := f.noteConditions(b)
	for i, to := from, len(f.values); i < to; i++ {
		if c := b.kind.conditions[f.values[i]]; c.NextPulse != 0 {
			// Pulses that a trigger starts afresh wait for the next instant, or this might never end.
			timer := b.At(c.NextPulse)
			for next := *timer; next <= f.now && next == *timer; {
				next += c.Interval * f.Stretch
				*timer = next
				f.pulse(b, c)
				f.finishChain()
			}
		}
	}
	f.values = f.values[:from]
}

func (f *Fight) runExpiries(b *Body) {
	if !f.rewake(b) {
		return
	}
	from := f.noteConditions(b)
	for i, to := from, len(f.values); i < to; i++ {
		if c := b.kind.conditions[f.values[i]]; *b.At(c.Expiry) <= f.now {
			f.remove(b, c, b, expired)
			f.keepUnderCeilings(b, b)
			f.finishChain()
		}
	}
	if f.values = f.values[:from]; f.rewake(b) {
		b.wake = f.now
	}
}

// rewake sets b to wake at the earliest of its deadlines that is yet to come, and reports whether any has come already.
func (f *Fight) rewake(b *Body) (overdue bool) {
	later, now := moment(never), f.now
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
	if t := b.kind.tool; t != nil {
		note(t.strike)
		for i := range t.shots {
			note(t.shots[i].arrival)
		}
	}
	b.wake = later
	return overdue
}

// schedule sets a deadline of b's.
func (f *Fight) schedule(b *Body, deadline slot, at moment) {
	*b.At(deadline), b.wake, f.due = at, min(b.wake, at), min(f.due, at)
}
