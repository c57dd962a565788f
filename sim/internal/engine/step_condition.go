package engine

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// An apply step gives a condition. All of its numbers are worked out first.
type apply struct {
	onward
	to        recipient
	id        string
	condition *condition // nil if the recipient is immune
	lasts     duration
	stacks    *compile.Quantity // nil for one
	values    []compile.Quantity
}

func (s stepper) Apply(w *program.Apply) step {
	a := &apply{to: recipientOf(w.To), id: w.Condition.ID, condition: s.kinds[s.Recipient(w.To).Index].condition(w.Condition.ID)}
	if a.condition != nil {
		if a.lasts = s.duration(w.Lasts); w.Stacks.Root != nil {
			a.stacks = new(s.Whole(w.Stacks))
		}
		for i, v := range w.Values {
			a.values = append(a.values, s.For(a.condition.Values[i], v.Value))
		}
	}
	return s.effect(a)
}

func (a *apply) run(f *Fight) step {
	b, c := f.recipient(a.to), a.condition
	switch {
	case !b.Stands():
		return a.next
	case c == nil:
		a.fail(f, b, "immune")
		return a.next
	case c.Stacking == model.Ignore && *b.At(c.Stacks) > 0:
		a.fail(f, b, "ignored")
		return a.next
	case b.hearsAny(1<<beforeCondition) && !c.Hidden:
		if f.interruptNow(&happening{event: beforeCondition, subject: b, other: f.actor, about: c, tags: c.tags.ID}, nil).cancelled || !b.Stands() {
			a.fail(f, b, "cancelled")
			return a.next
		}
	}
	lasts, stacks, expiry := f.lasts(&a.lasts), 1, moment(never)
	if a.stacks != nil {
		stacks = min(f.roll(a.stacks, &f.amounts), int(c.Most))
	}
	if lasts > 0 {
		if expiry = f.after(lasts); c.PreventsActions && f.depth > f.using && !f.realtime && f.progress&opened != 0 && b == f.inTurn() {
			expiry++ // a trigger's stun came too late for this turn, so it outlasts the last of its own
		}
	}
	from := len(f.values)
	for i := range a.values {
		f.values = append(f.values, f.encoded(&a.values[i], c.Values[i]))
	}
	if f.Watcher != nil {
		f.tellDice(a.id)
	}
	if stacks > 0 && (lasts > 0 || a.lasts.varies == nil) {
		for i, v := range f.values[from:] {
			*b.At(c.Values[i].Slot) = v
		}
		f.apply(f.actor, b, c, int32(stacks), expiry)
	}
	f.values = f.values[:from]
	return a.next
}

func (a *apply) fail(f *Fight, b *Body, why string) {
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventApply, Actor: f.actor.Name, Target: b.Name, Subject: a.id, Outcome: why})
	}
}

// A remove step takes a condition away, or some of its stacks.
type remove struct {
	onward
	to        recipient
	condition *condition
	stacks    *compile.Quantity // nil for all
}

func (s stepper) Remove(w *program.Remove) step {
	r := &remove{to: recipientOf(w.To), condition: s.kinds[s.Recipient(w.To).Index].condition(w.Condition)}
	if r.condition == nil {
		return s.next
	}
	if w.Stacks.Root != nil {
		r.stacks = new(s.Whole(w.Stacks))
	}
	return s.effect(r)
}

func (r *remove) run(f *Fight) step {
	b := f.recipient(r.to)
	if stacks := b.At(r.condition.Stacks); r.stacks != nil && *stacks > 0 {
		if taken := int32(max(f.roll(r.stacks, &f.amounts), 0)); taken < *stacks {
			if *stacks -= taken; f.Watcher != nil {
				f.Tell(result.Event{Kind: result.EventModify, Target: b.Name, Subject: r.condition.ID, Total: float64(-taken), Left: float64(*stacks)})
			}
			return r.next
		}
	}
	f.remove(b, r.condition, f.actor, removed)
	return r.next
}
