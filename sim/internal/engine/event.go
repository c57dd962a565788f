package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// The limits of one chain: all that follows from a single action, pulse or expiry.
const (
	maxChainDepth  = 16
	maxChainLength = 100_000
)

// An event is the place of a model.Event in eventNames.
type event uint8

const (
	onStart event = iota
	onRoundStart
	onRoundEnd
	onTurnStart
	onTurnEnd
	onUsed
	onRolled
	onRolledAgainst
	onHit
	onBeingHit
	onCrit
	onResisting
	onDealing
	onDamaged
	onHealed
	onModified
	onKill
	onDown
	onRevived
	onConditionApplied
	onConditionRemoved
	onPulse
	onHealthBelow
	onHealthAbove
	onMoved
	onSummoned
	onRest
	beforeAction
	beforeTargeted
	beforeRoll
	beforeRollAgainst
	beforeDealing
	beforeDamage
	beforeHealing
	beforeCondition
)

var eventNames = [...]model.Event{
	onStart: model.OnStart, onRoundStart: model.OnRoundStart, onRoundEnd: model.OnRoundEnd, onTurnStart: model.OnTurnStart, onTurnEnd: model.OnTurnEnd,
	onUsed: model.OnUsed, onRolled: model.OnRolled, onRolledAgainst: model.OnRolledAgainst,
	onHit: model.OnHit, onBeingHit: model.OnBeingHit, onCrit: model.OnCrit, onResisting: model.OnResisting,
	onDealing: model.OnDealt, onDamaged: model.OnDamaged, onHealed: model.OnHealed, onModified: model.OnModified,
	onKill: model.OnKill, onDown: model.OnDown, onRevived: model.OnRevived,
	onConditionApplied: model.OnConditionApplied, onConditionRemoved: model.OnConditionRemoved, onPulse: model.OnPulse,
	onHealthBelow: model.OnHealthBelow, onHealthAbove: model.OnHealthAbove, onMoved: model.OnMoved, onSummoned: model.OnSummoned, onRest: model.OnRest,
	beforeAction: model.BeforeAction, beforeTargeted: model.BeforeTargeted, beforeRoll: model.BeforeRoll, beforeRollAgainst: model.BeforeRollAgainst,
	beforeDealing: model.BeforeDealing, beforeDamage: model.BeforeDamage, beforeHealing: model.BeforeHealing, beforeCondition: model.BeforeCondition,
}

func eventOf(name model.Event) event { return event(slices.Index(eventNames[:], name)) }

// events is a set of them.
type events uint64

func (s events) has(e event) bool { return s>>(e%64)&1 != 0 }

const turnEvents events = 1<<onRoundStart | 1<<onRoundEnd | 1<<onTurnStart | 1<<onTurnEnd

// A trigger is one triggered rule of one kind.
type trigger struct {
	*program.Trigger
	on        event
	action    *action
	condition *condition // that owns it, if one does
	chance    *compile.Quantity
	threshold int64          // millionths of maximum health
	wear      *compile.State // the condition of the item that owns it, if that can wear out
}

// A happening is an event as it is raised.
type happening struct {
	event          event
	subject, other *Body
	amount         int32
	before         int32      // the subject's health, if it has crossed a threshold
	about          *condition // if it is about one
	rest           string     // the id of one
	unarmed        bool       // it is a hit or a crit that no weapon made
	tags           *compile.TagSet
}

// A queued trigger waits until the action, pulse or expiry that set it off is complete.
type queued struct {
	trigger   *trigger
	owner     *Body
	parties   [3]*Body
	amount    int32
	depth     int
	registers int // their place in Fight.snapshots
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
			threshold: int64(math.Round(written.Threshold * program.Sure)),
		}
		if written.Chance.Root != nil {
			s := b.Scope(k.Kind, k.Kind).OnItself()
			s.Action = &written.Action
			t.chance = new(s.Whole(written.Chance))
		}
		if written.Gear != nil {
			t.wear = k.State(program.WearOf + written.Gear.Slot)
		}
		if t.condition = k.condition(written.Condition); t.condition != nil {
			t.condition.triggers = append(t.condition.triggers, t)
			if t.Sourced {
				k.KeepSource(t.condition.Condition)
			}
		} else {
			k.triggers = append(k.triggers, t)
		}
		if t.Of&program.Self != 0 {
			k.hears |= 1 << t.on
		}
		if t.WhileDown {
			k.hearsDown |= 1 << t.on
		}
		if t.Of != program.Self {
			k.overhears, b.plan.overheard = k.overhears|1<<t.on, b.plan.overheard|1<<t.on
		}
	}
}

// raise is small enough to be inlined, since there is seldom anybody to hear.
func (f *Fight) raise(e event, subject, other *Body, amount int32) {
	if subject.hears.has(e) {
		f.queue(&happening{event: e, subject: subject, other: other, amount: amount})
	}
}

func (f *Fight) raiseTagged(e event, subject, other *Body, amount int32, tags *compile.TagSet) {
	if subject.hears.has(e) {
		f.queue(&happening{event: e, subject: subject, other: other, amount: amount, tags: tags, unarmed: !f.action.Armed})
	}
}

// listeners calls answer for the subject's triggers, and then for those of others in fight order.
// A body's own come first, as listed, and then those of its conditions, oldest first.
func (f *Fight) listeners(h *happening, answer func(*Body, *trigger)) {
	f.listenersOf(h.subject, h, answer)
	if f.Plan.overheard.has(h.event) && (!turnEvents.has(h.event) || f.Stands(h.subject)) { // others see no turn of the fallen
		for _, b := range f.order {
			if b != h.subject && b.kind.overhears.has(h.event) {
				f.listenersOf(b, h, answer)
			}
		}
	}
}

func (f *Fight) listenersOf(b *Body, h *happening, answer func(*Body, *trigger)) {
	from := f.noteConditions(b)
	for i, to := from-1, len(f.values); i < to; i++ {
		triggers := b.kind.triggers
		if i >= from {
			triggers = b.kind.conditions[f.values[i]].triggers
		}
		for _, t := range triggers {
			if t.on == h.event && t.Of&sidesOf(b, h.subject) != 0 && f.concerns(t, h) && (t.condition == nil || *f.At(b, t.condition.Stacks) > 0) {
				answer(b, t)
			}
		}
	}
	f.values = f.values[:from]
}

func (f *Fight) concerns(t *trigger, h *happening) bool {
	switch h.event {
	case onHit, onCrit: // a weapon answers only what it is used for
		return !h.unarmed || t.Gear == nil || !t.Gear.IsWeapon
	case onRest:
		return t.About == h.rest
	case onHealthBelow, onHealthAbove:
		line := t.threshold * int64(f.MaxHealth(h.subject))
		return (int64(h.before)*program.Sure < line) != (int64(f.Health(h.subject))*program.Sure < line)
	default:
		return t.About == "" || t.About == h.about.ID
	}
}

func (f *Fight) partiesTo(h *happening, owner *Body, t *trigger) [3]*Body {
	parties := [3]*Body{subject: h.subject, other: h.other, source: owner}
	if c := t.condition; c != nil && c.Source != 0 {
		parties[source] = f.Bodies[*f.At(owner, c.Source)]
	}
	return parties
}

func (f *Fight) queue(h *happening) {
	registers := len(f.snapshots)
	if f.Plan.forgets {
		f.snapshots = append(f.snapshots, f.registers()...)
		f.setTags(f.snapshots[registers:], h.tags)
	}
	f.listeners(h, func(owner *Body, t *trigger) {
		f.queued = append(f.queued, queued{t, owner, f.partiesTo(h, owner, t), h.amount, f.depth + 1, registers})
	})
}

func (f *Fight) setTags(registers []int32, tags *compile.TagSet) {
	for _, s := range f.Plan.Tags {
		registers[s-compile.FirstRegister] = 0
	}
	if tags != nil {
		for _, s := range tags.Slots {
			registers[s-compile.FirstRegister] = 1
		}
	}
}

// finishChain runs the triggers that are waiting, in the order raised, and those that they set off.
func (f *Fight) finishChain() {
	if len(f.queued) > 0 || f.Plan.forgets {
		f.runChain()
	}
}

func (f *Fight) runChain() {
	for i := 0; i < len(f.queued) && f.Fault == nil; i++ {
		q := f.queued[i]
		if f.Plan.forgets {
			copy(f.registers(), f.snapshots[q.registers:])
		}
		f.globals[compile.Amount], f.depth = q.amount, min(q.depth, maxChainDepth)
		if f.fires(q.owner, q.trigger, q.parties) {
			if q.depth > maxChainDepth || i >= maxChainLength {
				f.Fail(chainTooLong(q.trigger.action))
				break
			}
			f.fire(q.trigger)
		}
		f.targets = f.targets[:0]
	}
	f.queued, f.snapshots, f.depth = f.queued[:0], f.snapshots[:0], 0
	for _, s := range f.Plan.Forgotten {
		f.Slots[s] = 0
	}
	f.globals[compile.Margin] = compile.MarginBias
}

// interrupt runs at once the triggers that may change something which is not yet final.
// They find its numbers in the registers, and leave them there.
func (f *Fight) interrupt(e event, subject, other *Body, tags *compile.TagSet) (p pending) {
	if subject.hears.has(e) {
		p = f.interruptNow(&happening{event: e, subject: subject, other: other, tags: tags}, nil)
	}
	return p
}

func (f *Fight) interruptNow(h *happening, between func()) (p pending) {
	f.listeners(h, func(owner *Body, t *trigger) {
		var outer frame
		if p.cancelled || p.target != nil || f.Fault != nil || !f.suspend(&outer, t.action) {
			return
		}
		f.pending = pending{registers: outer.registers}
		f.setTags(f.registers(), h.tags)
		fired := f.fires(owner, t, f.partiesTo(h, owner, t))
		if fired {
			f.fire(t)
		}
		p = f.pending
		if f.resumeCall(&outer); fired && between != nil {
			between()
		}
	})
	return p
}

// fires starts a call of a trigger, and decides whether that goes ahead.
func (f *Fight) fires(owner *Body, t *trigger, parties [3]*Body) bool {
	a := t.action
	f.start(owner, a)
	f.parties = parties
	if !f.Stands(owner) && !a.WhileDown && (t.on != onDown || owner != parties[subject]) || a.ready != 0 && *f.At(owner, a.ready) > f.now ||
		t.wear != nil && *f.At(owner, t.wear.Slot) == 0 || !f.passes(a) {
		return false
	}
	if f.gather(&a.aim, nil); len(f.targets) == f.first {
		return false
	}
	if a.Cause != program.Upkeep || a.Rolled {
		f.nextDice(&f.seats[owner.Index].triggers)
	}
	if t.chance == nil {
		return true
	}
	millionths := f.roll(t.chance, &f.amounts)
	if f.Chance != nil {
		return f.Chance.Happens(&f.rolls, min(max(millionths, 0), program.Sure))
	}
	return f.rolls.Roll(program.Sure) <= millionths
}

// affects reports whether the action under way can check and modify b.
func (f *Fight) affects(b *Body) bool { return f.Stands(b) || b == f.actor && f.action.WhileDown }

// passes reports whether the actor meets the guards of an action that no entry chooses, and can pay for it.
func (f *Fight) passes(a *action) bool {
	const all = permitted | supplied | affordable
	return f.Test(&a.tests)&all == all
}

func (f *Fight) fire(t *trigger) {
	owner := f.actor
	if t.Pulses {
		if *f.At(owner, t.condition.Stacks) > 0 {
			f.targets = f.targets[:f.first]
			f.pulse(owner, t.condition)
		}
		return
	}
	if f.Watcher != nil && t.Cause != program.Upkeep {
		f.Tell(result.Event{Kind: result.EventTrigger, Actor: owner.Name, Subject: t.Name, Outcome: string(t.On)})
	}
	f.globals[compile.TotalDealt] = 0
	if f.perform(); t.Wear > 0 && t.wear != nil {
		left := f.At(owner, t.wear.Slot)
		worn := min(int32(t.Wear), *left)
		if *left -= worn; f.Watcher != nil {
			f.Tell(result.Event{Kind: result.EventWear, Actor: owner.Name, Subject: t.wear.Name, Total: float64(worn), Left: float64(*left)})
		}
	}
}
