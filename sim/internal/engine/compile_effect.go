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
	only := func(s share) shares {
		return func(written model.Recipient) share {
			if isFor(r, written) {
				return s
			}
			return nothing
		}
	}
	e := c.compileShares(d, result, only(whole))
	if len(e.changes[whole])+len(e.remove)+len(e.apply) == 0 {
		return nil
	}
	e.changes[half] = c.compileChanges(d, result.Modify, only(half))
	return e
}

// mergeEffects returns what a result does to d as both its actor and its target.
func (c *compiler) mergeEffects(d *draft, result *model.Effects, asTarget share) *effects {
	return c.compileShares(d, result, func(written model.Recipient) share {
		if written == model.ToActor {
			return whole
		}
		return asTarget
	})
}

// shares says how much a body gets of an effect that is written for some recipient.
type shares func(model.Recipient) share

func (c *compiler) compileShares(d *draft, result *model.Effects, of shares) *effects {
	e := &effects{}
	e.changes[whole] = c.compileChanges(d, result.Modify, of)
	for _, effect := range result.RemoveCondition {
		if b := d.condition(effect.ID); b != nil && of(effect.Recipient) != nothing {
			e.remove = append(e.remove, b)
		}
	}
	for _, effect := range result.ApplyCondition {
		if s := of(effect.Recipient); s != nothing {
			e.apply = append(e.apply, application{effect.ID, d.condition(effect.ID), s})
		}
	}
	return e
}

// compileChanges makes one change of each attribute, though it be named for both recipients.
func (c *compiler) compileChanges(d *draft, list []model.Modify, of shares) (changes []change) {
	var names []string
	next := map[string]*expr.Expr{}
	for _, m := range list {
		if s, name := of(m.Recipient), m.Field(); s != nothing {
			if next[name] == nil {
				names, next[name] = append(names, name), c.storedOf(d, name)
			}
			next[name] = c.modifiedBy(d, m, s, next[name])
		}
	}
	for _, name := range names {
		if a := d.slots[name]; a.symbols != nil {
			changes = append(changes, change{stored: a.stored, integer: c.tables.Sum(next[name]), symbols: a.symbols})
		} else {
			changes = append(changes, c.changeTo(d, a, next[name], 0))
		}
	}
	return changes
}

// modifiedBy returns what m makes of a value: a number, or the index of a symbol.
func (c *compiler) modifiedBy(d *draft, m model.Modify, s share, value *expr.Expr) *expr.Expr {
	a := d.slots[m.Field()]
	switch {
	case a.symbols != nil && m.Add != nil:
		return expr.Whole(a.slot, 0) // text cannot be added to
	case a.symbols != nil:
		return expr.Const(a.symbol(m.Set))
	}
	next := c.calc.Written(m.Set.Number)
	if m.Add != nil {
		add := c.calc.Widen(*m.Add)
		if s == half {
			if add /= 2; !a.fraction {
				add = math.Trunc(add)
			}
		}
		next = c.calc.Add(value, expr.Const(add))
	}
	next = c.bounded(next, m.Minimum, m.Maximum)
	if m.MaximumAttribute != "" {
		next = c.calc.Min(next, c.effectiveOf(d, m.MaximumAttribute))
	}
	return next
}

// changeTo rounds next for an integer, keeps health and pool from 0 to their maxima,
// and keeps health from falling below leastHealth.
func (c *compiler) changeTo(d *draft, a *attribute, next *expr.Expr, leastHealth int) change {
	ch := change{stored: a.stored}
	if limit := c.maximumOf(d, a.name); limit != nil {
		next = c.calc.Max(next, expr.Zero)
		if _, constant := limit.Constant(); constant {
			next = c.calc.Min(next, limit)
		} else {
			ch.limit = new(c.tables.Sum(limit))
		}
	}
	if a.slot == d.health {
		next = c.calc.Max(next, expr.Const(leastHealth))
	}
	next = expr.At(placeOf(d.body, a.name), next)
	if a.fraction {
		c.tables.Fits(next)
		ch.exact = next
	} else {
		ch.integer = c.tables.Sum(c.calc.Round(next))
	}
	return ch
}

func (c *compiler) compileRegens(d *draft) {
	for _, name := range slices.Sorted(maps.Keys(c.rules.Regen)) {
		rule, a := c.rules.Regen[name], d.slots[name]
		maximum := cmp.Or(rule.Max, "MAX_"+name)
		if !c.rules.Policy.StartAsStored && !c.rules.Symbols.Has("attribute", maximum) {
			c.failf("resource_regen.%s: there is no %s to refill it up to; name its maximum, as in max = \"FULL\"", name, maximum)
		}
		limit := c.placedOf(d, maximum)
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
		d.regens = append(d.regens, &regen{
			body: d.body, resource: a.stored, limit: c.tables.Sum(limit), carry: c.variable(0),
			gain: rate.Num().Int64(), per: rate.Denom().Int64(),
			whileDown: rule.When != "" && rule.When != "active" && a.slot != d.health,
		})
	}
	c.regens = append(c.regens, d.regens...)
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
			d.growth.reward[victim.index] = c.tables.Sum(c.calc.Round(expr.Try(reward, expr.Zero)))
		}
	}
	if c.keepsExperience(d) {
		d.growth.experience = d.slots[roles.Experience].stored
	}
	if c.canLevel(d) {
		d.growth.level = d.slots[roles.Level].slot
	}
}
