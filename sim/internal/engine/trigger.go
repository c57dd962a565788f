package engine

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// The limits of one chain: all that follows from a single action, pulse or expiry.
const (
	maxChainDepth  = 16
	maxChainLength = 100_000
)

// A trigger is one triggered rule of one body.
type trigger struct {
	rule       *model.Trigger
	move       *move
	options    []option // in listed order
	owner      slot     // the rank of the condition that owns it, or zeroSlot
	wear       stored   // the condition of the item that owns it, if that can wear out
	onWeapon   bool     // that item is a weapon, whose hits and crits are the only ones that count
	fired      slot     // zeroSlot unless it has charges or reads uses
	millionths int      // its chance
	threshold  int64    // millionths of maximum health
}

// An event is a trigger that is waiting to run. Events wait until the action, pulse
// or expiry that raised them is complete, and then run in the order raised.
type event struct {
	trigger *trigger
	other   *body
	amount  int32
	depth   int
}

// triggerLists holds a body's triggers by the event that they wait for.
type triggerLists struct {
	start, hit, beingHit, crit, resisting, kill, down []*trigger
	applied, removed, below, above                    []*trigger
}

func (l *triggerLists) on(e model.Event) *[]*trigger {
	return map[model.Event]*[]*trigger{
		model.OnStart: &l.start, model.OnHit: &l.hit, model.OnBeingHit: &l.beingHit, model.OnCrit: &l.crit,
		model.OnResisting: &l.resisting, model.OnKill: &l.kill, model.OnDown: &l.down,
		model.OnConditionApplied: &l.applied, model.OnConditionRemoved: &l.removed,
		model.OnHealthBelow: &l.below, model.OnHealthAbove: &l.above,
	}[e]
}

// inTurn puts a body's own triggers first, as listed, and then those of its conditions, oldest first.
func (f *fight) inTurn(triggers []*trigger) []*trigger {
	if len(triggers) < 2 {
		return triggers
	}
	f.ranked = append(f.ranked[:0], triggers...)
	slices.SortStableFunc(f.ranked, func(x, y *trigger) int { return int(f.Slots[x.owner] - f.Slots[y.owner]) })
	return f.ranked
}

func (f *fight) raise(triggers []*trigger, other *body, amount int32) {
	for _, t := range f.inTurn(triggers) {
		f.queue(t, other, amount)
	}
}

// raiseAbout queues those of the triggers that c concerns.
func (f *fight) raiseAbout(triggers []*trigger, c *borne, other *body) {
	for _, t := range f.inTurn(triggers) {
		if t.rule.Condition == "" || t.rule.Condition == c.id {
			f.queue(t, other, 0)
		}
	}
}

// raiseBlow queues those of the actor's triggers that answer a's hit or crit.
func (f *fight) raiseBlow(triggers []*trigger, a *aim, amount int32) {
	for _, t := range f.inTurn(triggers) {
		if a.move.armed || !t.onWeapon {
			f.queue(t, a.target, amount)
		}
	}
}

func (f *fight) raiseThresholds(b, other *body, before, after int32) {
	triggers := b.triggers.above
	if after < before {
		triggers = b.triggers.below
	}
	for _, t := range f.inTurn(triggers) {
		line := t.threshold * int64(f.Get(&b.maxHealth))
		if wasBelow, isBelow := int64(before)*million < line, int64(after)*million < line; wasBelow != isBelow {
			f.queue(t, other, max(before-after, 0))
		}
	}
}

func (f *fight) queue(t *trigger, other *body, amount int32) {
	if t.owner == zeroSlot || f.Slots[t.owner] > 0 {
		f.events = append(f.events, event{t, other, amount, f.depth + 1})
	}
}

// runTriggers is small enough to be inlined, since there are seldom any.
func (f *fight) runTriggers() {
	if len(f.events) > 0 {
		f.runChain()
	}
}

func (f *fight) runChain() {
	for i := 0; i < len(f.events) && f.Fault == nil; i++ {
		e := f.events[i]
		if !f.fires(e) {
			continue
		}
		if e.depth > maxChainDepth || i >= maxChainLength {
			f.Fail(fmt.Errorf("triggers.%s: a chain of triggers passed the limit of %d deep or %d long; give it a cooldown, charges or a when",
				e.trigger.move.id, maxChainDepth, maxChainLength))
			break
		}
		f.depth = e.depth
		f.fire(e)
	}
	f.events, f.depth = f.events[:0], 0
}

// fires decides whether an event's trigger runs, and leaves its targets in f.targets.
func (f *fight) fires(e event) bool {
	t, b := e.trigger, e.trigger.move.actor
	if !f.stands(b) && t.rule.On != model.OnDown || f.Slots[t.move.ready] > f.now ||
		t.rule.Charges > 0 && int(f.Slots[t.fired]) >= t.rule.Charges ||
		t.wear.slot != zeroSlot && f.Slots[t.wear.slot] == 0 {
		return false
	}
	f.Slots[amountSlot] = e.amount
	f.targets = f.targets[:0]
	for i := range t.options {
		o := &t.options[i]
		if (t.rule.Target != model.AtOther || o.target == e.other) &&
			(f.stands(o.target) || o.target == b || t.move.revives) && f.Get(&o.blocks) == 0 {
			f.targets = append(f.targets, o)
		}
	}
	if len(f.targets) == 0 {
		return false
	}
	f.nextDice(&f.seats[b.index].triggers)
	return t.millionths >= million || f.happens(t.millionths)
}

func (f *fight) fire(e event) {
	t, m := e.trigger, e.trigger.move
	if f.log != nil {
		f.log.trigger(f, t)
	}
	for i, o := range f.targets {
		f.hits[i] = f.weigh(o.aim, false, 0)
	}
	f.tally[m.counters.uses]++
	if m.ready != zeroSlot {
		f.Slots[m.ready] = f.now + m.cooldown
	}
	if t.fired != zeroSlot {
		f.Slots[t.fired]++
	}
	for i, o := range f.targets {
		f.land(o.aim, f.hits[i], byTrigger)
	}
	if m.own != nil {
		f.affectActor(m)
	}
	if t.rule.Wear > 0 && t.wear.slot != zeroSlot {
		worn := min(int32(t.rule.Wear), f.Slots[t.wear.slot])
		f.Slots[t.wear.slot] -= worn
		if f.log != nil {
			f.log.wear(f, t, worn)
		}
	}
}
