package expr

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

const (
	maxTable     = 1 << 13 // entries in one table
	maxAllTables = 1 << 22 // entries in all tables of a fight; later terms get trees
	maxTerms     = 1<<countBits - 2
)

// Tables makes Numbers and Flags, and lays out their tables. The zero value is ready to use.
type Tables struct {
	Calc Calc
	Off  bool  // make no tables: every Number walks its trees
	Err  error // the first Expr that was too large

	size    int32
	trees   int32
	byShape map[string]int32 // terms that differ only in their slots share a table
	shape   []byte
	memos   []memo
}

type memo struct {
	memoKey
	Memo
}

type memoKey struct {
	table, size int32
	variant     bool
	first       Slot
}

// NewMemory returns empty tables for the Numbers made so far, and that many slots.
func (t *Tables) NewMemory(slots int) Memory {
	m, room := Memory{State: State{Slots: make([]int32, slots)}, free: 1 + t.size}, min(t.trees, maxTreesRoom/treeRoom)*treeRoom
	if m.tables = make([]int64, m.free+room); room > 0 {
		m.forks, m.path = make([]fork, 1, room/forkRoom), make([]turn, 0, maxPath)
	}
	return m
}

// Sum returns the sum of parts, each rounded down.
func (t *Tables) Sum(parts ...*Expr) (n Number) {
	for _, e := range parts {
		switch e = t.Calc.Floor(e); {
		case !t.Fits(e):
			return Number{}
		case e.kind == constant && math.Abs(e.value) <= Limit:
			n.base += int64(e.value) << countBits
		default:
			n.all = t.include(n.all, Part{Expr: e})
		}
	}
	t.layOut(&n.terms)
	n.base -= int64(len(n.all))
	return n
}

// Flags returns tests as one word, so that a slot is looked at once for them all.
func (t *Tables) Flags(tests ...Part) (f Flags) {
	for _, p := range tests {
		switch p.Expr = t.Calc.Truth(p.Expr); {
		case !t.Fits(p.Expr):
			return Flags{}
		case p.Expr.Is(0):
			f.cleared |= p.Flags
		case p.Expr.kind != constant:
			f.all = t.include(f.all, p)
		}
	}
	t.layOut(&f.terms)
	return f
}

// Constant returns the flags that are set, if that does not depend on the state.
func (f *Flags) Constant() (uint64, bool) { return ^f.cleared, f.all == nil }

// include adds p to a term that reads all of its slots or only its slots, or else
// gives it a term of its own.
func (t *Tables) include(terms []term, p Part) []term {
	var keys []key
	if !t.Off && len(terms) < maxTerms {
		if keys = p.Expr.reads(nil); entries(keys) == 0 {
			return append(terms, term{parts: []Part{p}})
		}
	}
	for i := range terms {
		fewer, more := keys, terms[i].keys
		if len(fewer) > len(more) {
			fewer, more = more, fewer
		}
		outside := func(k key) bool { return !slices.Contains(more, k) }
		if (fewer == nil) == (more == nil) && !slices.ContainsFunc(fewer, outside) {
			terms[i].keys, terms[i].parts = more, append(terms[i].parts, p)
			return terms
		}
	}
	return append(terms, term{keys: keys, parts: []Part{p}})
}

func (t *Tables) layOut(terms *terms) {
	for i := range terms.all {
		term := &terms.all[i]
		if !t.place(term) && !t.Off {
			t.size, t.trees = t.size+1, t.trees+1
			term.table = t.size
		}
		list, table := &terms.axes, term.table
		switch len(term.keys) {
		case 0:
			terms.trees = append(terms.trees, table)
		case 1:
			list = &terms.singles
		}
		for _, k := range slices.Backward(term.keys) {
			*list, table = &axis{k, table, *list}, 0
		}
		terms.more = terms.more || len(term.keys) != 1
	}
}

// Harmless reports whether e may be evaluated when nobody needs it: it is quick, and cannot fail.
func (e *Expr) Harmless() bool { return !e.mayFail && e.steps <= MaxSteps && e.fitsTable() }

func (e *Expr) fitsTable() bool {
	var room [8]key
	return entries(e.reads(room[:0])) > 0
}

// Reads reports whether e depends on a slot.
func (e *Expr) Reads(f Frame, s Slot) bool {
	return e.steps <= MaxSteps && slices.ContainsFunc(e.reads(nil), func(k key) bool { return k.slot == s && k.frame == f })
}

// Fits reports whether e is within MaxSteps, and sets Err if it is not.
func (t *Tables) Fits(e *Expr) bool {
	if e.steps > MaxSteps {
		t.Err = cmp.Or(t.Err, fmt.Errorf(
			"a formula comes to more than the limit of %d steps once its derived stats are written out; nest fewer of them", MaxSteps))
	}
	return e.steps <= MaxSteps
}

// Memo returns room in which to remember n by other means than its slots, or 0 unless it reads only two global ones.
// Numbers of one shape share that room if they ask for one size and variant.
func (t *Tables) Memo(n *Number, size int32, variant bool, slots [2]Slot) Memo {
	if n.base != -1 || n.all[0].keys == nil || t.size+size > maxAllTables {
		return 0
	}
	id := memoKey{table: n.all[0].table, size: size, variant: variant, first: n.all[0].keys[0].slot}
	if slices.ContainsFunc(n.all[0].keys, func(k key) bool { return k.frame != Global || k.slot != slots[0] && k.slot != slots[1] }) {
		return 0
	}
	i := slices.IndexFunc(t.memos, func(m memo) bool { return m.memoKey == id })
	if i < 0 {
		i, t.memos, t.size = len(t.memos), append(t.memos, memo{id, Memo(1 + t.size)}), t.size+size
	}
	return t.memos[i].Memo
}

// place finds a term its table, or takes its keys away if there is no room for one.
func (t *Tables) place(term *term) bool {
	if term.keys == nil {
		return false
	}
	t.shape = t.shape[:0]
	for _, p := range term.parts {
		t.shape = p.Expr.appendShape(binary.AppendUvarint(t.shape, p.Flags), term.keys)
	}
	table, ok := t.byShape[string(t.shape)]
	if !ok {
		size := entries(term.keys)
		if t.size+size > maxAllTables {
			term.keys = nil
			return false
		}
		if t.byShape == nil {
			t.byShape = map[string]int32{}
		}
		table = 1 + t.size
		t.byShape[string(t.shape)] = table
		t.size += size
	}
	term.table = table
	return true
}

// entries returns the size of a table over keys, or 0 if there can be none.
func entries(keys []key) int32 {
	size := uint64(1)
	for _, k := range keys {
		if size *= uint64(k.span) + 1; size > maxTable || k.span == 0 {
			return 0
		}
	}
	return int32(size)
}

// reads appends the slots that e reads and keys lacks.
func (e *Expr) reads(keys []key) []key {
	if (e.kind == whole || e.kind == fraction) && e.position(keys) < 0 {
		return append(keys, e.key)
	}
	for _, arg := range e.args {
		keys = arg.reads(keys)
	}
	return keys
}

func (e *Expr) position(keys []key) int {
	return slices.IndexFunc(keys, func(k key) bool { return k.slot == e.slot && k.frame == e.frame })
}

// appendShape spells e out, with each slot replaced by its place among keys.
func (e *Expr) appendShape(b []byte, keys []key) []byte {
	b = append(b, byte(e.kind), byte(e.op))
	switch e.kind {
	case constant:
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(e.value))
	case whole:
		i := e.position(keys)
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(i)), uint64(keys[i].span))
	case lookup:
		b = binary.AppendUvarint(append(binary.AppendUvarint(b, uint64(len(e.set))), e.set...), uint64(len(e.list)))
		for _, v := range e.list {
			b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
		}
	default:
	}
	for _, arg := range e.args {
		b = arg.appendShape(b, keys)
	}
	return b
}
