package engine

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// storedOf reads an attribute as it is saved. What is absent or text is 0.
func (c *compiler) storedOf(d *draft, name string) *expr.Expr {
	switch a := d.slots[name]; {
	case a == nil && !c.has(d, name):
		return c.mirrored(d, name)
	case a == nil:
		return c.calc.Written(d.sheet.Attributes[name].Number)
	case a.symbols != nil:
		return a.bySymbol(func(v model.Value) float64 { return c.calc.Widen(v.Number) })
	case a.fraction:
		return c.calc.Fraction(a.slot)
	default:
		return expr.Whole(a.slot, a.span)
	}
}

// mirrored reads an attribute that d lacks, which is 0 unless it tells of a condition.
func (c *compiler) mirrored(d *draft, name string) *expr.Expr {
	id, fact := c.rules.Mirrors(name)
	if fact == "stacks" {
		return c.stacksOf(d, id)
	}
	if fact != "" {
		c.notef("%s is always 0 here, though Eldiron keeps it; test condition_%s_stacks instead", name, id)
	}
	return expr.Zero
}

func (a *attribute) bySymbol(value func(model.Value) float64) *expr.Expr {
	list := make([]float64, len(a.symbols))
	for i, s := range a.symbols {
		list[i] = value(s)
	}
	return expr.Index(list, expr.Whole(a.slot, int32(len(list))))
}

// effectiveOf reads an attribute through its derived formula and its modifiers.
func (c *compiler) effectiveOf(d *draft, name string) *expr.Expr {
	if name == "" {
		return expr.Zero
	}
	if e := d.effective[name]; e != nil {
		return e
	}
	d.effective[name] = c.storedOf(d, name) // what a formula that names itself reads
	d.effective[name] = c.modified(c.derivedOf(d, name), c.modifiersOf(d, name))
	return d.effective[name]
}

// placeOf names an attribute of b in an error.
func placeOf(b *body, name string) string { return "combatants." + b.sheet.Name + ": " + name }

// placedOf is effectiveOf for a use in which no formula says where a value overflowed.
func (c *compiler) placedOf(d *draft, name string) *expr.Expr {
	return expr.At(placeOf(d.body, name), c.effectiveOf(d, name))
}

// derivedOf applies a derived stat's formula and bounds. If that fails, the stored value stands.
func (c *compiler) derivedOf(d *draft, name string) *expr.Expr {
	base, stat := c.storedOf(d, name), c.rules.DerivedStats[name]
	if stat == nil || stat.Formula.Root == nil {
		return base
	}
	value := c.calc.Bind(stat.Formula.Root, func(n string) *expr.Expr {
		if n == "base" {
			return base
		}
		return c.own(d, n)
	})
	if value == base {
		return c.bounded(value, stat.Minimum, stat.Maximum)
	}
	// At fails on an infinite value, which the bounds would hide.
	return expr.Try(c.bounded(expr.At("", value), stat.Minimum, stat.Maximum), base)
}

func (c *compiler) bounded(e *expr.Expr, minimum, maximum *float32) *expr.Expr {
	if minimum != nil {
		e = c.calc.Max(e, c.calc.Written(*minimum))
	}
	if maximum != nil {
		e = c.calc.Min(e, c.calc.Written(*maximum))
	}
	return e
}

// A stacked is a modifier and how many times it applies.
type stacked struct {
	*model.Modifier
	owner     string
	stacks    *expr.Expr
	maxStacks int32
}

func (c *compiler) modifiersOf(d *draft, name string) (found []stacked) {
	collect := func(modifiers []model.Modifier, s stacked) {
		for i := range modifiers {
			if s.Modifier = &modifiers[i]; s.Attribute == name {
				found = append(found, s)
			}
		}
	}
	for _, id := range d.sheet.Traits {
		if trait := c.rules.Traits[id]; trait != nil {
			collect(trait.Modifiers, stacked{owner: id, stacks: expr.One, maxStacks: 1})
		}
	}
	for _, b := range d.conditions {
		collect(c.rules.Conditions[b.id].Modifiers, stacked{owner: b.id, stacks: b.count, maxStacks: b.maxStacks})
	}
	return found
}

// modified combines modifiers so that their order does not matter; see model.Modifier.
func (c *compiler) modified(base *expr.Expr, modifiers []stacked) *expr.Expr {
	if len(modifiers) == 0 {
		return base
	}
	added, factor := expr.Zero, expr.One
	for _, m := range modifiers {
		if m.Add != 0 {
			added = c.calc.Add(added, c.calc.Mul(c.calc.Written(m.Add), m.stacks))
		}
		if m.Percent != 0 {
			added = c.calc.Add(added, c.calc.Div(c.calc.Mul(c.calc.Mul(base, c.calc.Written(m.Percent)), m.stacks), expr.Const(100)))
		}
		if m.Multiply != nil {
			powers := []float64{1}
			for i := range m.maxStacks {
				powers = append(powers, c.calc.Narrow(powers[i]*c.calc.Widen(*m.Multiply)))
			}
			factor = c.calc.Mul(factor, expr.Index(powers, m.stacks))
		}
	}
	value := c.calc.Mul(c.calc.Add(base, added), factor)
	for _, m := range modifiers {
		if m.Minimum != nil {
			value = c.calc.Max(value, c.calc.If(m.stacks, c.calc.Written(*m.Minimum), expr.Const(float64(-math.MaxFloat32))))
		}
	}
	for _, m := range modifiers {
		if m.Maximum != nil {
			value = c.calc.Min(value, c.calc.If(m.stacks, c.calc.Written(*m.Maximum), expr.Const(float64(math.MaxFloat32))))
		}
	}
	return value
}

// maxHealthOf is the cap on healing. Without a role for it, starting health stands in.
func (c *compiler) maxHealthOf(d *draft) *expr.Expr {
	if name := c.rules.Attributes.Roles.MaxHealth; name != "" {
		least := expr.Bool(!d.slots[c.rules.Attributes.Roles.Health].drains)
		return c.calc.Max(least, c.calc.Round(c.placedOf(d, name)))
	}
	return expr.Const(c.initial[d.health])
}

func (c *compiler) levelOf(d *draft) *expr.Expr {
	if name := c.rules.Attributes.Roles.Level; d.slots[name] != nil {
		return c.storedOf(d, name)
	}
	return expr.Const(d.sheet.Level)
}

func (c *compiler) has(d *draft, name string) bool {
	_, stored := d.sheet.Attributes[name]
	return stored || d.slots[name] != nil || c.rules.DerivedStats[name] != nil
}

func (c *compiler) attributeNames(d *draft) []string {
	names := slices.Collect(maps.Keys(d.sheet.Attributes))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(d.slots)), maps.Keys(c.rules.DerivedStats))
	slices.Sort(names)
	return slices.Compact(names)
}

// predicate is 1 where p holds for d. A numeric one reads the effective value, and 0
// for a missing attribute; any other never holds for a missing attribute.
func (c *compiler) predicate(d *draft, p model.Predicate) *expr.Expr {
	if a := d.slots[p.ID]; a != nil && a.symbols != nil {
		return a.bySymbol(func(v model.Value) float64 {
			truth, _ := c.holds(p, v, c.calc.Written(v.Number)).Constant()
			return truth
		})
	}
	if p.ID == "conditions" && !c.has(d, p.ID) && p.Contains+p.NotContains != "" {
		return c.calc.Op(formula.Equal, c.calc.Not(c.stacksOf(d, p.Contains+p.NotContains)), expr.Bool(p.Contains == ""))
	}
	return c.holds(p, d.sheet.Attributes[p.ID], c.effectiveOf(d, p.ID))
}

func (c *compiler) holds(p model.Predicate, v model.Value, effective *expr.Expr) *expr.Expr {
	numeric := v.Numeric() || v.Kind == model.Missing
	switch {
	case numeric && p.AtLeast != nil:
		return c.calc.AtLeast(effective, c.calc.Written(*p.AtLeast))
	case numeric && p.AtMost != nil:
		return c.calc.AtLeast(c.calc.Written(*p.AtMost), effective)
	case numeric && p.Equals.Numeric():
		return c.calc.Op(formula.Equal, effective, c.calc.Written(p.Equals.Number))
	case numeric && p.NotEquals.Numeric():
		return c.calc.Op(formula.NotEqual, effective, c.calc.Written(p.NotEquals.Number))
	case v.Kind == model.Missing:
		return expr.Zero
	case p.Equals.Kind != model.Missing:
		return expr.Bool(same(v, p.Equals))
	case p.NotEquals.Kind != model.Missing:
		return expr.Bool(!same(v, p.NotEquals))
	case v.Kind != model.Text && v.Kind != model.List || p.Contains+p.NotContains == "":
		return expr.Zero
	}
	members := v.List
	if v.Kind == model.Text {
		members = strings.Split(v.Text, ",")
	}
	found := slices.ContainsFunc(members, func(m string) bool { return strings.TrimSpace(m) == p.Contains+p.NotContains })
	return expr.Bool(found == (p.Contains != ""))
}

func same(a, b model.Value) bool { return a.Kind == b.Kind && a.Number == b.Number && a.Text == b.Text }
