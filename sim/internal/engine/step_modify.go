package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// A modify step works out the next values of some states, and then gives them those.
type modify struct {
	onward
	to      recipient
	changes []compile.Change
	fixed   []setting // of an upkeep, which nobody is told of
}

type setting struct {
	slot  slot
	value int32
}

func (s stepper) Modify(w *program.Modify) step {
	m := &modify{to: recipientOf(w.To)}
	for _, c := range s.Changes(w) {
		plain := c.Slot != compile.Health && c.Next.Dice == nil && !c.Fraction && !c.Timer && c.Of == nil && c.Limit == nil
		if value, constant := c.Next.Flat.Constant(); constant && plain && s.action.Cause == program.Upkeep && !s.Plain {
			m.fixed = append(m.fixed, setting{c.Slot, int32(value)})
		} else {
			m.changes = append(m.changes, c)
		}
	}
	if m.changes == nil && m.fixed == nil {
		return s.next
	}
	return s.effect(m)
}

func (m *modify) run(f *Fight) step {
	b := f.recipient(m.to)
	if !f.affects(b) {
		return m.next
	}
	if len(m.changes) > 0 {
		m.change(f, b)
	}
	for _, s := range m.fixed {
		*b.At(s.slot) = s.value
	}
	return m.next
}

func (m *modify) change(f *Fight, b *Body) {
	from, health := len(f.values), b.Health()
	for i := range m.changes {
		c := &m.changes[i]
		next := f.encoded(&c.Next, c.State)
		if c.Timer {
			next = f.retimed(*b.At(c.Slot), f.units(int(next)), c.Sets)
		}
		if c.Of != nil && (*b.At(c.Of.Stacks) == 0 || c.Timer && !c.Sets && *b.At(c.Slot) == never) { // no such condition, or no end to put off
			next = *b.At(c.Slot)
		}
		f.values = append(f.values, next)
	}
	before := f.values[from:]
	for i := range m.changes {
		at := b.At(m.changes[i].Slot)
		*at, before[i] = before[i], *at
	}
	for i := range m.changes {
		c := &m.changes[i]
		if c.Limit != nil {
			f.Write(b, c.State, min(f.Read(b, c.State), float64(f.Get(c.Limit))))
		}
		if c.Timer && c.Of != nil {
			f.schedule(b, c.Slot, *b.At(c.Slot))
		} else if c.Timer {
			b.setTimer(c.Slot, *b.At(c.Slot))
			f.Stir()
		}
		if f.Watcher != nil && f.action.Cause != program.Upkeep {
			f.tellDice(c.Name)
			f.Tell(f.Changed(result.EventModify, b, c.State, before[i]))
		}
	}
	if f.values = f.values[:from]; f.action.Cause != program.Upkeep {
		f.raiseTagged(onModified, b, f.actor, 0, f.action.tags)
	}
	if b.Health() != health {
		f.healthChanged(f.actor, b, health)
	}
}

// retimed returns when a timer ends that is to have so many units left. In rounds, adding to one that runs moves it
// by whole rounds, or it would pass from its owner's turn to the present one.
func (f *Fight) retimed(end moment, units int32, sets bool) moment {
	if sets || f.realtime || end <= f.now || end == never {
		return f.after(units)
	}
	left := (end - f.now + f.Stretch - 1) / f.Stretch
	return max(end+(units-left)*f.Stretch, f.now)
}

// A settle step lowers health and pool to maxima that have fallen.
type settle struct {
	onward
	to recipient
}

func (s stepper) Settle(w *program.Settle) step {
	if s.kinds[s.Recipient(w.To).Index].ceilings == nil {
		return s.next
	}
	return s.effect(&settle{to: recipientOf(w.To)})
}

func (s *settle) run(f *Fight) step {
	if b := f.recipient(s.to); b.Stands() {
		f.keepUnderCeilings(f.actor, b)
	}
	return s.next
}
