package expr

import (
	"fmt"
	"math"
)

// Limit bounds every whole number in a fight. Past it, 32-bit floats skip integers.
const Limit = 1 << 24

// A Number is a whole number that depends on the state of a fight: a constant
// and a few terms, each a table over the slots that it reads. The zero Number is 0.
type Number struct {
	base  int
	terms []term
}

type term struct {
	first, second key // most terms read no more; a missing one reads slot 0
	rest          []key
	table         int32 // where its entries start in Memory.tables
	expr          *Expr
}

// A key is one axis of a table. A span of 0 admits nothing, so the term is always evaluated.
type key struct {
	slot Slot
	span uint32
}

// Memory is the state of one fight and the tables that its Numbers have filled in.
// Slot 0 must always hold 0.
type Memory struct {
	Slots  []int32
	Fault  error // the first failure of a formula; its value is then taken as 0
	tables []int32
}

// known is added to each table entry, so that 0 can mean not yet worked out.
const known = 2 * Limit

// Get returns the value of n in the present state.
func (m *Memory) Get(n *Number) int {
	if len(n.terms) == 0 {
		return n.base
	}
	return m.sum(n)
}

func (m *Memory) sum(n *Number) int {
	total := n.base
	for i := range n.terms {
		t := &n.terms[i]
		a, b := uint32(m.Slots[t.first.slot]), uint32(m.Slots[t.second.slot])
		inside := a < t.first.span && b < t.second.span
		at := a*t.second.span + b
		for _, k := range t.rest {
			c := uint32(m.Slots[k.slot])
			inside = inside && c < k.span
			at = at*k.span + c
		}
		if !inside {
			total += int(m.whole(t.expr))
			continue
		}
		entry := &m.tables[uint32(t.table)+at]
		if *entry == 0 {
			v := m.whole(t.expr)
			if m.Fault != nil {
				continue
			}
			*entry = v + known
		}
		total += int(*entry - known)
	}
	return total
}

func (m *Memory) whole(e *Expr) int32 { return int32(math.Floor(float64(m.Eval(e)))) }

// Eval evaluates e without a table.
func (m *Memory) Eval(e *Expr) float32 {
	v, err := e.Eval(m.Slots)
	if err == nil && !(v >= -Limit && v <= Limit) {
		err = fmt.Errorf("%sa value of %g is past the limit of ±%d for numbers in a fight; scale the rules down",
			e.firstLocation(), v, Limit)
	}
	if err != nil {
		m.Fail(err)
		return 0
	}
	return v
}

// Fail records err unless an earlier fault stands.
func (m *Memory) Fail(err error) {
	if m.Fault == nil {
		m.Fault = err
	}
}

func (e *Expr) firstLocation() string {
	if e.kind == located {
		return e.location + ": "
	}
	for _, arg := range e.args {
		if location := arg.firstLocation(); location != "" {
			return location
		}
	}
	return ""
}
