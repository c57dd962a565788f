package expr

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
)

// A Calc builds Exprs in one arithmetic.
type Calc struct{ formula.Arithmetic }

// Bind turns a formula into an Expr, with name giving the meaning of each name.
func (c Calc) Bind(n *formula.Node, name func(string) *Expr) *Expr {
	switch n.Op {
	case formula.Number:
		return Const(c.Narrow(n.Value))
	case formula.Name:
		return name(n.Name)
	default:
		var args [3]*Expr
		for i, arg := range n.Args {
			args[i] = c.Bind(arg, name)
		}
		if n.Op == formula.If {
			return c.If(args[0], args[1], args[2])
		}
		return c.Op(n.Op, args[:len(n.Args)]...)
	}
}

// Op applies an operation of the formula language.
func (c Calc) Op(op formula.Op, args ...*Expr) *Expr {
	var values [3]float64
	known := true
	for i, arg := range args {
		values[i], known = arg.value, known && arg.kind == constant
	}
	if known {
		if v, err := c.Apply(op, values[0], values[1], values[2]); err == nil {
			return Const(v)
		}
	}
	if len(args) == 2 {
		if e := c.shortcut(op, args[0], args[1]); e != nil {
			return e
		}
		if e := c.shortcut(op, args[1], args[0]); e != nil && op != formula.Subtract {
			return e
		}
	}
	if e := c.byDistance(op, args); e != nil {
		return e
	}
	if rounds(op) && args[0].integral {
		return args[0]
	}
	e := branch(operation, args...)
	e.integral = rounds(op) || judges(op) || op != formula.Divide && e.integral
	e.op, e.in = op, c.Arithmetic
	e.mayFail = e.mayFail || op == formula.Clamp || (op == formula.Divide || op == formula.Mod) && (args[1].kind != constant || math.Abs(args[1].value) < 1)
	e.atom = formula.Equal <= op && op <= formula.GreaterOrEqual && !e.mayFail && e.steps <= maxAtom && !e.fitsTable()
	return e
}

// maxAtom is the most steps of a comparison that is quicker worked out than looked up slot by slot.
const maxAtom = 12

// byDistance returns a comparison of a scaled length with a constant as one of squares, or nil for anything else.
func (c Calc) byDistance(op formula.Op, args []*Expr) *Expr {
	if op < formula.Less || op > formula.GreaterOrEqual || args[1].kind != constant {
		return nil
	}
	scaled := args[0]
	if scaled.op != formula.Divide || scaled.args[0].kind != length || scaled.args[1].kind != constant || scaled.args[1].value < 1 {
		return nil
	}
	far := op >= formula.Greater
	near, bound := int64(-1), int64(math.MaxInt64/8*7) // more than the square of any length on the plane
	for near+1 < bound {
		square := near + (bound-near)/2
		distance, _ := c.Apply(formula.Divide, math.Sqrt(float64(square)), scaled.args[1].value, 0)
		if holds, _ := c.Apply(op, distance, args[1].value, 0); (holds != 0) == far {
			bound = square
		} else {
			near = square
		}
	}
	e := branch(nearer, scaled.args[0].args...)
	if e.atom, e.detail = true, (&detail{square: bound}); far {
		return c.Not(e)
	}
	return e
}

func rounds(op formula.Op) bool {
	return op == formula.Floor || op == formula.Ceil || op == formula.Round
}

// judges reports whether op gives only 0 or 1.
func judges(op formula.Op) bool { return op == formula.Not || formula.Equal <= op && op <= formula.Or }

func (e *Expr) boolean() bool {
	return e.kind == nearer || e.kind == operation && judges(e.op) || e.kind == lookup && e.set != ""
}

// shortcut returns what "a op b" comes to if b alone settles that, or nil.
func (c Calc) shortcut(op formula.Op, a, b *Expr) *Expr {
	if b.kind != constant {
		return nil
	}
	switch {
	case (op == formula.Add || op == formula.Subtract) && b.value == 0, op == formula.Multiply && b.value == 1:
		return a
	case a.boolean() && (op == formula.And || op == formula.Or) && c.Holds(b.value) == (op == formula.And):
		return a
	case op == formula.And && !c.Holds(b.value) && !a.mayFail:
		return Zero
	case op == formula.Or && c.Holds(b.value) && !a.mayFail:
		return One
	}
	return nil
}

func branch(k kind, args ...*Expr) *Expr {
	node := &struct {
		Expr
		room [2]*Expr // spares most branches a second allocation
	}{Expr: Expr{kind: k, steps: 1, integral: k != lookup && k != length}}
	e := &node.Expr
	e.args = append(node.room[:0], args...)
	for _, arg := range args {
		e.mayFail, e.integral = e.mayFail || arg.mayFail, e.integral && arg.integral
		e.steps = min(e.steps+arg.steps, MaxSteps+1)
	}
	return e
}

// If is yes where test is not 0, and no elsewhere. Only that one is evaluated.
func (c Calc) If(test, yes, no *Expr) *Expr {
	switch {
	case test.kind == constant && !c.Holds(test.value), yes == no && !test.mayFail:
		return no
	case test.kind == constant:
		return yes
	}
	e := branch(choice, test, yes, no)
	e.in = c.Arithmetic
	return e
}

// Try is e, or otherwise where e fails or is not finite.
func Try(e, otherwise *Expr) *Expr {
	if e.kind == constant && finite(e.value) {
		return e
	}
	return branch(fallback, e, otherwise)
}

// At makes a failure of e name the place where it was written.
func At(location string, e *Expr) *Expr {
	if e.kind == constant && e.value >= -Limit && e.value <= Limit || e.boolean() && !e.mayFail {
		return e
	}
	wrapped := branch(located, e)
	wrapped.detail = &detail{location: location}
	return wrapped
}

// Index is list[i], with the first and last entries holding beyond the ends.
func Index(list []float64, i *Expr) *Expr {
	if len(list) == 0 {
		return Zero
	}
	if i.kind == constant {
		return Const(entry(list, i.value))
	}
	e := branch(lookup, i)
	e.detail = &detail{list: list}
	return e
}

// Member is 1 where i is in a named set of numbers from 1 up, which is told later by [Expr.Extend].
func Member(name string, i *Expr) *Expr {
	e := Index([]float64{0}, i)
	e.integral, e.set = true, name
	return e
}

// Extend says whether the next number is in the set of a [Member].
func (e *Expr) Extend(in bool) { e.list = append(e.list, Bool(in).value) }

// NeedsOnly reports whether e may hold where its [Member]s hold for some sets alone. It errs towards yes.
func (e *Expr) NeedsOnly(sets []string) bool {
	switch {
	case e.mayFail:
	case e.kind == located:
		return e.args[0].NeedsOnly(sets)
	case e.kind == operation && e.op == formula.And:
		return e.args[0].NeedsOnly(sets) && e.args[1].NeedsOnly(sets)
	case e.kind == lookup && e.set != "":
		return slices.Contains(sets, e.set)
	}
	return !e.Is(0)
}

// Length is the distance between two points, each of which is held in slot x of a frame and the next.
func Length(from, to Frame, x Slot) *Expr {
	return branch(length, Whole(from, x, 0), Whole(from, x+1, 0), Whole(to, x, 0), Whole(to, x+1, 0))
}

// Truth is 1 where e holds.
func (c Calc) Truth(e *Expr) *Expr {
	if e.boolean() {
		return e
	}
	return c.If(e, One, Zero)
}

// Add returns the sum of its terms, from the left.
func (c Calc) Add(terms ...*Expr) *Expr {
	sum := Zero
	for _, term := range terms {
		sum = c.Op(formula.Add, sum, term)
	}
	return sum
}

// Sub returns a − b.
func (c Calc) Sub(a, b *Expr) *Expr { return c.Op(formula.Subtract, a, b) }

// Mul returns a × b.
func (c Calc) Mul(a, b *Expr) *Expr { return c.Op(formula.Multiply, a, b) }

// Div returns a / b.
func (c Calc) Div(a, b *Expr) *Expr { return c.Op(formula.Divide, a, b) }

// Min returns the smaller of a and b.
func (c Calc) Min(a, b *Expr) *Expr { return c.Op(formula.Min, a, b) }

// Max returns the larger of a and b.
func (c Calc) Max(a, b *Expr) *Expr { return c.Op(formula.Max, a, b) }

// Less is 1 where a < b.
func (c Calc) Less(a, b *Expr) *Expr { return c.Op(formula.Less, a, b) }

// AtLeast is 1 where a ≥ b.
func (c Calc) AtLeast(a, b *Expr) *Expr { return c.Op(formula.GreaterOrEqual, a, b) }

// Not is 1 where e is 0.
func (c Calc) Not(e *Expr) *Expr { return c.Op(formula.Not, e) }

// Floor rounds down.
func (c Calc) Floor(e *Expr) *Expr { return c.Op(formula.Floor, e) }

// Round rounds halves away from zero.
func (c Calc) Round(e *Expr) *Expr { return c.Op(formula.Round, e) }
