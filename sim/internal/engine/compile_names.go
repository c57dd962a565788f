package engine

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// Tables over uses and over a trigger's amount cover this much; more is only slower.
const (
	usesSpan   = 48
	amountSpan = 128
)

// A scope gives meaning to the names of a formula. The resolver has refused unknown
// names wherever that is an error, so here they are 0.
type scope struct {
	c             *compiler
	actor, target *draft
	action        string  // its id, for uses
	cost          float64 // to the pool
}

// formula binds f; an absent one is 0.
func (s scope) formula(f model.Formula) *expr.Expr { return s.bind(f.Root, f.Place) }

func (s scope) bind(root *formula.Node, place string) *expr.Expr {
	if root == nil {
		return expr.Zero
	}
	return expr.At(place, s.c.calc.Bind(root, s.name))
}

// test binds a condition; an absent one holds.
func (s scope) test(f model.Formula) *expr.Expr {
	if f.Root == nil {
		return expr.One
	}
	return s.formula(f)
}

func (s scope) name(name string) *expr.Expr {
	c := s.c
	if rest, ok := strings.CutPrefix(name, "target."); ok {
		return c.own(s.target, rest)
	}
	if c.has(s.actor, name) {
		return c.own(s.actor, name)
	}
	switch name {
	case "uses":
		if s.action == "" {
			return expr.Zero
		}
		if s.actor.uses[s.action] == zeroSlot {
			s.actor.uses[s.action] = c.variable(0)
		}
		return expr.Whole(s.actor.uses[s.action], usesSpan)
	case "cost":
		return expr.Const(s.cost)
	case "overdraw":
		if s.cost == 0 {
			return expr.Zero
		}
		return s.c.calc.Less(c.storedOf(s.actor, c.rules.Attributes.Roles.Pool), expr.Const(s.cost))
	case "amount":
		return expr.Whole(amountSlot, amountSpan)
	case "time":
		return c.timeExpr()
	case "distance":
		distance := s.c.calc.Div(expr.Length(s.actor.x, s.actor.y, s.target.x, s.target.y), expr.Const(model.Unit))
		if !c.mobile {
			return expr.Const(c.atStart(distance))
		}
		return distance
	}
	return c.own(s.actor, name)
}

// own binds a name that is about one body.
func (c *compiler) own(d *draft, name string) *expr.Expr {
	switch family, id, _ := strings.Cut(name, "."); {
	case name == "level":
		return c.levelOf(d)
	case c.has(d, name):
	case name == "allies":
		return c.standingOn(d.side)
	case name == "enemies":
		return c.standingOn(1 - d.side)
	case family == "trait":
		return expr.Bool(slices.Contains(d.sheet.Traits, id))
	case family == "scene":
		return expr.Bool(slices.Contains(c.fight.Scene, id))
	case family == "condition":
		return c.stacksOf(d, id)
	case family == "item":
		return c.countOf(d, id)
	case family == "curve" && c.rules.Curves[id] != nil:
		return c.curveOf(d, c.rules.Curves[id])
	}
	return c.effectiveOf(d, name)
}

func (c *compiler) curveOf(d *draft, curve *model.Curve) *expr.Expr {
	if level, constant := c.levelOf(d).Constant(); constant {
		return c.calc.Written(curve.At(int(level)))
	}
	values := make([]float64, len(curve.ByLevel))
	for i, v := range curve.ByLevel {
		values[i] = c.calc.Widen(v)
	}
	return expr.Index(values, c.calc.Sub(c.levelOf(d), expr.One))
}

func (c *compiler) standingOn(side int) *expr.Expr {
	return expr.Whole(c.standing[side], int32(len(c.fight.Sides[side])+1))
}

func (c *compiler) stacksOf(d *draft, id string) *expr.Expr {
	if b := d.condition(id); b != nil {
		return b.count
	}
	return expr.Zero
}

func (c *compiler) countOf(d *draft, item string) *expr.Expr {
	if s := d.items[item]; s != zeroSlot {
		return expr.Whole(s, int32(d.sheet.Items[item]+1))
	}
	return expr.Const(d.sheet.Items[item])
}

func (c *compiler) timeExpr() *expr.Expr {
	if c.realtime {
		if c.time == zeroSlot {
			c.time = c.variable(0)
		}
		return c.calc.Fraction(c.time)
	}
	if c.time == zeroSlot {
		c.time = c.variable(1)
	}
	return expr.Whole(c.time, min(c.horizon/c.period+1, 128))
}

// conjuncts splits a formula at its outermost &&s, so that each piece can be a small table.
func conjuncts(n *formula.Node) []*formula.Node {
	switch {
	case n == nil:
		return nil
	case n.Op == formula.And:
		return append(conjuncts(n.Args[0]), conjuncts(n.Args[1])...)
	}
	return []*formula.Node{n}
}

func readsTarget(n *formula.Node) bool {
	return n.Name == "distance" || strings.HasPrefix(n.Name, "target.") || slices.ContainsFunc(n.Args, readsTarget)
}
