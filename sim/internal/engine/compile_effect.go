package engine

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// compileEffects returns what a result does to d as its recipient r, or nil if nothing.
func (c *compiler) compileEffects(d *draft, result *model.Effects, r model.Recipient) *effects {
	e := &effects{}
	for _, m := range result.Modify {
		if isFor(r, m.Recipient) {
			e.changes[whole] = append(e.changes[whole], c.compileModify(d, m, whole))
			e.changes[half] = append(e.changes[half], c.compileModify(d, m, half))
		}
	}
	for _, effect := range result.RemoveCondition {
		if b := d.condition(effect.ID); b != nil && isFor(r, effect.Recipient) {
			e.remove = append(e.remove, b)
		}
	}
	for _, effect := range result.ApplyCondition {
		if isFor(r, effect.Recipient) {
			e.apply = append(e.apply, application{effect.ID, d.condition(effect.ID)})
		}
	}
	if len(e.changes[whole])+len(e.remove)+len(e.apply) == 0 {
		return nil
	}
	return e
}

func (c *compiler) compileModify(d *draft, m model.Modify, s share) change {
	a := d.slots[m.Field()]
	if a.symbols != nil {
		next := expr.Whole(a.slot, 0) // text cannot be added to
		if m.Add == nil {
			next = expr.Const(a.symbol(m.Set))
		}
		return change{stored: a.stored, integer: c.tables.Sum(next), symbols: a.symbols}
	}
	next := expr.Const(m.Set.Number)
	if m.Add != nil {
		add := *m.Add
		if s == half {
			if add /= 2; !a.fraction {
				add = float32(math.Trunc(float64(add)))
			}
		}
		next = expr.Add(c.storedOf(d, a.name), expr.Const(add))
	}
	next = bounded(next, m.Minimum, m.Maximum)
	if m.MaximumAttribute != "" {
		next = expr.Min(next, c.effectiveOf(d, m.MaximumAttribute))
	}
	return c.changeTo(d, a, next, 0)
}

// changeTo rounds next for an integer, keeps health and pool from 0 to their maxima,
// and keeps health from falling below leastHealth.
func (c *compiler) changeTo(d *draft, a *attribute, next *expr.Expr, leastHealth int) change {
	ch := change{stored: a.stored}
	if limit := c.maximumOf(d, a.name); limit != nil {
		next = expr.Max(next, expr.Zero)
		if _, constant := limit.Constant(); constant {
			next = expr.Min(next, limit)
		} else {
			ch.limit = new(c.tables.Sum(limit))
		}
	}
	if a.slot == d.health {
		next = expr.Max(next, expr.Const(leastHealth))
	}
	next = expr.At("combatants."+d.sheet.Name+": "+a.name, next)
	if a.fraction {
		c.tables.Fits(next)
		ch.exact = next
	} else {
		ch.integer = c.tables.Sum(expr.Round(next))
	}
	return ch
}

func (c *compiler) layOutConditions(d *draft) {
	for _, id := range slices.Sorted(maps.Keys(d.sources)) {
		rule := c.rules.Conditions[id]
		b := &borne{
			id: id, bearer: d.body, stacks: c.variable(0), maxStacks: 1,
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
		d.opening, c.opens = append(d.opening, application{id, d.condition(id)}), true
	}
}

func (c *compiler) compilePulse(source, bearer *draft, b *borne, effect model.Pulse) pulse {
	stacks := b.count
	if b.maxStacks == 1 {
		stacks = expr.One // or it would not be pulsing
	}
	scaled := func(v float32) *expr.Expr { return expr.Mul(expr.Const(v), stacks) }
	if a := bearer.slots[effect.Attribute+effect.Resource]; a != nil {
		if a.symbols != nil {
			return pulse{}
		}
		next := bounded(expr.Add(c.storedOf(bearer, a.name), scaled(effect.Add)), effect.Minimum, effect.Maximum)
		return pulse{changes: []change{c.changeTo(bearer, a, next, 1)}} // it cannot kill
	}
	if effect.Healing > 0 {
		healing := c.tables.Sum(expr.Round(scaled(effect.Healing)))
		return pulse{healing: &healing, counter: c.count("periodic_healing", source, b.id)}
	}
	p := pipeline{c: c, attacker: source, defender: bearer, value: expr.Round(scaled(effect.Damage))}
	p.runKind(effect.DamageKind)
	damage := c.tables.Sum(p.value)
	return pulse{damage: &damage, kind: effect.DamageKind, counter: c.countDamage("periodic_damage", source, b.id)}
}

func (c *compiler) compileRegens(d *draft) {
	for _, name := range slices.Sorted(maps.Keys(c.rules.Regen)) {
		rule, a := c.rules.Regen[name], d.slots[name]
		maximum := cmp.Or(rule.Max, "MAX_"+name)
		if !c.rules.Policy.StartAsStored && !c.rules.Symbols.Has("attribute", maximum) {
			c.failf("resource_regen.%s: there is no %s to refill it up to; name its maximum, as in max = \"FULL\"", name, maximum)
		}
		limit := c.effectiveOf(d, maximum)
		amount := int64(math.Round(rule.Amount * million))
		if limit.Is(0) || amount <= 0 || rule.Per <= 0 || a.symbols != nil {
			continue
		}
		tick := int64(model.Unit)
		if c.realtime {
			tick = int64(c.period)
		}
		rate := new(big.Rat).Mul(big.NewRat(amount, million), big.NewRat(tick, int64(rule.Per)))
		if !rate.Num().IsInt64() || rate.Denom().BitLen() > 30 {
			c.failf("resource_regen.%s: this rate cannot be stepped exactly; write amount and per_seconds with fewer digits", name)
			continue
		}
		c.regens = append(c.regens, &regen{
			body: d.body, resource: a.stored, limit: c.tables.Sum(limit), carry: c.variable(0),
			gain: rate.Num().Int64(), per: rate.Denom().Int64(),
			whileDown: rule.When != "" && rule.When != "active" && a.slot != d.health,
		})
	}
}

func (c *compiler) compileGrowth(d *draft) {
	if d.sheet.KillXP.Root == nil {
		return
	}
	roles := c.rules.Attributes.Roles
	d.growth = &growth{reward: make([]number, len(c.bodies))}
	d.counters.xp = c.count("xp", d, "")
	for _, victim := range c.drafts {
		if victim.side != d.side {
			reward := scope{c: c, actor: d, target: victim}.formula(d.sheet.KillXP)
			d.growth.reward[victim.index] = c.tables.Sum(expr.Round(expr.Try(reward, expr.Zero)))
		}
	}
	if c.keepsExperience(d) {
		d.growth.experience = d.slots[roles.Experience].stored
	}
	if c.canLevel(d) {
		d.growth.level = d.slots[roles.Level].slot
	}
}
