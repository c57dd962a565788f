package engine

import "github.com/balancelab/balancelab/sim/internal/expr"

// A ceiling ties health or pool to a maximum that can fall during a fight.
type ceiling struct {
	stored
	limit number
}

// maximumOf returns the most that an attribute of d may hold, or nil if only the
// rules that change it say so.
func (c *compiler) maximumOf(d *draft, name string) *expr.Expr {
	switch {
	case !d.slots[name].capped:
		return nil
	case name == c.rules.Attributes.Roles.Health:
		return c.maxHealthOf(d)
	}
	return c.calc.Max(expr.Zero, c.calc.Round(c.placedOf(d, c.rules.Attributes.Roles.MaxPool)))
}

func (c *compiler) compileCeilings(d *draft) {
	roles := c.rules.Attributes.Roles
	for _, name := range []string{roles.Health, roles.Pool} {
		if name == "" {
			continue
		}
		limit := c.maximumOf(d, name)
		if a := d.slots[name]; name == roles.Health && a.drains && !a.capped {
			limit = c.calc.If(c.maxHealthOf(d), expr.Const(expr.Limit), expr.Zero)
		}
		// In a crawl even a constant may be lower than the last room's.
		if limit != nil {
			if _, constant := limit.Constant(); !constant || c.inParty(d) {
				d.ceilings = append(d.ceilings, ceiling{d.slots[name].stored, c.tables.Sum(limit)})
				d.tiedToHealth = d.tiedToHealth || limit.Reads(d.health)
			}
		}
	}
}

// keepUnderCeilings follows whatever source did that may have lowered b's maxima. That
// is no damage, but a maximum health of 0 brings b down.
func (f *fight) keepUnderCeilings(source, b *body) {
	if b.ceilings == nil {
		return
	}
	stood := f.stands(b)
	if f.lowerToCeilings(b); stood && !f.stands(b) {
		f.fall(source, b)
	}
}

func (f *fight) lowerToCeilings(b *body) {
	for i := range b.ceilings {
		c := &b.ceilings[i]
		f.lowerTo(b, c.stored, float64(f.Get(&c.limit)))
	}
}

func (f *fight) lowerTo(b *body, s stored, limit float64) {
	if before := f.read(s); before > limit {
		f.write(s, limit)
		if f.log != nil {
			f.log.modify(f, b, &change{stored: s}, before)
		}
	}
}
