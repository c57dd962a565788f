package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/result"
)

// A damage step takes health. Only what its recipient had counts as damage, and the rest is
// overkill. What a body does to itself is taken, but not dealt.
type damage struct {
	amount
	hits     bool // it raises hit and being_hit
	backlash bool
	counter  compile.Counter
}

func (s stepper) Damage(w *program.Damage) step {
	d := &damage{amount: s.amount(w.Amount, w.To, w.Half, w.Tags), backlash: w.Backlash}
	if d.landing = (*blow)(d); w.Backlash {
		d.counter = s.Actor().Counter("backlash", "")
	} else {
		d.counter, d.hits = s.counter("damage"), s.action.Cause <= program.Struck && d.to != toActor
	}
	return d
}

func (d *damage) run(f *Fight) step {
	if !d.waits && !f.recipient(d.to).Stands() {
		f.noteDealt(0, 0)
		return d.next
	}
	total, scaled := f.weigh(&d.amount)
	value, cancelled := int32(scaled), false
	if f.actor.hearsAny(1<<beforeDealing) && !d.backlash {
		if value, cancelled = f.interruptAmount(beforeDealing, f.actor, f.recipient(d.to), &d.amount, value); cancelled {
			f.noteDealt(0, 0)
			return d.next
		}
	}
	if d.Stages != nil {
		*f.global(compile.Value) = value
		if value = int32(f.Get(d.Stages)); f.Watcher != nil {
			f.tellStages(&d.amount)
		}
	}
	if f.Gauge != nil {
		f.Gauge.Weighed(Weight{Portion: d.Portion, To: f.recipient(d.to), Backlash: d.backlash, Rolled: total, Amount: int(value)})
	}
	if f.owing && d.waits {
		if d.mustWait(total) {
			f.hold(waiting{d.landing, f.target, value, !d.backlash, total == 0, f.told})
			return d.next
		}
		f.commit()
	}
	(*blow)(d).land(f, value)
	return d.landed
}

func (f *Fight) noteDealt(dealt, overkill int32) {
	f.note(compile.Dealt, dealt)
	f.note(compile.Overkill, overkill)
}

func (f *Fight) addDealt(dealt int32) {
	if !prelude.Specialising || f.Plan.Reads(compile.TotalDealt) || f.Plan.Reads(compile.Dealt) { // a use step makes one of the other
		*f.global(compile.TotalDealt) += dealt
	}
}

// A blow is damage as it lands. As a step it is one that has waited, and leads nowhere.
type blow damage

func (d *blow) run(f *Fight) step {
	d.land(f, f.landing.amount)
	return nil
}

func (d *blow) land(f *Fight, value int32) {
	if b := f.recipient(d.to); b.hearsAny(1<<beforeDamage) && b.Stands() && !d.backlash {
		var cancelled bool
		if value, cancelled = f.interruptAmount(beforeDamage, b, f.actor, &d.amount, value); cancelled {
			f.noteDealt(0, 0)
			return
		}
	}
	source, b := f.actor, f.recipient(d.to)
	before := b.Health()
	if before == 0 && !d.backlash {
		f.noteDealt(0, 0)
		return
	}
	taken, owed := min(value, before), false
	if f.looped {
		value, taken, owed = f.strikeInLoop(source, b, value)
		source, b = f.actor, f.recipient(d.to)
	}
	if !owed {
		*b.At(compile.Health) = before - taken
		f.noteWound(b, before)
	}
	f.noteDealt(taken, value-taken)
	*b.Sample(b.damageTaken) += int64(taken)
	if source != b {
		f.addDealt(taken)
		*source.Sample(source.damage) += int64(taken)
	}
	if source != b || d.backlash {
		source.count(d.counter, int64(taken))
	}
	if taken == before || source.hearsAny(blowEvents) || b.hearsAny(blowEvents) || owed || b.kind.tiedToHealth || f.Watcher != nil {
		d.follow(f, before, taken, value, owed)
	}
}

// follow draws the consequences of a blow.
func (d *blow) follow(f *Fight, before, taken, value int32, owed bool) {
	source, b := f.actor, f.recipient(d.to)
	if f.Watcher != nil {
		f.tellHealth(result.EventDamage, b, value, d.backlash)
	}
	if d.hits {
		f.raiseTagged(onHit, source, b, taken, d.tags)
		f.raiseTagged(onBeingHit, b, source, taken, d.tags)
	}
	if taken > 0 && source != b {
		f.raiseTagged(onDealing, source, b, taken, d.tags)
	}
	if taken > 0 {
		f.raiseTagged(onDamaged, b, source, taken, d.tags)
	}
	if source != b {
		*source.Sample(source.overkill) += int64(value - taken)
	}
	if (!owed || source == b) && (taken == before || b.hearsAny(1<<onHealthBelow) || b.kind.tiedToHealth) {
		if f.healthChanged(source, b, before); !b.Stands() && d.waits {
			f.felled = int32(b.Index + 1)
		}
	}
}
