package expr

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// Limit bounds every whole number in a fight. Past it, 32-bit floats skip integers.
const Limit = model.MaxValue

// A Number is a whole number that depends on the state of a fight: a constant
// and a few terms, each a table over the slots that it reads. The zero Number is 0.
//
// Tables are filled as their states are met. Below its value, each filled entry
// holds a 1, and base holds minus the number of terms. So the low bits of the total
// come to 0 just when every term was known, and the terms are added without a test.
type Number struct {
	base int64
	terms
}

// Constant returns the value of n if it does not depend on the state.
func (n *Number) Constant() (int, bool) { return int(n.base >> countBits), uint8(n.base) == 0 }

// countBits is the room below the value for counting known terms.
const countBits = 8

// Flags are up to 63 tests at once, laid out as a Number is. A flag is set if all of its
// tests hold. Each filled entry has the top bit set too, which so survives only if all are known.
type Flags struct {
	cleared uint64 // by tests that never hold
	terms
}

const known = 1 << 63

type terms struct {
	singles []single
	others  []term
	all     []term // of both kinds, for filling in
}

// A single is a term that reads one slot.
type single struct {
	key
	table uint32
}

type term struct {
	table uint32 // where its entries start in Memory.tables
	keys  []key  // none if it has no table
	parts []Part
}

// A Part is one addend of a Number, or one test of some Flags.
type Part struct {
	Expr  *Expr
	Flags uint64
}

// A key is one axis of a table. Values outside [0, span) share one more place on
// it, which is never filled.
type key struct {
	slot  Slot
	span  uint32
	frame Frame
}

// place is given s.Slots, which a loop so need not load again.
func (s *State) place(slots []int32, k *key) uint32 {
	return min(uint32(slots[uint32(s.Frames[k.frame%frames]+k.slot)]), k.span)
}

// Memory is the state of one fight and the tables that its Numbers have filled in.
type Memory struct {
	State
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
	total, slots, tables := n.base, m.Slots, m.tables
	for i := range n.singles {
		t := &n.singles[i]
		total += tables[t.table+m.place(slots, &t.key)]
	}
	for i := range n.others {
		total += tables[m.entry(slots, &n.others[i])]
	}
	if uint8(total) != 0 {
		return m.workOut(n)
	}
	return int(total >> countBits)
}

// Test returns the flags that are set in the present state, and those that have no test.
func (m *Memory) Test(f *Flags) uint64 {
	set, slots, tables := ^f.cleared, m.Slots, m.tables
	for i := range f.singles {
		t := &f.singles[i]
		set &= uint64(tables[t.table+m.place(slots, &t.key)])
	}
	for i := range f.others {
		set &= uint64(tables[m.entry(slots, &f.others[i])])
	}
	if set < known {
		return m.workOutFlags(f)
	}
	return set
}

func (s *State) entry(slots []int32, t *term) uint32 {
	at := uint32(0)
	for i := range t.keys {
		at = at*(t.keys[i].span+1) + s.place(slots, &t.keys[i])
	}
	return t.table + at
}

func (m *Memory) workOut(n *Number) int {
	total := n.base
	for i := range n.all {
		total += m.fill(&n.all[i], 1, func(sum int64, p Part) int64 { return sum + int64(m.Eval(p.Expr))<<countBits })
	}
	return int(total >> countBits)
}

func (m *Memory) workOutFlags(f *Flags) uint64 {
	set := ^f.cleared
	for i := range f.all {
		set &= uint64(m.fill(&f.all[i], -1, func(set int64, p Part) int64 {
			if m.Eval(p.Expr) == 0 {
				set &^= int64(p.Flags)
			}
			return set
		}))
	}
	return set
}

// fill returns a term's entry. If that is not known it joins the parts, and remembers what it can.
func (m *Memory) fill(t *term, entry int64, join func(int64, Part) int64) int64 {
	at := m.entry(m.Slots, t)
	if m.tables[at] != 0 {
		return m.tables[at]
	}
	for _, p := range t.parts {
		entry = join(entry, p)
	}
	covered := t.keys != nil && m.Fault == nil
	for _, k := range t.keys {
		covered = covered && m.place(m.Slots, &k) < k.span
	}
	if covered {
		m.tables[at] = entry
	}
	return entry
}

// Eval evaluates e without a table.
func (m *Memory) Eval(e *Expr) float64 {
	v, err := e.Eval(&m.State)
	if err == nil && !(v >= -Limit && v <= Limit) {
		err = PastLimit(e.firstLocation(), v)
	}
	if err != nil {
		m.Fail(err)
		return 0
	}
	return v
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

// A Grid is a Number that reads two slots at most, so that it can be asked about values which are not in them.
type Grid struct {
	base          int64
	table         uint32
	span, strides [2]uint32
}

// Grid returns n by the values of two global slots, or nil if it reads any other.
func (n *Number) Grid(slots [2]Slot) *Grid {
	if len(n.all) != 1 || n.all[0].keys == nil {
		return nil
	}
	g, stride := &Grid{base: n.base, table: n.all[0].table}, uint32(1)
	for _, k := range slices.Backward(n.all[0].keys) {
		axis := slices.Index(slots[:], k.slot)
		if axis < 0 || k.frame != Global {
			return nil
		}
		g.span[axis], g.strides[axis] = k.span, stride
		stride *= k.span + 1
	}
	return g
}

// Peek returns what Get has once given for these values, or reports false.
func (m *Memory) Peek(g *Grid, x, y int) (int, bool) {
	total := g.base + m.tables[g.table+min(uint32(x), g.span[0])*g.strides[0]+min(uint32(y), g.span[1])*g.strides[1]]
	return int(total >> countBits), uint8(total) == 0
}
