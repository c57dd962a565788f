package engine

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// A regen refills one resource by gain/per points a tick, exactly.
type regen struct {
	resource  *compile.State
	limit     expr.Number
	carry     slot // the part of a point gathered so far, in units of 1/per
	gain, per int64
	whileDown bool
}

func (b *builder) regens(k *kind) {
	const million = 1_000_000
	for _, name := range slices.Sorted(maps.Keys(b.Rules.Regen)) {
		rule, resource := b.Rules.Regen[name], k.State(name)
		maximum := cmp.Or(rule.Max, "MAX_"+name)
		if !b.Rules.Policy.StartAsStored && !b.Rules.Symbols.Has("attribute", maximum) {
			b.Failf("resource_regen.%s: there is no %s to refill it up to; name its maximum, as in max = \"FULL\"", name, maximum)
		}
		limit, amount := b.Alone(k.Kind).Attribute(maximum), int64(math.Round(rule.Amount*million))
		if limit.Is(0) || amount <= 0 || rule.Per <= 0 || resource.Symbols != nil {
			continue
		}
		if most := b.Alone(k.Kind).Maximum(resource); most != nil {
			limit = b.Calc.Min(limit, most)
		}
		tick := int64(model.Unit)
		if b.Realtime {
			tick = int64(b.Rules.Combat.Tick)
		}
		rate := new(big.Rat).Mul(big.NewRat(amount, million), big.NewRat(tick, int64(rule.Per)))
		if !rate.Num().IsInt64() || rate.Denom().BitLen() > 30 {
			b.Failf("resource_regen.%s: this rate cannot be stepped exactly; write amount and per_seconds with fewer digits", name)
			continue
		}
		k.regens = append(k.regens, regen{
			resource: resource, limit: b.Tables.Sum(limit), carry: k.Variable(0), gain: rate.Num().Int64(), per: rate.Denom().Int64(),
			whileDown: rule.When != "" && rule.When != "active" && resource.Slot != compile.Health && k.Sheet.Summoner == 0,
		})
	}
}

// room returns what a resource may grow to, or what it has if it does not grow now.
func (f *Fight) room(b *Body, r *regen) (has, limit float64) {
	if has = f.Read(b, r.resource); r.whileDown || b.Stands() {
		return has, float64(f.Of(b, &r.limit))
	}
	return has, has
}

// regenerate runs one tick. All of a body's resources read their limits before any of them
// grows, and what follows from its health comes last.
func (f *Fight) regenerate(b *Body) {
	regens, health := b.kind.regens, b.Health()
	f.limits = f.limits[:0]
	for i := range regens {
		_, limit := f.room(b, &regens[i])
		f.limits = append(f.limits, limit)
	}
	for i, limit := range f.limits {
		f.refill(b, &regens[i], limit)
	}
	if b.Health() != health {
		f.healthChanged(b, b, health)
		f.finishChain()
	}
}

// refill gives r one tick. At the limit the carry is frozen, not cleared.
func (f *Fight) refill(b *Body, r *regen, limit float64) {
	before, has := *b.At(r.resource.Slot), f.Read(b, r.resource)
	if has >= limit {
		return
	}
	carry := int64(*b.At(r.carry)) + r.gain
	if *b.At(r.carry) = int32(carry); carry < r.per {
		return
	}
	*b.At(r.carry) = int32(carry % r.per)
	if f.Write(b, r.resource, min(has+float64(carry/r.per), limit)); f.Watcher != nil {
		f.Tell(f.Changed(result.EventRegen, b, r.resource, before))
	}
}

// regenerateUntil brings next forward to the first tick that yields a whole point,
// and credits the ticks that are skipped on the way there.
func (f *Fight) regenerateUntil(next moment) moment {
	first, period := f.nextTick(), f.Period
	if next <= first {
		return next
	}
	f.growing = f.growing[:0]
	for _, b := range f.Bodies {
		for i := range b.kind.regens {
			r := &b.kind.regens[i]
			if has, limit := f.room(b, r); has < limit {
				idle := (r.per - int64(*b.At(r.carry)) - 1) / r.gain
				next, f.growing = moment(min(int64(next), int64(first)+idle*int64(period))), append(f.growing, trickle{b.Frame + r.carry, r.gain})
			}
		}
	}
	skipped := (int64(next) - int64(first) + int64(period) - 1) / int64(period)
	for _, g := range f.growing {
		f.Slots[g.carry] += int32(skipped * g.gain)
	}
	return next
}

// A trickle is a regen that is under way.
type trickle struct {
	carry slot
	gain  int64
}
