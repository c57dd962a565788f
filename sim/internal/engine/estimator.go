package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// An Estimator is a probe for those who ask many questions and can do with close answers.
// Big dice fall on four totals only, so a mean is exact but for rounding and floors.
type Estimator struct{ *Probe }

// NewEstimator returns an estimator of a single fight. It is not safe for concurrent use.
func NewEstimator(rules *model.Rules, fight model.Fight) (Estimator, error) {
	plan, err := Compile(&model.Setup{Rules: rules, Fight: fight}, Options{Plain: true}) // it is never played
	if err != nil {
		return Estimator{}, err
	}
	probe, err := plan.NewProbe()
	if err != nil {
		return Estimator{}, err
	}
	probe.fight.chance = coarse{probe.ways}
	return Estimator{probe}, nil
}

// coarse enumerates checks and small dice in full, and big dice roughly.
type coarse struct{ *enumerator }

func (c coarse) sum(s *dice.Stream, t dice.Term) int {
	const fewTotals = 8
	if lo, hi := t.Bounds(); c.unexplored() && t.Keep == 0 && hi-lo >= fewTotals && c.distributions[t].P == nil {
		c.distributions[t] = roughly(t)
	}
	return c.enumerator.sum(s, t)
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

// Estimate is Appraise, except that a formula's failure does not spoil the next question.
func (p Estimator) Estimate(actor int, action string, target int) (Appraisal, error) {
	defer func() { p.fight.Fault = nil }()
	_, a, err := p.find(actor, action, target)
	if err != nil {
		return Appraisal{}, err
	}
	// Every way that the dice can fall has the same check and flat damage, so they are worked out once.
	if a.damage != nil {
		defer func(flat number) { a.damage.flat = flat }(a.damage.flat)
		var flat number
		flat.Offset(int64(p.fight.Get(&a.damage.flat)))
		a.damage.flat = flat
	}
	if a.check != nil {
		formulas := a.check.lanes
		defer func() { a.check.lanes = formulas }()
		for _, roll := range []int{castNeed, resistNeed} {
			need, advantage := p.fight.needed(a, roll)
			a.check.lanes[roll], a.check.lanes[roll+1] = []*expr.Expr{expr.Const(need)}, []*expr.Expr{expr.Const(advantage)}
		}
	}
	return p.Appraise(actor, action, target)
}

// Suppose moves the probe to a later point of the fight, as far as formulas can tell:
// some rounds or seconds have passed, and everybody has a share of the health
// that they began with. It returns a function that moves it back.
func (p Estimator) Suppose(elapsed, healthShare float64) (undo func()) {
	f := p.fight
	before := slices.Clone(f.Slots)
	if f.time != zeroSlot {
		time := stored{slot: f.time, fraction: f.realtime}
		f.write(time, f.read(time)+float64(elapsed))
	}
	for _, b := range f.bodies {
		f.Slots[b.health] = int32(math.Ceil(float64(f.Slots[b.health]) * healthShare))
	}
	return func() { copy(f.Slots, before) }
}

// SetPool changes what is in a body's pool, if the rules have one.
func (p Estimator) SetPool(body int, points float64) {
	if pool := p.fight.bodies[body].pool; pool.slot != zeroSlot {
		p.fight.write(pool, float64(points))
	}
}

// Permits reports whether an action's requirements hold now. It overlooks cost, cooldown and range.
func (p Estimator) Permits(actor int, action string, target int) bool {
	e, a, err := p.find(actor, action, target)
	if err != nil {
		return false
	}
	f := p.fight
	permitted := f.failing(e.guards) == "" && f.failing(e.optionOn(a.target).guards) == ""
	f.Fault = nil // play will report it, if it comes to that
	return permitted
}

// Cooldown returns the rounds or seconds for which an action of the actor's list must
// wait after a use. It is 0 for a tool.
func (p Estimator) Cooldown(actor int, action string) float64 {
	for _, e := range p.fight.bodies[actor].entries {
		if e.move.id != action {
			continue
		}
		if p.fight.realtime {
			return float64(e.move.cooldown) / model.Unit
		}
		return float64(e.move.cooldown) / float64(p.fight.period)
	}
	return 0
}

// TriggerHarm returns the mean damage, less healing, of one firing of an owner's trigger,
// whatever its chance and its when. It is 0 if the trigger cannot aim at the target.
func (p Estimator) TriggerHarm(owner int, rule *model.Trigger, target int) (harm float64) {
	f := p.fight
	for _, t := range *f.bodies[owner].triggers.on(rule.On) {
		i := slices.IndexFunc(t.options, func(o option) bool { return o.target.index == target })
		if t.rule != rule || i < 0 {
			continue
		}
		p.ways.each(func() bool {
			h := f.weigh(t.options[i].aim, false, 0)
			harm += float64(p.ways.weight * float64(max(h.damage, 0)-max(h.healing, 0)))
			return f.Fault == nil
		})
		break
	}
	f.Fault = nil // play will report it, if it comes to that
	return harm
}
