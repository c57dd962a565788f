package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// A heal step gives health, up to the maximum. Health that is above it stays, unless the rules let it pass maxima.
type heal struct {
	amount
	revives bool
	counter compile.Counter
}

func (s stepper) Heal(w *program.Heal) step {
	h := &heal{s.amount(w.Amount, w.To, w.Half, w.Tags), w.Revives, s.counter("healing")}
	h.landing = (*healing)(h)
	return h
}

func (h *heal) run(f *Fight) step {
	total, value := f.weigh(&h.amount)
	if f.Gauge != nil {
		f.Gauge.Weighed(Weight{Portion: h.Portion, To: f.recipient(h.to), Healing: true, Rolled: total, Amount: value})
	}
	if f.owing && h.waits {
		if h.mustWait(total) {
			f.hold(waiting{h.landing, f.target, int32(value), true, total == 0, f.told})
			return h.next
		}
		f.commit()
	}
	(*healing)(h).land(f, int32(value))
	return h.landed
}

// healing is to a heal what a blow is to damage.
type healing heal

func (h *healing) run(f *Fight) step {
	h.land(f, f.landing.amount)
	return nil
}

func (h *healing) land(f *Fight, value int32) {
	b := f.recipient(h.to)
	if *f.global(compile.Healed) = 0; !b.Stands() && (!h.revives || f.hasFelled(b)) {
		return
	}
	if b.hearsAny(1 << beforeHealing) {
		var cancelled bool
		if value, cancelled = f.interruptAmount(beforeHealing, b, f.actor, &h.amount, value); cancelled {
			return
		}
	}
	rules, before := f.Plan.Rules, b.Health()
	limit := before + value
	if rules.Attributes.Roles.MaxHealth != "" {
		limit = int32(f.MaxHealth(b))
	} else if limit > expr.Limit {
		f.Fail(expr.PastLimit(b.Kind.Place(rules.Attributes.Roles.Health), float64(limit)))
	}
	given := max(min(value, limit-before), 0)
	*b.At(compile.Health), *f.global(compile.Healed) = before+given, given
	if f.actor.count(h.counter, int64(given)); f.Watcher != nil {
		f.tellHealth(result.EventHeal, b, given, false)
	}
	if before > limit && rules.Policy.PassesMaxima {
		f.lowerTo(b, b.Kind.State(rules.Attributes.Roles.Health), float64(limit))
	}
	if given > 0 {
		f.raiseTagged(onHealed, b, f.actor, given, h.tags)
	}
	f.healthChanged(f.actor, b, before)
}
