package engine

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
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

const (
	turnEvents   events = 1<<onRoundStart | 1<<onRoundEnd | 1<<onTurnStart | 1<<onTurnEnd
	actionEvents events = 1<<beforeAction | 1<<beforeTargeted | 1<<onUsed
	rollEvents   events = 1<<beforeRoll | 1<<beforeRollAgainst | 1<<onRolled | 1<<onRolledAgainst
	blowEvents   events = 1<<onHit | 1<<onBeingHit | 1<<onDealing | 1<<onDamaged | 1<<onHealthBelow
)

// A happening is an event as it is raised.
type happening struct {
	event          event
	unarmed        bool // it is a hit or a crit that no weapon made
	tags           int32
	subject, other *Body
	amount         int32
	before         int32      // the subject's health, if it has crossed a threshold
	about          *condition // if it is about one
	rest           string     // the id of one
}

func (b *Body) hearsAny(some events) bool {
	if prelude.Specialising && (b.kind.hears&some != 0 || b.kind.mayHear&some == 0) {
		return b.kind.hears&some != 0
	}
	return b.hears&some != 0
}

// raise and its like are small enough to be inlined, since there is seldom anybody to hear.
func (f *Fight) raise(e event, subject, other *Body, amount int32) {
	if subject.hearsAny(1 << e) {
		f.queueTagged(e, subject, other, amount, nil)
	}
}

func (f *Fight) raiseTagged(e event, subject, other *Body, amount int32, tags *compile.TagSet) {
	if subject.hearsAny(1 << e) {
		f.queueTagged(e, subject, other, amount, tags)
	}
}

func (f *Fight) raiseAbout(e event, b, other *Body, c *condition) {
	if b.hearsAny(1 << e) {
		f.queueAbout(e, b, other, c)
	}
}

func (f *Fight) queueTagged(e event, subject, other *Body, amount int32, tags *compile.TagSet) {
	h := happening{event: e, subject: subject, other: other, amount: amount}
	if tags != nil {
		h.tags, h.unarmed = tags.ID, !f.action.Armed
	}
	f.queue(&h)
}

func (f *Fight) queueAbout(e event, b, other *Body, c *condition) {
	if !c.Hidden {
		f.queue(&happening{event: e, subject: b, other: other, about: c, tags: c.tags.ID})
	}
}

// listenAfresh works out what b hears, with the conditions that it has.
func (b *Body) listenAfresh() {
	b.hears = b.kind.hears
	for i := int32(1); i <= *b.At(compile.Applied); i++ {
		b.hears |= b.condition(i).hears
	}
}

// overhearing returns those who may hear an event after its subject, in fight order. They see no turn of the fallen.
func (f *Fight) overhearing(h *happening) []*Body {
	if f.overheard.has(h.event) && (!turnEvents.has(h.event) || h.subject.Stands()) {
		return f.overhearers
	}
	return nil
}

// listen adds the triggers of b's that an event concerns: its own as listed, and then those of its conditions, oldest first.
func (f *Fight) listen(list *[]queued, b *Body, h *happening) {
	side := program.Self
	if b != h.subject {
		side = sidesOf(b, h.subject)
	}
	for _, t := range b.kind.triggers[h.event] {
		if t.Of&side != 0 && (!t.choosy || f.concerns(t, h)) {
			f.enlist(list, t, b, b, h)
		}
	}
	if !b.kind.mayHear.has(h.event) {
		return
	}
	for i := int32(1); i <= *b.At(compile.Applied); i++ {
		c := b.condition(i)
		for _, t := range c.triggers {
			if t.on == h.event && t.Of&side != 0 && f.concerns(t, h) {
				from := b
				if c.Source != 0 {
					from = f.Bodies[*b.At(c.Source)]
				}
				f.enlist(list, t, b, from, h)
			}
		}
	}
}

func (f *Fight) enlist(list *[]queued, t *trigger, owner, from *Body, h *happening) {
	*list = append(*list, queued{})
	q := &(*list)[len(*list)-1] // filled in place, which spares a copy
	q.trigger, q.owner, q.parties[subject], q.parties[other], q.parties[source] = t, owner, h.subject, h.other, from
	q.amount, q.depth, q.registers = h.amount, int32(f.depth+1), len(f.snapshots)
}

func (f *Fight) concerns(t *trigger, h *happening) bool {
	switch h.event {
	case onHit, onCrit: // a weapon answers only what it is used for
		return !h.unarmed || t.Gear == nil || !t.Gear.IsWeapon
	case onRest:
		return t.About == h.rest
	case onHealthBelow, onHealthAbove:
		line := t.threshold * int64(f.MaxHealth(h.subject))
		return (int64(h.before)*program.Sure < line) != (int64(h.subject.Health())*program.Sure < line)
	default:
		return t.About == "" || t.About == h.about.ID
	}
}
