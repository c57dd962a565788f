package engine

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// An amount is what the damage and heal steps have in common.
type amount struct {
	*compile.Portion
	to     recipient
	halves int64 // of it that get through: 1 or 2
	waits  bool
	last   bool
	tags   *compile.TagSet
}

// A scale is what the outcome of a check does to the amounts under it.
type scale struct {
	dice  int32 // how often they are rolled
	times int32 // thousandths of their total
	by    int32 // the outcome, in Plan.scalers
}

var unscaled = scale{dice: 1, times: model.Unit}

// wholeScale is the product of times and halves that leaves an amount as it is.
const wholeScale = 2 * model.Unit

func (s stepper) amount(w *program.Amount, to model.Recipient, half bool, tags []string) amount {
	a := amount{to: recipientOf(to), halves: 2 - int64(bit(half)), waits: s.waits, last: s.last}
	if kind := s.Rules.Combat.Kinds[w.Kind]; kind != nil {
		a.tags = s.TagSet(s.action.Tags, tags, kind.Tags, []string{w.Kind})
	} else {
		a.tags = s.TagSet(s.action.Tags, tags, []string{w.Kind})
	}
	a.Portion = share(s, w, to, func() *compile.Portion { return s.Portion(w, to) })
	return a
}

// weigh rolls an amount, with a floor of 0, and scales it.
func (f *Fight) weigh(a *amount) (total, scaled int, told *result.Event) {
	if a.Dice != nil {
		total = f.rollDice(&a.Quantity, &f.amounts, int(f.dice))
	}
	total = max(total+f.Get(&a.Flat), 0)
	wide := uint64(int64(total)*int64(f.times)*a.halves+f.halfBias) / wholeScale
	if total > expr.Limit || wide > expr.Limit {
		f.Fail(expr.PastLimit(a.Place, float64(max(wide, uint64(total)))))
		wide = 0
	}
	if f.Watcher != nil {
		told = f.describe(a, total, int(wide))
	}
	return total, int(wide), told
}

// mustWait reports whether an amount must wait for other rolls, or may yet be taken back. If not, the price is paid now.
func (f *Fight) mustWait(a *amount, total int) bool {
	if a.waits && a.last && total != 0 {
		f.commit()
	}
	return a.waits && f.owing
}

// interruptAmount lets triggers change or cancel an amount.
func (f *Fight) interruptAmount(e event, subject, other *Body, a *amount, value int, told *result.Event) (changed int, cancelled bool) {
	own := *f.global(compile.Amount) // a trigger's, if this is one's damage
	*f.global(compile.Amount) = int32(value)
	cancelled = f.interrupt(e, subject, other, a.tags).cancelled
	changed, *f.global(compile.Amount) = max(int(*f.global(compile.Amount)), 0), own
	if told != nil && changed != value {
		told.Steps = append(told.Steps, result.Modifier{Name: string(eventNames[e]), Value: float64(changed)})
	}
	return changed, cancelled
}

// describe says how an amount has come about so far.
func (f *Fight) describe(a *amount, total, scaled int) *result.Event {
	e := &result.Event{Outcome: a.Kind, Modifiers: f.Named(a.Parts)}
	e.Dice, _ = f.Watcher.Rolled()
	step := func(name string, value int) {
		e.Steps = append(e.Steps, result.Modifier{Name: name, Value: float64(value)})
	}
	for _, d := range a.Dice {
		if d.Into != 0 && e.Steps == nil {
			step("roll", total)
		}
	}
	if f.times != model.Unit {
		step(f.Plan.scalers[f.by], int((int64(total)*int64(f.times)*2+f.halfBias)/wholeScale))
	}
	if a.halves == 1 {
		step("half", scaled)
	}
	return e
}

func (f *Fight) tellStages(a *amount, e *result.Event) {
	running := float64(*f.global(compile.Value))
	for _, stage := range a.Steps {
		if v := f.Eval(stage.Value); v != running {
			running, e.Steps = v, append(e.Steps, result.Modifier{Name: stage.Name, Value: f.Plan.Calc.Shown(v)})
		}
	}
}

func (f *Fight) tellHealth(kind result.EventKind, b *Body, change int32, backlash bool, e result.Event) {
	if e.Kind, e.Actor, e.Target, e.Subject, e.Total = kind, f.actor.Name, b.Name, f.action.Name, float64(change); backlash {
		e.Subject = "backlash"
	}
	if f.action.Cause == program.Pulsed && e.Dice == nil && e.Steps == nil && len(e.Modifiers) == 1 {
		e.Modifiers = nil // which would say its total twice
	}
	e.Left, e.Max = float64(f.Spare(b)), float64(f.MaxHealth(b))
	f.Tell(e)
}
