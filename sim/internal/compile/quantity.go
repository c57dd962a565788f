package compile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A Part is a named piece of a number, kept so that replays can show it.
type Part struct {
	Name  string
	Value *expr.Expr
}

// A Quantity is a number that may take dice. They are rolled in order, and then Flat is read.
type Quantity struct {
	Dice  []Dice
	Flat  expr.Number
	Exact *expr.Expr // in place of Flat, if it may have a fraction
	Parts []Part     // of Flat, but for those that hold dice
}

// Dice are one term of a Quantity.
type Dice struct {
	Term         dice.Term
	Count, Sides *expr.Number // nil if they are the term's own
	Extra        *expr.Number // joins the count, and the dice that are kept
	Into         Slot         // the register from which Flat reads the total; 0 if it is added to Flat
	Crits        bool         // an outcome multiplies them
	Simple       bool         // there is nothing to them but to add up Count faces
	Counted      bool         // they are as simple, but a formula gives their count
	Place        string
}

// A hoister takes the dice out of formulas.
type hoister struct {
	Scope
	*Quantity
	place string
}

// hoist returns n with each roll replaced by the register that it is rolled into. They are
// rolled only where guard holds, and a crit doubles those that add to the result.
func (h hoister) hoist(n, guard *formula.Node, crits bool) *formula.Node {
	if !n.Rolls() {
		return n
	}
	if n.Op == formula.Roll {
		local := "dice " + strconv.Itoa(h.add(n, guard, crits))
		h.Dice[len(h.Dice)-1].Into = h.c.Register(local)
		return formula.Var(program.Local + local)
	}
	args := make([]*formula.Node, len(n.Args))
	for i, arg := range n.Args {
		inner := guard
		if n.Op == formula.If && i > 0 {
			if inner = args[0]; i == 2 {
				inner = formula.Call(formula.Not, inner)
			}
			if guard != nil {
				inner = formula.Call(formula.If, guard, inner, formula.Const(0))
			}
		}
		args[i] = h.hoist(arg, inner, crits && adds(n.Op, i))
	}
	return formula.Call(n.Op, args...)
}

// adds reports whether more of an argument gives more of the result, as damage does.
func adds(op formula.Op, arg int) bool {
	switch op {
	case formula.Add, formula.Multiply, formula.Min, formula.Max, formula.Floor, formula.Ceil, formula.Round:
		return true
	case formula.Subtract, formula.Divide, formula.Clamp:
		return arg == 0
	default:
		return op == formula.If && arg > 0
	}
}

// add adds the dice of a roll, and returns their place.
func (h hoister) add(roll, guard *formula.Node, crits bool) int {
	count, sides := h.hoist(roll.Args[0], guard, false), h.hoist(roll.Args[1], guard, false)
	if guard != nil {
		count = formula.Call(formula.If, guard, count, formula.Const(0))
	}
	d := Dice{Term: roll.Term, Crits: crits, Place: h.place}
	settle := func(n *formula.Node, known *int, limit int) *expr.Number {
		number := h.c.Tables.Sum(h.Formula(model.Formula{Root: n, Place: h.place}))
		if v, constant := number.Constant(); constant && 0 <= v && v <= limit {
			*known = v
			return nil
		}
		return &number
	}
	d.Count, d.Sides = settle(count, &d.Term.Count, dice.MaxCount), settle(sides, &d.Term.Sides, dice.MaxSides)
	h.Dice = append(h.Dice, d.classified())
	return len(h.Dice) - 1
}

func (d Dice) classified() Dice {
	plain := d.Sides == nil && d.Extra == nil && d.Term.Sides > 0 && d.Term == dice.Term{Count: d.Term.Count, Sides: d.Term.Sides}
	d.Simple, d.Counted = plain && d.Count == nil && d.Into == 0, plain && d.Count != nil
	return d
}

// split adds the dice that are simply added to a formula, and returns the rest of it as summands.
func (h hoister) split(n, guard *formula.Node, crits bool) []*formula.Node {
	switch {
	case n == nil:
		return nil
	case n.Op == formula.Add:
		left := h.split(n.Args[0], guard, crits)
		if !n.Args[1].Rolls() {
			return append(left, n.Args[1])
		}
		return append(left, h.split(n.Args[1], guard, crits)...)
	case n.Op == formula.Roll:
		h.add(n, guard, crits)
		return nil
	}
	return []*formula.Node{h.hoist(n, guard, crits)}
}

func (q *Quantity) classify() {
	for i := range q.Dice {
		q.Dice[i] = q.Dice[i].classified()
	}
}

func readsDice(n *formula.Node) bool {
	return strings.HasPrefix(n.Name, program.Local+"dice ") || slices.ContainsFunc(n.Args, readsDice)
}

// Whole returns a formula, rounded down.
func (s Scope) Whole(f model.Formula) Quantity { return s.Sum(program.Part{Value: f}) }

// Sum returns the sum of those parts that hold, each rounded down.
func (s Scope) Sum(parts ...program.Part) Quantity {
	var q Quantity
	s.finish(&q, s.include(&q, nil, parts))
	return q
}

func (s Scope) finish(q *Quantity, values []*expr.Expr) {
	q.Flat = s.c.Tables.Sum(values...)
	q.classify()
}

// include adds parts to q, and their values to those given.
func (s Scope) include(q *Quantity, values []*expr.Expr, parts []program.Part) []*expr.Expr {
	for _, p := range parts {
		if p.Value.Root == nil {
			continue
		}
		holds := s.Test(p.When)
		if holds.Is(0) {
			continue
		}
		flat := p.Value
		if flat.Root.Rolls() {
			var rest *formula.Node
			for _, summand := range (hoister{s, q, flat.Place}).split(flat.Root, p.When.Root, false) {
				if rest != nil {
					summand = formula.Call(formula.Add, rest, summand)
				}
				rest = summand
			}
			if flat.Root, p.Name = rest, "bonus"; rest == nil {
				continue
			}
		}
		if value := s.c.Calc.Floor(s.c.Calc.If(holds, s.Formula(flat), expr.Zero)); !value.Is(0) {
			if values = append(values, value); !readsDice(flat.Root) {
				q.Parts = append(q.Parts, Part{p.Name, value})
			}
		}
	}
	return values
}

// Hoisted returns a formula without its dice, which it adds to q. It keeps its fraction.
func (s Scope) Hoisted(q *Quantity, f model.Formula) *expr.Expr {
	if f.Root != nil {
		f.Root = hoister{s, q, f.Place}.hoist(f.Root, nil, false)
		q.classify()
	}
	return s.Formula(f)
}

// Holds returns a quantity that is 1 where a formula holds.
func (s Scope) Holds(f model.Formula) (q Quantity) {
	s.finish(&q, []*expr.Expr{s.c.Calc.Truth(s.Hoisted(&q, f))})
	return q
}

// For returns a formula as a state holds it: with its fraction, or rounded down.
func (s Scope) For(state *State, f model.Formula) (q Quantity) {
	if !state.Fraction {
		return s.Whole(f)
	}
	q.Exact = s.Hoisted(&q, f)
	s.c.Tables.Fits(q.Exact)
	return q
}

// A Roll is the numbers of a check.
type Roll struct {
	Natural, Bonus, Against, Advantage Quantity
	Judge                              expr.Number // gives the index of the outcome
	// If the roll is one plain die, nothing else takes dice, and only it and the margin bear on the outcome, then
	// Edge is the bonus less the DC, and Verdicts has room for the outcome of each face at each of [Edges].
	Sides    int32
	Edge     expr.Number
	Verdicts expr.Memo
}

// Edges is how many a roll's verdicts are kept for, half of them below 0.
const Edges = 64

// Roll returns the numbers of a check, with what the traits and conditions of both parties do to it.
func (s Scope) Roll(check *program.Check) *Roll {
	s.Tags = append(slices.Clip(check.Tags), check.ID)
	r := &Roll{Natural: s.Whole(check.Roll)}
	var values [3][]*expr.Expr
	add := func(s Scope, c *program.Check) {
		values = [...][]*expr.Expr{s.include(&r.Bonus, values[0], c.Bonus), s.include(&r.Against, values[1], c.Against), s.include(&r.Advantage, values[2], c.Advantage)}
	}
	add(s, check)
	own, other := s, s
	other.actor, other.target = s.target, s.actor
	if check.ByTarget {
		own, other = other, own
	}
	add(own, own.rollModifiers(check.ID, func(in influence) []model.RollModifier { return in.Rolls }))
	add(other, other.rollModifiers(check.ID, func(in influence) []model.RollModifier { return in.RollsAgainst }))
	s.finish(&r.Bonus, values[0])
	s.finish(&r.Against, values[1])
	s.finish(&r.Advantage, values[2])

	if s.judging = localSpan; len(r.Natural.Dice) == 1 && r.Natural.Dice[0].Simple {
		_, most := r.Natural.Dice[0].Term.Bounds()
		if s.judging = int32(most + 1); r.Natural.Dice[0].Term.Count == 1 && r.Natural.Parts == nil {
			r.Sides = int32(most)
		}
	}
	r.Judge = s.c.Tables.Sum(s.Formula(check.Judge))
	if r.Bonus.Dice == nil && r.Against.Dice == nil && 0 < r.Sides && r.Sides <= localSpan {
		r.Verdicts = s.c.Tables.Memo(&r.Judge, Edges*r.Sides, check.Under, [2]Slot{Natural, Margin})
	}
	if r.Verdicts != 0 {
		for _, dc := range values[1] {
			values[0] = append(values[0], s.c.Calc.Sub(expr.Zero, dc))
		}
		r.Edge = s.c.Tables.Sum(values[0]...)
	}
	return r
}

// rollModifiers gathers those of the actor's traits and conditions that concern a check.
func (s Scope) rollModifiers(check string, list func(influence) []model.RollModifier) *program.Check {
	gathered := &program.Check{ID: check}
	for in := range s.actor.influences {
		for _, m := range list(in) {
			if cmp.Or(m.Check, check) != check {
				continue
			}
			if has := formula.Var(program.Condition + in.id); in.condition != nil {
				m.When.Root = formula.Call(formula.If, has, cmp.Or(m.When.Root, formula.Const(1)), formula.Const(0))
			}
			gathered.Add(in.id, m.When, m.RollTerms)
		}
	}
	return gathered
}
