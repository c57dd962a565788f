package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/result"
)

// An amount is what the damage and heal steps have in common.
type amount struct {
	flat         expr.Number // a copy of the Portion's
	count, sides uint16      // of its dice as scaled, if those are one plain term; else 0
	factor, bias int64       // its total is multiplied by the first and the second added, in parts of wholeScale
	general      bool        // its dice are not, and so take the general way
	to           recipient
	waits, last  bool
	half         bool
	refusable    bool // its action is taken back if it comes to 0
	next, landed step // what follows, and what that comes to once it has landed
	landing      step // what it is once it has waited
	*compile.Portion
	scale
	tags *compile.TagSet
}

// A scale is what the outcomes of checks do to the amounts under them.
type scale struct {
	dice  int64  // how often they are rolled
	times int64  // thousandths of their total
	by    string // the nearest of those outcomes
}

var unscaled = scale{dice: 1, times: model.Unit}

// wholeScale is the factor that leaves an amount as it is.
const wholeScale = 2 * model.Unit

// scaledNames are those of amounts that have been scaled already.
var scaledNames = []string{"dealt", "overkill", "total_dealt", "healed"}

func (s stepper) amount(w *program.Amount, to model.Recipient, half bool, tags []string) amount {
	a := amount{to: recipientOf(to), waits: s.waits, last: s.last, half: half, refusable: s.action.RefuseZero, next: s.next, landed: oncePaid(s.next), scale: s.scale}
	if kind := s.Rules.Combat.Kinds[w.Kind]; kind != nil {
		a.tags = s.TagSet(s.action.Tags, tags, kind.Tags, []string{w.Kind})
	} else {
		a.tags = s.TagSet(s.action.Tags, tags, []string{w.Kind})
	}
	if a.times != model.Unit && w.Flat.Root != nil && slices.ContainsFunc(w.Flat.Root.Names(), func(name string) bool { return slices.Contains(scaledNames, name) }) {
		a.times = model.Unit
	}
	if a.factor = a.times * (2 - int64(bit(half))); s.Rules.D20.Halves == model.HalvesUp {
		a.bias = wholeScale - 1
	}
	a.Portion = share(s, sharing{piece: w, to: to}, func() *compile.Portion { return s.Portion(w, to) })
	a.flat = a.Flat
	if d := a.Dice; len(d) == 1 && d[0].Simple && d[0].Crits && max(int64(d[0].Term.Count)*a.dice, int64(d[0].Term.Sides)) <= math.MaxUint16 {
		a.count, a.sides = uint16(d[0].Term.Count)*uint16(a.dice), uint16(d[0].Term.Sides)
	} else {
		a.general = d != nil
	}
	return a
}

// weigh rolls an amount, with a floor of 0, and scales it.
func (f *Fight) weigh(a *amount) (total, scaled int) {
	if a.general || f.Chance != nil {
		total = f.rollDice(&a.Quantity, &f.amounts, int(a.dice)) + f.Get(&a.flat)
	} else {
		total = f.Get(&a.flat)
		for n := a.count; n > 0; n-- {
			total += f.amounts.Roll(int(a.sides))
		}
	}
	total = max(total, 0)
	wide := uint64(total)
	if !prelude.Specialising || a.factor != wholeScale {
		wide = uint64(int64(total)*a.factor+a.bias) / wholeScale
	}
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

// mustWait reports whether an amount must wait for other rolls, or may yet be taken back.
func (a *amount) mustWait(total int) bool { return !a.last || a.refusable && total == 0 }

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
	if a.times != model.Unit {
		step(a.by, int((int64(total)*a.times*2+a.bias)/wholeScale))
	}
	if a.half {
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
