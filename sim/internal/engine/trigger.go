package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/result"
)

// The limits of one chain: all that follows from a single action, pulse or expiry.
const (
	maxChainDepth  = 16
	maxChainLength = 100_000
)

// A trigger is one triggered rule of one kind.
type trigger struct {
	*program.Trigger
	on        event
	choosy    bool // some events of its kind do not concern it
	action    *action
	condition *condition // that owns it, if one does
	chance    *compile.Quantity
	threshold int64 // millionths of maximum health
	keeps     []keep
	wear      slot // the condition of the item that owns it, if that can wear out
}

// A keep is a slot of a trigger's owner's, and the register that holds it as it stood at the event.
type keep struct{ from, into slot }

// A queued trigger has heard an event. Unless it interrupts, it waits until the action, pulse or expiry that set it off is complete.
type queued struct {
	trigger       *trigger
	owner         *Body
	parties       [3]*Body
	amount, depth int32
	registers     int // their place in Fight.snapshots
}

// pending is what triggers have made of something that is not yet final.
type pending struct {
	cancelled bool
	target    *Body // if they gave it another
	registers int   // the place in Fight.saved of those that they may change
}

func (b *builder) triggers(k *kind) {
	for _, written := range k.Triggers {
		t := &trigger{
			Trigger: written, on: eventOf(written.On), action: b.unchosen(k, &written.Action),
			threshold: int64(math.Round(written.Threshold * program.Sure)), condition: k.condition(written.Condition),
		}
		t.choosy = t.About != "" || t.Gear != nil || t.on == onRest || t.on == onHealthBelow || t.on == onHealthAbove
		if written.Chance.Root != nil {
			s := b.Scope(k.Kind, k.Kind).OnItself()
			s.Action = &written.Action
			t.chance = new(s.Whole(written.Chance))
		}
		if t.Gear != nil && k.State(program.WearOf+t.Gear.Slot) != nil {
			t.wear = k.State(program.WearOf + t.Gear.Slot).Slot
		}
		if t.condition != nil && t.Sourced {
			k.KeepSource(t.condition.Condition)
		}
		for _, name := range t.Keeps {
			if into := b.Kept(name); into != 0 && name == "stacks" {
				t.keeps = append(t.keeps, keep{t.condition.Stacks, into})
			} else if into != 0 {
				t.keeps = append(t.keeps, keep{k.State(name).Slot, into})
			}
		}
		if t.Refills {
			k.refill = t.action
		} else if b.Plain || t.mayFire() {
			b.subscribe(k, t)
		}
	}
}

// mayFire is false if a trigger's guards have folded to never. Without a count it takes no dice to find that out.
func (t *trigger) mayFire() bool {
	flags, constant := t.action.tests.Constant()
	aim := &t.action.aim
	return (!constant || flags&usable == usable) && (!aim.lone || slices.ContainsFunc(aim.on, func(c candidate) bool { return c.possible && !c.shut }))
}

// heardWith returns those of some events that a trigger may answer if they have some tags.
func (b *builder) heardWith(among events, tags *compile.TagSet) (heard events) {
	for _, t := range b.listeners {
		if aim := &t.action.aim; (among &^ heard).has(t.on) &&
			(b.Plain || !aim.lone || slices.ContainsFunc(aim.on, func(c candidate) bool { return c.possible && tags.Allows(c.guards) })) {
			heard |= 1 << t.on
		}
	}
	return heard
}

func (b *builder) subscribe(k *kind, t *trigger) {
	b.listeners = append(b.listeners, t)
	on, hears := events(1)<<t.on, &k.hears
	if c := t.condition; c != nil {
		c.triggers, k.mayHear, hears = append(c.triggers, t), k.mayHear|on, &c.hears
	} else {
		k.triggers[t.on] = append(k.triggers[t.on], t)
	}
	if t.Of&program.Self != 0 {
		*hears |= on
	}
	if t.WhileDown {
		k.hearsDown |= on
	}
	if t.Of != program.Self {
		k.overhears, b.plan.overheard = k.overhears|on, b.plan.overheard|on
	}
}

// queue has the triggers that hear an event wait, with the registers as they are.
func (f *Fight) queue(h *happening) {
	waiting := len(f.queued)
	f.listen(&f.queued, h.subject, h)
	for _, b := range f.overhearing(h) {
		if b != h.subject && b.kind.overhears.has(h.event) {
			f.listen(&f.queued, b, h)
		}
	}
	if !f.forgets || len(f.queued) == waiting {
		return
	}
	f.snapshot(h)
	for i := waiting; i < len(f.queued); i++ {
		if q := &f.queued[i]; q.trigger.keeps != nil {
			q.registers = len(f.snapshots)
			own := f.snapshot(h)
			for _, k := range q.trigger.keeps {
				own[k.into-compile.FirstRegister] = *q.owner.At(k.from)
			}
		}
	}
}

func (f *Fight) snapshot(h *happening) []int32 {
	f.snapshots = append(f.snapshots, f.registers...)
	registers := f.snapshots[len(f.snapshots)-len(f.registers):]
	registers[compile.Tags-compile.FirstRegister] = h.tags
	return registers
}

// finishChain runs the triggers that are waiting, in the order raised, and those that they set off.
func (f *Fight) finishChain() {
	if (!prelude.Specialising || f.heard != 0) && len(f.queued) > 0 || f.forgets {
		f.runChain()
	}
}

func (f *Fight) runChain() {
	for i := 0; i < len(f.queued) && f.Fault == nil; i++ {
		q := &f.queued[i]
		if f.forgets {
			copy(f.registers, f.snapshots[q.registers:])
		}
		if *f.global(compile.Amount) = q.amount; f.answers(q) {
			f.depth = int(min(q.depth, maxChainDepth))
			f.fire(q, q.depth > maxChainDepth || i >= maxChainLength)
			f.targets = f.targets[:0]
		}
	}
	f.queued, f.snapshots, f.depth = f.queued[:0], f.snapshots[:0], 0
	clear(f.registers)
	*f.global(compile.Margin) = compile.MarginBias
}

// interrupt runs at once the triggers that may change something which is not yet final.
// They find its numbers in the registers, and leave them there.
func (f *Fight) interrupt(e event, subject, other *Body, tags *compile.TagSet) (p pending) {
	if subject.hearsAny(1 << e) {
		p = f.interruptNow(&happening{event: e, subject: subject, other: other, tags: tags.ID}, nil)
	}
	return p
}

// interruptNow calls between, if that is not nil, after each trigger that fires. It leaves in h what they make of its amount.
func (f *Fight) interruptNow(h *happening, between func()) (p pending) {
	own := *f.global(compile.Amount) // a trigger's, if this is one's doing
	*f.global(compile.Amount) = h.amount
	p = f.interruptBy(h.subject, h, between)
	for _, b := range f.overhearing(h) {
		if !p.cancelled && p.target == nil && b != h.subject && b.kind.overhears.has(h.event) {
			p = f.interruptBy(b, h, between)
		}
	}
	h.amount, *f.global(compile.Amount) = *f.global(compile.Amount), own
	return p
}

func (f *Fight) interruptBy(b *Body, h *happening, between func()) (p pending) {
	from := len(f.urgent)
	f.listen(&f.urgent, b, h)
	for i, to := from, len(f.urgent); i < to && !p.cancelled && p.target == nil && f.Fault == nil; i++ {
		q, frames, tags := &f.urgent[i], f.Frames, *f.global(compile.Tags)
		*f.global(compile.Tags) = h.tags
		answers := (q.trigger.condition == nil || *b.At(q.trigger.condition.Stacks) > 0) && f.answers(q)
		if f.Frames, *f.global(compile.Tags) = frames, tags; answers {
			var fired bool
			if p, fired = f.cutIn(q, h.tags); fired && between != nil {
				between()
			}
		}
	}
	f.urgent = f.urgent[:from]
	return p
}

// cutIn fires a trigger in the middle of the action under way.
func (f *Fight) cutIn(q *queued, tags int32) (p pending, fired bool) {
	var outer suspension
	if f.suspend(&outer, q.trigger.action) {
		f.pending, *f.global(compile.Tags) = pending{registers: outer.registers}, tags
		fired, p = f.fire(q, false), f.pending
		f.resumeCall(&outer)
	}
	return p, fired
}

// answers makes all the tests of a trigger that take no dice and start no call.
func (f *Fight) answers(q *queued) bool {
	t, owner := q.trigger, q.owner
	a := t.action
	f.Frames[expr.Actor] = owner.Frame
	switch {
	case !owner.Stands() && !a.WhileDown && (t.on != onDown || owner != q.parties[subject]),
		a.ready != 0 && *owner.At(a.ready) > f.now, t.wear != 0 && *owner.At(t.wear) == 0, !f.passes(a):
		return false
	case a.aim.lone:
		target := a.aim.party(owner, &q.parties)
		return a.aim.eligible(owner, target) && f.admits(owner, &a.aim, target, inReach)
	}
	return true
}

// affects reports whether the action under way can check and modify b.
func (f *Fight) affects(b *Body) bool { return b.Stands() || b == f.actor && f.action.WhileDown }

// passes reports whether the actor meets the guards of an action that no entry chooses, and can pay for it.
func (f *Fight) passes(a *action) bool { return a.free || f.Test(&a.tests)&usable == usable }

// fire runs a trigger that answers, and reports false if it finds no target or its chance fails.
func (f *Fight) fire(q *queued, tooLong bool) bool {
	t, owner := q.trigger, q.owner
	a := t.action
	f.start(owner, a)
	if f.parties = q.parties; a.aim.lone {
		f.targets = append(f.targets, a.aim.party(owner, &f.parties))
	} else if f.gather(&a.aim, nil); len(f.targets) == f.first {
		return false
	}
	if a.Cause != program.Upkeep || a.Rolled {
		f.nextDice(&owner.triggers)
	}
	switch {
	case t.chance != nil && !f.happens(f.roll(t.chance, &f.amounts)):
		return false
	case tooLong:
		f.Fail(chainTooLong(a))
	case t.Pulses:
		if *owner.At(t.condition.Stacks) > 0 {
			f.targets = f.targets[:f.first]
			f.runPulse(owner, t.condition)
		}
	default:
		if f.Watcher != nil && a.Cause != program.Upkeep {
			f.Tell(result.Event{Kind: result.EventTrigger, Actor: owner.Name, Subject: t.Name, Outcome: string(t.On)})
		}
		f.startTotal(a)
		if f.performOn(f.targets[f.first]); t.wear != 0 && t.Wear > 0 {
			f.wearOut(owner, t)
		}
	}
	return true
}

func (f *Fight) wearOut(owner *Body, t *trigger) {
	left := owner.At(t.wear)
	worn := min(int32(t.Wear), *left)
	if *left -= worn; f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventWear, Actor: owner.Name, Subject: t.Gear.ID, Total: float64(worn), Left: float64(*left)})
	}
}
