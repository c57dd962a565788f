package expr

import (
	"cmp"
	"errors"
	"fmt"
)

// Limit bounds every whole number in a fight. Past it, 32-bit floats skip integers.
const Limit = 1 << 24

// A Number is a whole number that depends on the state of a fight: a constant
// and a few terms, each a table over the slots that it reads. The zero Number is 0.
//
// Tables are filled as their states are met. Below its value, each filled entry
// holds a 1, and base holds minus the number of terms. So the low bits of the total
// come to 0 just when every term was known, and the terms are added without a test.
type Number struct {
	base    int64
	singles []term // read one slot
	others  []term
	most    int64 // the largest magnitude that a part may have
}

// Constant returns the value of n if it does not depend on the state.
func (n *Number) Constant() (int, bool) { return int(n.base >> countBits), uint8(n.base) == 0 }

// Offset adds a constant to n.
func (n *Number) Offset(by int64) { n.base += by << countBits }

// countBits is the room below the value for counting known terms.
const countBits = 8

type term struct {
	key          // the first of keys
	table uint32 // where its entries start in Memory.tables
	keys  []key  // none if it has no table
	parts []part
}

// A part of a term is a whole number, which is moved to its lane.
type part struct {
	expr  *Expr
	shift int
}

// A key is one axis of a table. Values outside [0, span) share one more place on
// it, which is never filled.
type key struct {
	slot Slot
	span uint32
}

// Memory is the state of one fight and the tables that its Numbers have filled in.
type Memory struct {
	Slots  []int32
	Fault  error   // the first failure of a formula; its value is then taken as 0
	tables []int64 // the first entry is never filled: it stands for a term with no table
}

// Get returns the value of n in the present state.
func (m *Memory) Get(n *Number) int {
	if uint8(n.base) == 0 {
		return int(n.base >> countBits)
	}
	return m.get(n)
}

func (m *Memory) get(n *Number) int {
	if total := m.lookUp(n); uint8(total) == 0 {
		return int(total >> countBits)
	}
	v, err := m.workOut(n)
	if err != nil {
		m.Fail(err)
	}
	return int(v)
}

// Try is Get for a caller that has another way to go. It reports false, and records
// no fault, if a formula fails or a part of a packed Number does not fit its lane.
func (m *Memory) Try(n *Number) (int64, bool) {
	if total := m.lookUp(n); uint8(total) == 0 {
		return total >> countBits, true
	}
	v, err := m.workOut(n)
	return v, err == nil
}

func (m *Memory) lookUp(n *Number) int64 {
	total, slots, tables := n.base, m.Slots, m.tables
	for i := range n.singles {
		t := &n.singles[i]
		total += tables[t.table+min(uint32(slots[t.slot]), t.span)]
	}
	return total + m.sumOthers(n)
}

func (m *Memory) sumOthers(n *Number) (total int64) {
	for i := range n.others {
		total += m.tables[n.others[i].entry(m.Slots)]
	}
	return total
}

func (t *term) entry(slots []int32) uint32 {
	at := uint32(0)
	for _, k := range t.keys {
		at = at*(k.span+1) + min(uint32(slots[k.slot]), k.span)
	}
	return t.table + at
}

func (t *term) covers(slots []int32) bool {
	for _, k := range t.keys {
		if uint32(slots[k.slot]) >= k.span {
			return false
		}
	}
	return t.keys != nil
}

var errTooWide = errors.New("a part does not fit its lane")

// workOut evaluates the terms that are not known, and remembers them if it can.
func (m *Memory) workOut(n *Number) (int64, error) {
	total := n.base
	for _, terms := range [...][]term{n.singles, n.others} {
		for i := range terms {
			t := &terms[i]
			at := t.entry(m.Slots)
			entry := m.tables[at]
			if entry == 0 {
				v, err := m.sum(t.parts, n.most)
				if err != nil {
					return 0, err
				}
				if entry = v<<countBits + 1; t.covers(m.Slots) {
					m.tables[at] = entry
				}
			}
			total += entry
		}
	}
	return total >> countBits, nil
}

func (m *Memory) sum(parts []part, most int64) (total int64, err error) {
	for _, p := range parts {
		v, err := p.expr.evalWithinLimit(m.Slots)
		if err != nil {
			return 0, err
		}
		whole := int64(v)
		if max(whole, -whole) > most {
			return 0, errTooWide
		}
		total += whole << p.shift
	}
	return total, nil
}

// Eval evaluates e without a table.
func (m *Memory) Eval(e *Expr) float64 {
	v, err := e.evalWithinLimit(m.Slots)
	if err != nil {
		m.Fail(err)
		return 0
	}
	return v
}

func (e *Expr) evalWithinLimit(slots []int32) (float64, error) {
	v, err := e.Eval(slots)
	if err == nil && !(v >= -Limit && v <= Limit) {
		err = PastLimit(e.firstLocation(), v)
	}
	return v, err
}

// PastLimit is the error for a value that is too large, at a place in the user's files.
func PastLimit(place string, v float64) error {
	return fmt.Errorf("%s: a value of %g is past the limit of ±%d for numbers in a fight; scale the rules down", cmp.Or(place, "rules"), v, Limit)
}

// Fail records err unless an earlier fault stands.
func (m *Memory) Fail(err error) {
	if m.Fault == nil {
		m.Fault = err
	}
}

func (e *Expr) firstLocation() string {
	if e.kind == located && e.location != "" {
		return e.location
	}
	for _, arg := range e.args {
		if location := arg.firstLocation(); location != "" {
			return location
		}
	}
	return ""
}
