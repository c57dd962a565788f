package expr

import (
	"cmp"
	"fmt"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// Limit bounds every whole number in a fight. Past it, 32-bit floats skip integers.
const Limit = model.MaxValue

// A Number is a whole number that depends on the state of a fight: a constant
// and a few terms, each a table or a tree over the slots that it reads. The zero Number is 0.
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

type terms struct {
	singles *axis   // the terms that read one slot
	axes    *axis   // of those that read several, one after another
	trees   []int32 // the roots of the rest
	more    bool    // there are some that are not singles
	all     []term  // for filling in
}

// An axis is one key of a table. They are linked, as such a loop takes fewer instructions than one over a slice.
type axis struct {
	key
	table int32 // where the table starts, if this is its last axis; else 0
	next  *axis
}

type term struct {
	table int32 // where its entries start in Memory.tables; 0 if it has none
	keys  []key // none if it has a tree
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
	span  int32
	frame Frame
}

func (s *State) at(slots unchecked.View[int32], k *key) int32 {
	return *slots.At(s.Frames[k.frame%frames] + k.slot)
}

func (s *State) place(k key) int32 {
	return int32(min(uint32(*unchecked.Of(s.Slots).At(s.Frames[k.frame%frames] + k.slot)), uint32(k.span)))
}

// Memory is the state of one fight and the tables that its Numbers have filled in.
type Memory struct {
	State
	Fault  error   // the first failure of a formula; its value is then taken as 0
	tables []int64 // the first entry is never filled: it stands for a term with no table
	forks  []fork  // from 1
	free   int32   // the first entry that no table or fork has
}

func (m *Memory) entry(at int32) int64 { return *unchecked.Of(m.tables).At(at) }

// Get returns the value of n in the present state.
func (m *Memory) Get(n *Number) int {
	if uint8(n.base) == 0 {
		return int(n.base >> countBits)
	}
	return m.get(n)
}

func (m *Memory) get(n *Number) int {
	total, slots, tables := n.base, unchecked.Of(m.Slots), unchecked.Of(m.tables)
	for a := n.singles; a != nil; a = a.next {
		v := m.at(slots, &a.key)
		if uint32(v) >= uint32(a.span) {
			return m.fillNumber(n)
		}
		total += *tables.From(a.table).At(v)
	}
	for a, at := n.axes, int32(0); a != nil; a = a.next {
		v := m.at(slots, &a.key)
		if uint32(v) >= uint32(a.span) {
			return m.fillNumber(n)
		}
		if at = at*(a.span+1) + v; a.table != 0 {
			total, at = total+*tables.From(a.table).At(at), 0
		}
	}
	if uint8(total) != 0 {
		return m.getTrees(n, total)
	}
	return int(total >> countBits)
}

// getTrees goes on from the total of the tables.
func (m *Memory) getTrees(n *Number, total int64) int {
	for _, root := range n.trees {
		total += m.descend(root)
	}
	if uint8(total) != 0 {
		return m.fillNumber(n)
	}
	return int(total >> countBits)
}

func (m *Memory) fillNumber(n *Number) int {
	total := n.base
	for i := range n.all {
		total += m.fill(&n.all[i], 1, func(sum int64, p Part) int64 { return sum + int64(m.Eval(p.Expr))<<countBits })
	}
	return int(total >> countBits)
}

// Test returns the flags that are set in the present state, and those that have no test.
func (m *Memory) Test(f *Flags) uint64 {
	set, slots, tables := ^f.cleared, unchecked.Of(m.Slots), unchecked.Of(m.tables)
	for a := f.singles; a != nil; a = a.next {
		v := m.at(slots, &a.key)
		if uint32(v) >= uint32(a.span) {
			return m.fillFlags(f)
		}
		set &= uint64(*tables.From(a.table).At(v))
	}
	if f.more || int64(set) >= 0 {
		return m.testRest(f, set)
	}
	return set
}

// testRest goes on from the flags of the singles.
func (m *Memory) testRest(f *Flags, set uint64) uint64 {
	for a, at := f.axes, int32(0); a != nil; a = a.next {
		if at = at*(a.span+1) + m.place(a.key); a.table != 0 {
			set, at = set&uint64(*unchecked.Of(m.tables).From(a.table).At(at)), 0
		}
	}
	for _, root := range f.trees {
		set &= uint64(m.descend(root))
	}
	if int64(set) >= 0 {
		return m.fillFlags(f)
	}
	return set
}

func (m *Memory) fillFlags(f *Flags) uint64 {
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

// lookUp returns a term's entry, or 0 if that is not known.
func (m *Memory) lookUp(t *term) int64 {
	if t.keys == nil {
		return m.descend(t.table)
	}
	return m.entry(m.index(t))
}

func (s *State) index(t *term) (at int32) {
	for i := range t.keys {
		at = at*(t.keys[i].span+1) + s.place(t.keys[i])
	}
	return t.table + at
}

func (s *State) withinSpans(t *term) bool {
	for i := range t.keys {
		if s.place(t.keys[i]) == t.keys[i].span {
			return false
		}
	}
	return true
}

// fill returns a term's entry. If that is not known it joins the parts, and remembers what it can.
func (m *Memory) fill(t *term, entry int64, join func(int64, Part) int64) int64 {
	if known := m.lookUp(t); known != 0 {
		return known
	}
	m.path, m.tracing = m.path[:0], t.keys == nil && t.table != 0
	for _, p := range t.parts {
		entry = join(entry, p)
	}
	switch {
	case m.Fault != nil:
	case m.tracing:
		m.grow(t.table, entry)
	case t.keys != nil && m.withinSpans(t):
		m.tables[m.index(t)] = entry
	}
	m.tracing = false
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

// Recover forgets the fault, and any evaluation that was cut short.
func (m *Memory) Recover() { m.Fault, m.tracing = nil, false }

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

// A Memo is some entries that its owner fills in by itself. They start at 0.
type Memo int32

// Entry returns one of a memo's, which must be within its size.
func (m *Memory) Entry(memo Memo, i int32) *int64 {
	return unchecked.Of(m.tables).From(int32(memo)).At(i)
}
