package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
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
	if w.Backlash {
		d.counter = s.Actor().Counter("backlash", "")
	} else {
		d.counter, d.hits = s.counter("damage"), s.action.Cause <= program.Struck && d.to != toActor
	}
	return d
}

func (d *damage) run(f *Fight) {
	b := f.recipient(d.to)
	if !d.waits && !b.Stands() {
		*f.global(compile.Dealt), *f.global(compile.Overkill) = 0, 0
		return
	}
	total, value, told := f.weigh(&d.amount)
	if f.actor.hears.has(beforeDealing) && !d.backlash {
		var cancelled bool
		if value, cancelled = f.interruptAmount(beforeDealing, f.actor, b, &d.amount, value, told); cancelled {
			*f.global(compile.Dealt), *f.global(compile.Overkill) = 0, 0
			return
		}
	}
	if d.Stages != nil {
		*f.global(compile.Value) = int32(value)
		if value = f.Get(d.Stages); told != nil {
			f.tellStages(&d.amount, told)
		}
	}
	if f.Gauge != nil {
		f.Gauge.Weighed(Weight{Portion: d.Portion, From: f.actor, To: b, Backlash: d.backlash, Rolled: total, Amount: value})
	}
	if f.mustWait(&d.amount, total) {
		f.hold(waiting{(*blow)(d), f.target, int32(value), !d.backlash, total == 0, told})
	} else if (*blow)(d).land(f, int32(value), told); !d.waits {
		f.felled = nil
	}
}

// A blow is damage as it lands.
type blow damage

func (d *blow) run(f *Fight) { d.land(f, f.landing.amount, f.landing.told) }

func (d *blow) land(f *Fight, value int32, told *result.Event) {
	source, b := f.actor, f.recipient(d.to)
	if b.hears.has(beforeDamage) && b.Stands() && !d.backlash {
		changed, cancelled := f.interruptAmount(beforeDamage, b, source, &d.amount, int(value), told)
		if value = int32(changed); cancelled {
			*f.global(compile.Dealt), *f.global(compile.Overkill) = 0, 0
			return
		}
	}
	before := b.Health()
	if before == 0 && !d.backlash {
		return
	}
	if f.looped {
		value = f.gate(b, value)
	}
	taken, owed := min(value, f.Spare(b)), f.looped && f.waits(source, b)
	if owed {
		f.owe(source, b, taken)
	} else {
		*b.At(compile.Health) = before - taken
		f.noteWound(b, before)
	}
	*f.global(compile.Dealt), *f.global(compile.Overkill) = taken, value-taken
	*b.Sample(b.kind.damageTaken) += int64(taken)
	if source != b {
		*f.global(compile.TotalDealt) += taken
		*source.Sample(source.kind.damage) += int64(taken)
		source.count(d.counter, int64(taken))
	} else if d.backlash {
		source.count(d.counter, int64(taken))
	}
	if f.Watcher != nil {
		f.tellHealth(result.EventDamage, b, value, d.backlash, *told)
	}
	if (source.hears|b.hears)&(1<<onHit|1<<onBeingHit|1<<onDealing|1<<onDamaged) != 0 {
		d.raise(f, source, b, taken)
	}
	if owed && source != b {
		*source.Sample(source.kind.overkill) += int64(value - taken)
	} else if taken == before || b.hears.has(onHealthBelow) || b.kind.tiedToHealth {
		if source != b {
			*source.Sample(source.kind.overkill) += int64(value - taken)
		}
		if f.healthChanged(source, b, before); !b.Stands() {
			f.felled = b
		}
	}
}

func (d *blow) raise(f *Fight, source, b *Body, taken int32) {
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
}
