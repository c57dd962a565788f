package engine

import (
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

func (c *compiler) layOutConditions(d *draft) {
	for _, id := range slices.Sorted(maps.Keys(d.sources)) {
		rule := c.rules.Conditions[id]
		b := &borne{
			id: id, bearer: d.body, stacks: c.variable(0), rank: c.variable(0), maxStacks: 1,
			ignores: rule.Stacking == model.Ignore, replaces: rule.Stacking == model.Replace, prevents: rule.PreventsActions,
			lasts: [...]moment{never, never, never},
		}
		if rule.Stacking == model.Stack {
			b.maxStacks = int32(rule.MaxStacks)
		}
		b.count = expr.Whole(b.stacks, b.maxStacks+1)
		if rule.Duration > 0 {
			b.lasts[whole], b.lasts[half] = c.moments(rule.Duration), c.moments((rule.Duration+1)/2)
		}
		if b.prevents && d.held == zeroSlot {
			d.held = c.variable(0)
		}
		if p := rule.Periodic; p != nil {
			b.source = c.variable(0)
			b.interval, b.delay = max(c.moments(p.Interval), 1), c.moments(p.Interval)
			if p.InitialDelay != nil {
				b.delay = c.moments(*p.InitialDelay)
			}
			c.pulsing = append(c.pulsing, b)
		}
		d.conditions, c.conditions = append(d.conditions, b), append(c.conditions, b)
	}
}

// layOutTimers puts the deadlines of all conditions side by side.
func (c *compiler) layOutTimers() {
	c.expiries, c.pulseTimers = c.timers(len(c.conditions)), c.timers(len(c.pulsing))
	for i, b := range c.conditions {
		b.expiry = c.expiries.from + slot(i)
	}
	for i, b := range c.pulsing {
		b.nextPulse = c.pulseTimers.from + slot(i)
	}
}

func (c *compiler) compileConditions(d *draft) {
	for _, b := range d.conditions {
		b.uptime = c.stopwatch("uptime", d, b.id, b.stacks).counter
		if periodic := c.rules.Conditions[b.id].Periodic; periodic != nil {
			b.pulses = make([][]pulse, len(c.bodies))
			for _, source := range d.sources[b.id] {
				for _, effect := range periodic.Effects {
					b.pulses[source.index] = append(b.pulses[source.index], c.compilePulse(source, d, b, effect))
				}
			}
		}
	}
	for _, id := range d.sheet.Conditions {
		d.opening, c.opens = append(d.opening, application{id, d.condition(id), whole}), true
	}
}

func (c *compiler) compilePulse(source, bearer *draft, b *borne, effect model.Pulse) pulse {
	stacks := b.count
	if b.maxStacks == 1 {
		stacks = expr.One // or it would not be pulsing
	}
	scaled := func(v float32) *expr.Expr { return c.calc.Mul(c.calc.Written(v), stacks) }
	if a := bearer.slots[effect.Attribute+effect.Resource]; a != nil {
		if a.symbols != nil {
			return pulse{}
		}
		next := c.bounded(c.calc.Add(c.storedOf(bearer, a.name), scaled(effect.Add)), effect.Minimum, effect.Maximum)
		return pulse{changes: []change{c.changeTo(bearer, a, next, 1)}} // it cannot kill
	}
	place := "conditions." + b.id + ".periodic, on " + bearer.sheet.Name
	if effect.Healing > 0 {
		healing := c.tables.Sum(expr.At(place, c.calc.Round(scaled(effect.Healing))))
		return pulse{healing: &healing, counter: c.count("periodic_healing", source, b.id)}
	}
	p := pipeline{c: c, attacker: source, defender: bearer, value: c.calc.Round(scaled(effect.Damage))}
	p.runKind(effect.DamageKind)
	damage := c.tables.Sum(expr.At(place, p.value))
	return pulse{damage: &damage, kind: effect.DamageKind, counter: c.countDamage("periodic_damage", source, b.id)}
}
