package play

import (
	"math"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// An Estimator is a probe for those who ask many questions and can do with close answers.
// Big dice fall on four totals only, so a mean is exact but for rounding and floors.
// A use with very many rolls is sampled.
type Estimator struct{ *Probe }

// NewEstimator returns an estimator of a single fight. It is not safe for concurrent use.
func NewEstimator(rules *model.Rules, fight model.Fight) (Estimator, error) {
	plan, err := Compile(&model.Setup{Rules: rules, Fight: fight}, Options{})
	if err != nil {
		return Estimator{}, err
	}
	probe, err := plan.NewProbe()
	if err != nil {
		return Estimator{}, err
	}
	probe.estimates = true
	known := map[dice.Term][]way{}
	probe.ways.rough = func(t dice.Term) []way {
		const fewTotals = 8
		plain := t == dice.Term{Count: t.Count, Sides: t.Sides, Negative: t.Negative}
		if plain && t.Count*(t.Sides-1) >= fewTotals && known[t] == nil {
			known[t] = waysOf(roughly(t))
		}
		return known[t]
	}
	return Estimator{probe}, nil
}

// roughly returns a distribution with a term's mean: the whole numbers around one
// standard deviation below it and one above.
func roughly(t dice.Term) dice.Distribution {
	lo, hi := t.Bounds()
	mean, sides := float64(float64(hi-lo)/2), float64(t.Sides)
	deviation := math.Sqrt(float64(t.Count) * (float64(sides*sides) - 1) / 12)
	least := math.Floor(mean - deviation)
	d := dice.Distribution{Min: lo + int(least), P: make([]float64, int(mean+deviation-least)+2)}
	for _, point := range []float64{mean - deviation - least, mean + deviation - least} {
		below, over := math.Modf(point)
		d.P[int(below)] += float64((1 - over) / 2)
		d.P[int(below)+1] += float64(over / 2)
	}
	return d
}

// Suppose moves the probe to a later point of the fight, as far as formulas can tell:
// some rounds or seconds have passed, and everybody has a share of the health
// that they began with. It returns a function that moves it back.
func (p Estimator) Suppose(elapsed, healthShare float64) (undo func()) {
	f, before := p.fight, new(engine.Snapshot)
	f.Save(before)
	time := compile.State{Fraction: f.Plan.Realtime}
	f.Slots[compile.Time] = time.Encode(f.Plan.Decode(&time, f.Slots[compile.Time]) + elapsed)
	for _, b := range f.Bodies {
		*f.At(b, compile.Health) = int32(math.Ceil(float64(f.Health(b)) * healthShare))
	}
	return func() { f.Load(before) }
}

// SetPool changes what is in a body's pool, if the rules have one.
func (p Estimator) SetPool(body int, points float64) {
	if b, pool := p.pool(body); pool != nil {
		p.fight.Write(b, pool, points)
	}
}

// Permits reports whether an action's requirements hold now. It overlooks cost, cooldown and range.
func (p Estimator) Permits(actor int, action string, target int) bool {
	f, e := p.fight, p.entry(actor, action)
	permitted := e != nil && f.ObstacleTo(f.Bodies[actor], e, f.Bodies[target]).Test > engine.TargetGuard
	f.Fault = nil // play will report it, if it comes to that
	return permitted
}

// Cooldown returns the rounds or seconds for which an action of the actor's list must
// wait after a use. It is 0 for a tool.
func (p Estimator) Cooldown(actor int, action string) float64 {
	if e := p.entry(actor, action); e != nil && e.Action != nil {
		return float64(e.Cooldown()*p.fight.Stretch) / float64(p.fight.Unit)
	}
	return 0
}

// PulseDamage returns the mean damage of one pulse of a condition, at its present stacks.
func (p Estimator) PulseDamage(source, bearer int, condition string) float64 {
	f := p.fight
	from, to := f.Bodies[source], f.Bodies[bearer]
	a, _ := p.measure(from, to, func() float64 { f.RehearsePulse(from, condition, to); return 0 }) // play reports a failure
	return a.Damage
}

// TriggerHarm returns the mean damage, less healing, of one firing of an owner's trigger,
// whatever its chance and its when. It is 0 if the trigger cannot aim at the target.
func (p Estimator) TriggerHarm(owner int, trigger string, target int) float64 {
	f := p.fight
	from, to := f.Bodies[owner], f.Bodies[target]
	a, _ := p.measure(from, to, func() float64 { f.RehearseTrigger(from, trigger, to); return 0 }) // play reports a failure
	return a.Damage - a.Healing
}
