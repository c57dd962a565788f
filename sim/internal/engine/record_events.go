package engine

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/result"
)

// This file writes the events that involve no dice.

func (r *recorder) enter(f *fight) {
	for _, b := range f.bodies {
		r.add(f, result.Event{
			Kind: result.EventEnter, Actor: b.seat, Subject: b.sheet.Name, Position: f.shownPlace(b),
			Left: float64(f.Slots[b.health]), Max: float64(f.Get(&b.maxHealth)),
		})
	}
}

func (r *recorder) use(f *fight, a *aim) {
	clear(r.pending)
	r.add(f, result.Event{Kind: result.EventUse, Actor: a.move.actor.seat, Target: a.target.seat, Subject: a.move.id})
}

// refuse marks the last use as taken back.
func (r *recorder) refuse() {
	i := len(r.events) - 1
	for r.events[i].Kind != result.EventUse {
		i--
	}
	r.events[i].Outcome = "refused"
}

func (r *recorder) skip(f *fight, b *body) {
	why := "nothing is usable"
	for _, c := range b.conditions {
		if c.prevents && f.Slots[c.stacks] > 0 {
			why = c.id
		}
	}
	r.add(f, result.Event{Kind: result.EventSkip, Actor: b.seat, Outcome: why})
}

func (r *recorder) pay(f *fight, b *body, p *payment, before float64) {
	e := changeEvent(f, result.EventPay, b, p.stored, before)
	e.Actor, e.Target, e.Total = b.seat, "", -e.Total
	r.add(f, e)
}

func changeEvent(f *fight, kind result.EventKind, b *body, s stored, before float64) result.Event {
	e := result.Event{Kind: kind, Target: b.seat, Subject: s.name, Total: f.calc.Shown(f.read(s) - before), Left: f.calc.Shown(f.read(s))}
	if s.slot == b.health {
		e.Max = float64(f.Get(&b.maxHealth))
	}
	return e
}

func (r *recorder) modify(f *fight, b *body, c *change, before float64) {
	e := changeEvent(f, result.EventModify, b, c.stored, before)
	if c.symbols != nil {
		e.Total, e.Left, e.Outcome = 0, 0, shownValue(c.symbols[f.Slots[c.slot]])
	}
	r.add(f, e)
}

func (r *recorder) regen(f *fight, g *regen, before float64) {
	r.add(f, changeEvent(f, result.EventRegen, g.body, g.resource, before))
}

func (r *recorder) apply(f *fight, source *body, c *borne) {
	e := result.Event{Kind: result.EventApply, Actor: source.seat, Target: c.bearer.seat, Subject: c.id, Left: float64(f.Slots[c.stacks])}
	if expiry := f.Slots[c.expiry]; expiry != never {
		e.Lasts = f.shownSpan(expiry - f.now)
	}
	r.add(f, e)
}

func (r *recorder) applyFailed(f *fight, source, recipient *body, a *application) {
	why := "ignored"
	if a.borne == nil {
		why = "immune"
	}
	r.add(f, result.Event{Kind: result.EventApply, Actor: source.seat, Target: recipient.seat, Subject: a.id, Outcome: why})
}

func (r *recorder) remove(f *fight, c *borne, why ending) {
	r.add(f, result.Event{Kind: result.EventRemove, Target: c.bearer.seat, Subject: c.id, Outcome: string(why)})
}

func (r *recorder) down(f *fight, source, b *body) {
	r.add(f, result.Event{Kind: result.EventDown, Actor: source.seat, Target: b.seat})
}

func (r *recorder) revive(f *fight, b *body) {
	r.add(f, result.Event{Kind: result.EventRevive, Target: b.seat})
}

func (r *recorder) xp(f *fight, b *body, earned int) {
	level := b.sheet.Level
	if b.growth.level != zeroSlot {
		level = int(f.Slots[b.growth.level])
	}
	r.add(f, result.Event{Kind: result.EventXP, Actor: b.seat, Total: float64(earned), Left: float64(level)})
}

func (r *recorder) move(f *fight, b *body) {
	r.add(f, result.Event{Kind: result.EventMove, Actor: b.seat, Position: f.shownPlace(b)})
}

// toolEvent writes a windup, a shot or a lift.
func (r *recorder) toolEvent(f *fight, kind result.EventKind, b, target *body, lasts moment) {
	r.add(f, result.Event{Kind: kind, Actor: b.seat, Target: target.seat, Subject: b.sheet.Tool, Lasts: f.shownSpan(lasts)})
}

func (r *recorder) whiff(f *fight, b *body, why miss) {
	r.add(f, result.Event{Kind: result.EventWhiff, Actor: b.seat, Subject: b.sheet.Tool, Outcome: string(why)})
}

func (r *recorder) trigger(f *fight, t *trigger) {
	clear(r.pending)
	r.add(f, result.Event{Kind: result.EventTrigger, Actor: t.move.actor.seat, Subject: t.move.id, Outcome: string(t.rule.On)})
}

func (r *recorder) wear(f *fight, t *trigger, worn int32) {
	r.add(f, result.Event{Kind: result.EventWear, Actor: t.move.actor.seat, Subject: t.wear.name, Total: float64(worn), Left: float64(f.Slots[t.wear.slot])})
}

func (r *recorder) end(f *fight, outcome string) {
	r.add(f, result.Event{Kind: result.EventEnd, Subject: r.inRoom, Outcome: outcome})
	r.ended = true
}

func (r *recorder) room(id string) {
	r.inRoom, r.ended = id, false
	r.write(result.Event{Kind: result.EventRoom, Subject: id})
}

// afterFight writes what happens in a room once its fight is over.
func (r *recorder) afterFight(e result.Event) {
	e.Time = r.events[len(r.events)-1].Time
	r.write(e)
}

func (r *recorder) loot(b *body, loot model.Loot, count int32) {
	r.afterFight(result.Event{Kind: result.EventLoot, Target: b.seat, Subject: loot.Item, Total: float64(loot.Quantity), Left: float64(count)})
}

func (r *recorder) rest(f *fight, b *body, s stored, before float64) {
	r.afterFight(changeEvent(f, result.EventRest, b, s, before))
}

func (r *recorder) endCrawl(outcome string) {
	r.afterFight(result.Event{Kind: result.EventEnd, Outcome: outcome})
}
