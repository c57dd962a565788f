package expr

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

const (
	maxTable     = 1 << 14 // entries in one table
	maxAllTables = 1 << 22 // entries in all tables of a fight; later terms are evaluated each time
	maxTerms     = 1<<countBits - 2
)

// PackedBits is the room for the lanes of a packed Number.
const PackedBits = 63 - countBits

// Tables makes Numbers and lays out their tables. The zero value is ready to use.
type Tables struct {
	Calc Calc
	Off  bool  // make no tables: every Number walks its trees
	Err  error // the first Expr that was too large

	size    uint32
	byShape map[string]uint32 // terms that differ only in their slots share a table
	shape   []byte
}

// NewMemory returns empty tables for the Numbers made so far, and that many slots.
func (t *Tables) NewMemory(slots int) Memory {
	return Memory{Slots: make([]int32, slots), tables: make([]int64, 1+t.size)}
}

// Sum returns the sum of parts, each rounded down.
func (t *Tables) Sum(parts ...*Expr) Number { return t.Pack(0, Limit, parts) }

// Pack returns several sums as one Number, to be read with Try, so that a slot is
// looked at once for them all. Lane i is shifted left by i×width. No part may be
// further than most from 0, and the caller sees to it that the lanes then fit.
func (t *Tables) Pack(width int, most int64, lanes ...[]*Expr) Number {
	n := Number{most: most}
	var terms []term
	for i, lane := range lanes {
		for _, e := range lane {
			switch e = t.Calc.Floor(e); {
			case !t.Fits(e):
				return Number{}
			case e.kind == constant && math.Abs(e.value) <= float64(most):
				n.base += int64(e.value) << (i*width + countBits)
			default:
				terms = t.include(terms, part{e, i * width})
			}
		}
	}
	for _, term := range terms {
		if t.place(&term, most); len(term.keys) == 1 {
			n.singles = append(n.singles, term)
		} else {
			n.others = append(n.others, term)
		}
		n.base--
	}
	return n
}

// include adds p to a term that reads all of its slots or only its slots, or else
// gives it a term of its own. Parts that get no table go together.
func (t *Tables) include(terms []term, p part) []term {
	keys := p.expr.reads(nil)
	if t.Off || entries(keys) == 0 || len(terms) >= maxTerms {
		keys = nil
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
	return append(terms, term{keys: keys, parts: []part{p}})
}

// Tabled reports whether e is constant or reads few enough states to have a table.
func (e *Expr) Tabled() bool { return e.steps <= MaxSteps && entries(e.reads(nil)) > 0 }

// Reads reports whether e depends on a whole slot.
func (e *Expr) Reads(s Slot) bool {
	return e.steps <= MaxSteps && slices.ContainsFunc(e.reads(nil), func(k key) bool { return k.slot == s })
}

// Fits reports whether e is within MaxSteps, and sets Err if it is not.
func (t *Tables) Fits(e *Expr) bool {
	if e.steps > MaxSteps {
		t.Err = cmp.Or(t.Err, fmt.Errorf(
			"a formula comes to more than the limit of %d steps once its derived stats are written out; nest fewer of them", MaxSteps))
	}
	return e.steps <= MaxSteps
}

// place finds a term its table, or takes its keys away if there is no room for one.
func (t *Tables) place(term *term, most int64) {
	if term.keys == nil {
		return
	}
	t.shape = binary.AppendVarint(t.shape[:0], most)
	for _, p := range term.parts {
		t.shape = p.expr.appendShape(append(t.shape, byte(p.shift)), term.keys)
	}
	table, ok := t.byShape[string(t.shape)]
	if !ok {
		size := entries(term.keys)
		if t.size+size > maxAllTables {
			term.keys = nil
			return
		}
		if t.byShape == nil {
			t.byShape = map[string]uint32{}
		}
		table = 1 + t.size
		t.byShape[string(t.shape)] = table
		t.size += size
	}
	term.key, term.table = term.keys[0], table
}

// entries returns the size of a table over keys, or 0 if there can be none.
func entries(keys []key) uint32 {
	size := uint64(1)
	for _, k := range keys {
		if size *= uint64(k.span) + 1; size > maxTable || k.span == 0 {
			return 0
		}
	}
	return uint32(size)
}

// reads appends the slots that e reads and keys lacks.
func (e *Expr) reads(keys []key) []key {
	if (e.kind == whole || e.kind == fraction) && e.position(keys) < 0 {
		return append(keys, key{e.slot, uint32(e.span)})
	}
	for _, arg := range e.args {
		keys = arg.reads(keys)
	}
	return keys
}

func (e *Expr) position(keys []key) int {
	return slices.IndexFunc(keys, func(k key) bool { return k.slot == e.slot })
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
		b = binary.AppendUvarint(b, uint64(len(e.list)))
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
