package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/result"
)

// A payment takes from a state, down to 0.
type payment struct {
	*compile.State
	amount *expr.Expr
	whole  int32 // the amount, if it and the state are plain integers; else 0
	pool   bool
	told   bool
}

func (b *builder) payments(s compile.Scope, costs []program.Cost) (payments []payment) {
	for _, cost := range costs {
		p := payment{State: s.Actor().State(cost.State), amount: s.Payment(cost), told: cost.Kind != program.Ration}
		if v, constant := p.amount.Constant(); constant && !p.Fraction && v <= expr.Limit {
			p.whole = int32(v)
		}
		p.pool = cost.State == b.Rules.Attributes.Roles.Pool
		payments = append(payments, p)
	}
	return payments
}

// A pay step follows the rolls of an action, of which the last may have paid already.
type pay struct {
	next    step
	refuses bool // an amount of 0
}

func (p *pay) run(f *Fight) step {
	if f.owing {
		if p.refuses && f.takeBack() {
			return nil
		}
		f.commit()
	}
	return p.next
}

// commit ends the rolls of the action under way: it counts the use, pays the price, and lands the effects that wait.
func (f *Fight) commit() {
	a, b := f.action, f.actor
	f.owing = false
	b.count(a.uses, 1)
	if a.occupies && f.depth == 0 {
		if b.kind.reaction > 0 {
			b.setTimer(compile.Busy, f.now+b.kind.reaction)
		}
		*b.At(compile.Acted) = bit(f.Mobile)
	}
	if a.ready != 0 {
		b.startCooldown(a.timer, f.after(f.lasts(&a.cooldown)))
	}
	if payments := f.action.payments; len(payments) > 0 {
		f.payAll(f.actor, payments)
	}
	if len(f.waiting) > f.waited {
		f.landWaiting()
	}
}

func (f *Fight) payAll(b *Body, payments []payment) {
	health := b.Health()
	for i := range payments {
		p := &payments[i]
		at, short := b.At(p.Slot), false
		before := *at
		if p.whole != 0 {
			*at, short = before-min(p.whole, max(before, 0)), before < p.whole
		} else {
			has, amount := f.Read(b, p.State), f.Eval(p.amount)
			*at, short = p.Encode(has-min(amount, max(has, 0))), has < amount
		}
		if p.pool {
			f.note(compile.Overdrawn, bit(short))
		}
		if f.Watcher != nil && p.told {
			e := f.Changed(result.EventPay, b, p.State, before)
			e.Actor, e.Target, e.Total = b.Name, "", -e.Total
			f.Tell(e)
		}
	}
	if b.Health() != health { // once all is paid, so that the order of costs decides nothing
		f.healthChanged(b, b, health)
	}
}

func (f *Fight) affords(b *Body, payments []payment) bool {
	for i := range payments {
		if *b.At(payments[i].Slot) < payments[i].whole {
			return false
		}
	}
	return true
}

func bit(b bool) int32 { return prelude.Bit(b) }

// A duration is whole rounds, or milliseconds.
type duration struct {
	fixed  int32
	varies *compile.Quantity // in thousandths of a round or a second
}

func (s stepper) duration(t program.Time) duration {
	if t.Varies.Root != nil {
		return duration{varies: new(s.Whole(t.Varies))}
	}
	return duration{fixed: s.Units(int64(t.Fixed))}
}

func (f *Fight) lasts(d *duration) int32 {
	if d.varies == nil {
		return d.fixed
	}
	return f.rollUnits(d.varies)
}

func (f *Fight) rollUnits(q *compile.Quantity) int32 { return f.units(f.roll(q, &f.amounts)) }

func (f *Fight) units(thousandths int) int32 {
	return f.Plan.Units(int64(max(thousandths, 0)))
}
