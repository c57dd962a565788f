package compile

import (
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A Change gives a state its next value: for a timer in thousandths, and for text the index of a symbol.
type Change struct {
	*State
	Next  Quantity
	Sets  bool         // it does more than add
	Limit *expr.Number // a maximum that other changes may move; it is read once they are made
}

// Changes makes one change of each state that the recipient has, though it be named twice.
func (s Scope) Changes(step *program.Modify) (changes []Change) {
	w := s.recipient(step.To)
	var next []*expr.Expr
	for _, written := range step.Changes {
		s.noteMisdirected(w, written.State)
		state := w.states[written.State]
		if state == nil { // the charges of an action that it lacks, or a value of a condition that it is immune to
			continue
		}
		i := slices.IndexFunc(changes, func(c Change) bool { return c.State == state })
		if i < 0 {
			i, changes, next = len(changes), append(changes, Change{State: state}), append(next, w.read(state))
		}
		next[i] = s.changed(w, &changes[i], written, next[i])
	}
	for i := range changes {
		s.finishChange(w, &changes[i], next[i], step.Spares)
	}
	return changes
}

// noteMisdirected warns of an action that changes its own cooldown or charges on a foe who cannot use it.
func (s Scope) noteMisdirected(w who, state string) {
	if a := s.Action; w.Side != s.actor.Side && (state == program.Cooldown+a.ID || state == program.Charges+a.ID) &&
		!slices.ContainsFunc(w.Program.Entries, func(e program.Entry) bool { return e.ID == a.ID }) {
		s.c.Notef(`%s changes the %s of its target, and %s has none; for the actor's own, add recipient = "actor"`, a.Name, state, w.Sheet.Name)
	}
}

func (s Scope) changed(w who, c *Change, m program.Change, value *expr.Expr) *expr.Expr {
	calc := s.c.Calc
	switch {
	case c.Symbols != nil && m.Add.Root != nil:
		return expr.Whole(w.frame, c.Slot, 0) // text cannot be added to
	case c.Symbols != nil:
		return expr.Const(max(c.symbol(m.Text), 0))
	case m.Add.Root == nil:
		value, c.Sets = s.Hoisted(&c.Next, m.Set), true
	case !m.Half:
		value = calc.Add(value, s.Hoisted(&c.Next, m.Add))
	default:
		half := calc.Div(s.Hoisted(&c.Next, m.Add), expr.Const(2))
		if !c.Fraction {
			half = calc.If(calc.Less(half, expr.Zero), calc.Op(formula.Ceil, half), calc.Floor(half))
		}
		value = calc.Add(value, half)
	}
	if value = s.c.bounded(value, m.Minimum, m.Maximum); m.Cap != "" {
		value = calc.Min(value, w.effective(m.Cap))
	}
	return value
}

// finishChange rounds next for an integer, and keeps it within what the state can hold.
func (s Scope) finishChange(w who, c *Change, next *expr.Expr, spares bool) {
	calc, tables := s.c.Calc, &s.c.Tables
	if limit := w.maximum(c.State); limit != nil || !c.attribute {
		if next = calc.Max(next, expr.Zero); limit == nil {
			limit = next
		}
		if _, constant := limit.Constant(); constant {
			next = calc.Min(next, limit)
		} else if c.Capped {
			c.Limit = new(tables.Sum(limit))
		}
	}
	if c.Slot == Health {
		next = calc.Max(next, expr.Bool(spares))
	}
	if c.Timer {
		next = calc.Mul(next, expr.Const(model.Unit))
	}
	if next = expr.At(w.Place(c.Name), next); c.Fraction {
		tables.Fits(next)
		c.Next.Exact = next
	} else {
		c.Next.Flat = tables.Sum(calc.Round(next))
	}
}
