package engine

import "slices"

// runTimers is the start of an instant: regeneration, pulses, expiries, then the shots and
// blows of tools. Bearers go in fight order, and a bearer's conditions oldest first.
func (f *Fight) runTimers() {
	if f.regens && f.now > 0 && f.now%f.Period == 0 {
		f.regenerate()
	}
	now := f.now
	for place, wakes := range f.wakes {
		if wakes <= now {
			f.runPulses(f.order[place])
		}
	}
	f.due = never // what is scheduled from here on lowers it by itself
	due := moment(never)
	for place, wakes := range f.wakes {
		if wakes <= now {
			wakes = f.runExpiries(f.order[place])
			f.wakes[place] = wakes
		}
		due = min(due, wakes)
	}
	if f.wielders {
		f.runTools()
	}
	if f.Plan.Plain {
		clear(f.wakes)
		due = 0
	} else if f.regens {
		due = min(due, f.nextTick())
	}
	f.due = min(f.due, due)
}

func (f *Fight) runPulses(b *Body) {
	if !slices.ContainsFunc(b.kind.pulsing, func(next slot) bool { return *f.At(b, next) <= f.now }) {
		return
	}
	from := f.noteConditions(b)
	for i, to := from, len(f.values); i < to; i++ {
		if c := b.kind.conditions[f.values[i]]; c.NextPulse != 0 {
			// Pulses that a trigger starts afresh wait for the next instant, or this might never end.
			timer := f.At(b, c.NextPulse)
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

// runExpiries returns the earliest of b's deadlines that is left.
func (f *Fight) runExpiries(b *Body) moment {
	later, overdue := f.deadlinesOf(b)
	if !overdue {
		return later
	}
	from := f.noteConditions(b)
	for i, to := from, len(f.values); i < to; i++ {
		if c := b.kind.conditions[f.values[i]]; *f.At(b, c.Expiry) <= f.now {
			f.remove(b, c, b, expired)
			f.keepUnderCeilings(b, b)
			f.finishChain()
		}
	}
	f.values = f.values[:from]
	if later, overdue = f.deadlinesOf(b); overdue {
		return f.now
	}
	return later
}

// deadlinesOf returns the earliest of b's deadlines that is yet to come, and whether any has come already.
func (f *Fight) deadlinesOf(b *Body) (later moment, overdue bool) {
	later = never
	note := func(s slot) {
		if t := *f.At(b, s); t > f.now {
			later = min(later, t)
		} else {
			overdue = true
		}
	}
	for _, index := range f.conditionsOf(b) {
		c := b.kind.conditions[index]
		if note(c.Expiry); c.NextPulse != 0 {
			note(c.NextPulse)
		}
	}
	if t := b.kind.tool; t != nil {
		note(t.strike)
		for _, s := range t.shots {
			note(s.arrival)
		}
	}
	return later, overdue
}

// schedule sets a deadline of b's.
func (f *Fight) schedule(b *Body, deadline slot, at moment) {
	*f.At(b, deadline) = at
	wakes := &f.wakes[f.places[b.Index]]
	*wakes, f.due = min(*wakes, at), min(f.due, at)
}
