package compile

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A who is a kind as the actor or as the target.
type who struct {
	c *Compiler
	*Kind
	frame expr.Frame
}

// read reads a state that has a slot.
func (w who) read(s *State) *expr.Expr {
	calc := w.c.Calc
	switch {
	case s.empty:
		return expr.Zero
	case s.Symbols != nil:
		return w.bySymbol(s, func(v model.Value) float64 { return calc.Widen(v.Number) })
	case s.Fraction:
		return calc.Fraction(w.frame, s.Slot)
	case !s.Timer:
		return expr.Whole(w.frame, s.Slot, s.span)
	}
	w.c.ReadsTimers = true
	at := expr.Whole(w.frame, s.Slot, 0)
	left := calc.Div(calc.Sub(at, expr.Whole(expr.Global, Now, 0)), expr.Whole(expr.Global, Unit, 0))
	if !w.c.Realtime {
		left = calc.Op(formula.Ceil, left)
	}
	return calc.If(calc.Less(at, expr.Const(Never/2)), calc.Max(left, expr.Zero), expr.Zero)
}

// stored reads an attribute as it is saved. What is absent or text is 0.
func (w who) stored(name string) *expr.Expr {
	if s := w.states[name]; s != nil {
		return w.read(s)
	}
	if w.has(name) {
		return w.c.Calc.Written(w.Sheet.Attributes[name].Number)
	}
	id, fact := w.c.Rules.Mirrors(name)
	if fact == "stacks" {
		return w.stacks(id)
	}
	if fact != "" {
		w.c.Notef("%s is always 0 here, though Eldiron keeps it; test condition_%s_stacks instead", name, id)
	}
	return expr.Zero
}

func (w who) bySymbol(s *State, value func(model.Value) float64) *expr.Expr {
	list := make([]float64, len(s.Symbols))
	for i, symbol := range s.Symbols {
		list[i] = value(symbol)
	}
	return expr.Index(list, expr.Whole(w.frame, s.Slot, int32(len(list))))
}

// effective reads an attribute through its derived formula and its modifiers.
func (w who) effective(name string) *expr.Expr {
	if name == "" {
		return expr.Zero
	}
	if w.Kind.effective[w.frame] == nil {
		w.Kind.effective[w.frame] = map[string]*expr.Expr{}
	}
	known := w.Kind.effective[w.frame]
	if known[name] == nil {
		known[name] = w.stored(name) // what a formula that names itself reads
		known[name] = w.modified(w.derived(name), w.modifiers(name))
	}
	return known[name]
}

// placed is effective for a use in which no formula says where a value overflowed.
func (w who) placed(name string) *expr.Expr {
	e := w.effective(name)
	if v, constant := e.Constant(); constant && math.Abs(v) <= expr.Limit {
		return e
	}
	return expr.At(w.Place(name), e)
}

// derived applies a derived stat's formula and bounds. If that fails, the stored value stands.
func (w who) derived(name string) *expr.Expr {
	base, stat := w.stored(name), w.c.Rules.DerivedStats[name]
	if stat == nil || stat.Formula.Root == nil {
		return base
	}
	value := w.c.Calc.Bind(stat.Formula.Root, func(n string) *expr.Expr {
		if n == "base" {
			return base
		}
		return w.name(n)
	})
	if value == base {
		return w.c.bounded(value, stat.Minimum, stat.Maximum)
	}
	// At fails on an infinite value, which the bounds would hide.
	return expr.Try(w.c.bounded(expr.At("", value), stat.Minimum, stat.Maximum), base)
}

func (c *Compiler) bounded(e *expr.Expr, minimum, maximum *float32) *expr.Expr {
	if minimum != nil {
		e = c.Calc.Max(e, c.Calc.Written(*minimum))
	}
	if maximum != nil {
		e = c.Calc.Min(e, c.Calc.Written(*maximum))
	}
	return e
}

// An influence is that of a trait or a condition.
type influence struct {
	*model.Influence
	id        string
	condition *Condition // nil for a trait
}

func (in influence) String() string {
	if in.condition == nil {
		return "trait " + in.id
	}
	return "condition " + in.id
}

// influences yields those of its traits, and then those of the conditions that it may bear.
func (w who) influences(yield func(influence) bool) {
	for _, id := range w.Sheet.Traits {
		if trait := w.c.Rules.Traits[id]; trait != nil && !yield(influence{&trait.Influence, id, nil}) {
			return
		}
	}
	for _, b := range w.Conditions {
		if !yield(influence{&b.Influence, b.ID, b}) {
			return
		}
	}
}

// strength is how many times an influence applies.
func (w who) strength(in influence) *expr.Expr {
	if in.condition == nil {
		return expr.One
	}
	return expr.Whole(w.frame, in.condition.Stacks, in.condition.Most+1)
}

// A modifier is the nth of an influence.
type modifier struct {
	influence
	nth int
}

func (w who) modifiers(name string) (found []modifier) {
	for in := range w.influences {
		for i := range in.Modifiers {
			if in.Modifiers[i].Attribute == name {
				found = append(found, modifier{in, i})
			}
		}
	}
	return found
}

// number returns one number of a modifier. A condition keeps what its formula gave when it was applied.
func (w who) number(m modifier, key string, v model.Variable[float32]) *expr.Expr {
	switch {
	case !v.Varies():
		return w.c.Calc.Written(v.Fixed)
	case m.condition == nil:
		return expr.At(v.Formula.Place, w.c.Calc.Bind(v.Formula.Root, w.name))
	}
	return w.read(w.states[program.Condition+m.id+"."+program.ModifierValue(m.nth, key)])
}

// modified combines modifiers so that their order does not matter; see model.Modifier.
func (w who) modified(base *expr.Expr, modifiers []modifier) *expr.Expr {
	if len(modifiers) == 0 {
		return base
	}
	calc, added, factor := w.c.Calc, expr.Zero, expr.One
	for _, m := range modifiers {
		rule, stacks := &m.Modifiers[m.nth], w.strength(m.influence)
		if add := w.number(m, "add", rule.Add); !add.Is(0) {
			added = calc.Add(added, calc.Mul(add, stacks))
		}
		if percent := w.number(m, "percent", rule.Percent); !percent.Is(0) {
			added = calc.Add(added, calc.Div(calc.Mul(calc.Mul(base, percent), stacks), expr.Const(100)))
		}
		if rule.Multiply != nil {
			factor = calc.Mul(factor, w.power(w.number(m, "multiply", *rule.Multiply), m.influence))
		}
	}
	value := calc.Mul(calc.Add(base, added), factor)
	for _, m := range modifiers {
		if least := m.Modifiers[m.nth].Minimum; least != nil {
			value = calc.Max(value, calc.If(w.strength(m.influence), calc.Written(*least), expr.Const(float64(-math.MaxFloat32))))
		}
	}
	for _, m := range modifiers {
		if most := m.Modifiers[m.nth].Maximum; most != nil {
			value = calc.Min(value, calc.If(w.strength(m.influence), calc.Written(*most), expr.Const(float64(math.MaxFloat32))))
		}
	}
	return value
}

// power multiplies a factor by itself, once for each stack.
func (w who) power(factor *expr.Expr, in influence) *expr.Expr {
	calc, stacks := w.c.Calc, w.strength(in)
	if in.condition == nil {
		return factor
	}
	if v, constant := factor.Constant(); constant {
		powers := []float64{1}
		for i := range in.condition.Most {
			powers = append(powers, calc.Narrow(powers[i]*v))
		}
		return expr.Index(powers, stacks)
	}
	product := expr.One
	for i := range in.condition.Most {
		product = calc.Mul(product, calc.If(calc.Less(expr.Const(i), stacks), factor, expr.One))
	}
	return product
}

// maxHealth is the cap on healing. Without a role for it, starting health stands in.
func (w who) maxHealth() *expr.Expr {
	if name := w.c.Rules.Attributes.Roles.MaxHealth; name != "" {
		return w.c.Calc.Max(expr.Bool(!w.states[w.c.Rules.Attributes.Roles.Health].drains), w.c.Calc.Round(w.placed(name)))
	}
	return expr.Const(w.Initial[Health])
}

// maximum returns the most that a state may hold, or nil if only the rules that change it say so.
func (w who) maximum(s *State) *expr.Expr {
	switch {
	case !s.Capped:
		return nil
	case s.Slot == Health:
		return w.maxHealth()
	}
	return w.c.Calc.Max(expr.Zero, w.c.Calc.Round(w.placed(w.c.Rules.Attributes.Roles.MaxPool)))
}

func (w who) level() *expr.Expr {
	if s := w.states[w.c.Rules.Attributes.Roles.Level]; s != nil {
		return w.read(s)
	}
	return expr.Const(w.Sheet.Level)
}

func (w who) stacks(id string) *expr.Expr {
	if b := w.Condition(id); b != nil {
		return w.strength(influence{condition: b})
	}
	return expr.Zero
}

func (w who) has(name string) bool {
	_, stored := w.Sheet.Attributes[name]
	return stored || w.c.Rules.DerivedStats[name] != nil || w.states[name] != nil && w.states[name].attribute
}

// Attributes lists the attributes that k has.
func (c *Compiler) Attributes(k *Kind) []string {
	names := slices.Collect(maps.Keys(k.Sheet.Attributes))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(k.written)), maps.Keys(c.Rules.DerivedStats))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !who{c: c, Kind: k}.has(name) })
}

// predicate is 1 where p holds. A numeric one reads the effective value, and 0
// for a missing attribute; any other never holds for a missing attribute.
func (w who) predicate(p *model.Predicate) *expr.Expr {
	c := w.c
	if s := w.states[p.ID]; s != nil && s.Symbols != nil {
		return w.bySymbol(s, func(v model.Value) float64 {
			truth, _ := c.holds(p, v, c.Calc.Written(v.Number)).Constant()
			return truth
		})
	}
	if p.ID == "conditions" && !w.has(p.ID) && p.Contains+p.NotContains != "" {
		return c.Calc.Op(formula.Equal, c.Calc.Not(w.stacks(p.Contains+p.NotContains)), expr.Bool(p.Contains == ""))
	}
	return c.holds(p, w.Sheet.Attributes[p.ID], w.effective(p.ID))
}

func (c *Compiler) holds(p *model.Predicate, v model.Value, effective *expr.Expr) *expr.Expr {
	calc, numeric := c.Calc, v.Numeric() || v.Kind == model.Missing
	switch {
	case numeric && p.AtLeast != nil:
		return calc.AtLeast(effective, calc.Written(*p.AtLeast))
	case numeric && p.AtMost != nil:
		return calc.AtLeast(calc.Written(*p.AtMost), effective)
	case numeric && p.Equals.Numeric():
		return calc.Op(formula.Equal, effective, calc.Written(p.Equals.Number))
	case numeric && p.NotEquals.Numeric():
		return calc.Op(formula.NotEqual, effective, calc.Written(p.NotEquals.Number))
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

// A Derivation is the way from an attribute's stored value to the effective one.
type Derivation struct {
	Stored *expr.Expr
	Steps  []Part       // the value once derived, and as each modifier joins in
	Active []*expr.Expr // for each step, whether it counts
}

// Derive breaks down an attribute of the actor's.
func (s Scope) Derive(name string) Derivation {
	w := s.actor
	d, derived := Derivation{Stored: w.stored(name)}, w.derived(name)
	if stat := s.c.Rules.DerivedStats[name]; stat != nil {
		d.Steps, d.Active = []Part{{"derived: " + stat.Formula.Text, derived}}, []*expr.Expr{expr.One}
	}
	modifiers := w.modifiers(name)
	for i, m := range modifiers {
		d.Steps, d.Active = append(d.Steps, Part{m.String(), w.modified(derived, modifiers[:i+1])}), append(d.Active, w.strength(m.influence))
	}
	return d
}
