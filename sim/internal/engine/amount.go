package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// An amount is what the damage and heal steps have in common.
type amount struct {
	*compile.Portion
	count, sides uint16 // of its dice, if those are one plain term that a crit multiplies
	to           recipient
	flat         expr.Number // a copy of the Portion's
	halves       int64       // of it that get through: 1 or 2
	waits        bool
	last         bool
	tags         *compile.TagSet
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
	a.flat = a.Flat
	if d := a.Dice; len(d) == 1 && d[0].Simple && d[0].Crits && max(d[0].Term.Count, d[0].Term.Sides) <= math.MaxUint16 {
		a.count, a.sides = uint16(d[0].Term.Count), uint16(d[0].Term.Sides)
	}
	return a
}

// scaledOnce returns the step of an amount. One that reads what has been dealt under an outcome is scaled already.
func (s stepper) scaledOnce(w *program.Amount, built step) step {
	if s.scaled && w.Flat.Root != nil && slices.ContainsFunc(w.Flat.Root.Names(), func(name string) bool { return slices.Contains(landed, name) }) {
		return &asItIs{built}
	}
	return built
}

var landed = []string{"dealt", "overkill", "total_dealt", "healed"}

type asItIs struct{ amount step }

func (a *asItIs) run(f *Fight) {
	times := f.times
	f.times = model.Unit
	a.amount.run(f)
	f.times = times
}

// weigh rolls an amount, with a floor of 0, and scales it.
func (f *Fight) weigh(a *amount) (total, scaled int) {
	if a.sides != 0 && f.Chance == nil {
		n := int(a.count) * int(f.dice)
		total, f.amounts = f.amounts.PeekSum(n, int(a.sides)), f.amounts.Skip(uint64(n))
	} else if a.Dice != nil {
		total = f.rollDice(&a.Quantity, &f.amounts, int(f.dice))
	}
	total = max(total+f.Get(&a.flat), 0)
	wide := uint64(int64(total)*int64(f.times)*a.halves+f.halfBias) / wholeScale
	if uint64(total)|wide >= expr.Limit || f.Watcher != nil {
		return total, f.vet(a, total, wide)
	}
	return total, int(wide)
}

// vet refuses an amount that is past the limit, and describes it to a watcher.
func (f *Fight) vet(a *amount, total int, scaled uint64) int {
	if total > expr.Limit || scaled > expr.Limit {
		f.Fail(expr.PastLimit(a.Place, float64(max(scaled, uint64(total)))))
		scaled = 0
	}
	if f.Watcher != nil {
		f.told = f.describe(a, total, int(scaled))
	}
	return int(scaled)
}

// mustWait reports whether an amount must wait for other rolls, or may yet be taken back. If not, the price is paid now.
func (f *Fight) mustWait(a *amount, total int) bool {
	if a.last && total != 0 {
		told := f.told
		f.commit()
		f.told = told
	}
	return f.owing
}

// interruptAmount lets triggers change or cancel an amount.
func (f *Fight) interruptAmount(e event, subject, other *Body, a *amount, value int32) (changed int32, cancelled bool) {
	h := happening{event: e, subject: subject, other: other, tags: a.tags.ID, amount: value}
	cancelled = f.interruptNow(&h, nil).cancelled
	if changed = max(h.amount, 0); f.told != nil && changed != value {
		f.told.Steps = append(f.told.Steps, result.Modifier{Name: string(eventNames[e]), Value: float64(changed)})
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

func (f *Fight) tellStages(a *amount) {
	e, running := f.told, float64(*f.global(compile.Value))
	for _, stage := range a.Steps {
		if v := f.Eval(stage.Value); v != running {
			running, e.Steps = v, append(e.Steps, result.Modifier{Name: stage.Name, Value: f.Plan.Calc.Shown(v)})
		}
	}
}

func (f *Fight) tellHealth(kind result.EventKind, b *Body, change int32, backlash bool) {
	e := *f.told
	if e.Kind, e.Actor, e.Target, e.Subject, e.Total = kind, f.actor.Name, b.Name, f.action.Name, float64(change); backlash {
		e.Subject = "backlash"
	}
	if f.action.Cause == program.Pulsed && e.Dice == nil && e.Steps == nil && len(e.Modifiers) == 1 {
		e.Modifiers = nil // which would say its total twice
	}
	e.Left, e.Max = float64(f.Spare(b)), float64(f.MaxHealth(b))
	f.Tell(e)
}
