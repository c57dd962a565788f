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
	maxAllTables = 1 << 22 // entries in all tables of a fight; later terms are evaluated each time
)

// Tables makes Numbers and lays out their tables. The zero value is ready to use.
type Tables struct {
	Off bool  // make no tables: every Number walks its trees
	Err error // the first Expr that was too large

	size    int32
	byShape map[string]int32 // terms that differ only in their slots share a table
	shape   []byte
}

// NewMemory returns empty tables for the Numbers made so far, and that many slots.
func (t *Tables) NewMemory(slots int) Memory {
	return Memory{Slots: make([]int32, slots), tables: make([]int32, t.size)}
}

// Sum returns the sum of parts, each rounded down.
func (t *Tables) Sum(parts ...*Expr) Number {
	type group struct {
		expr *Expr
		keys []key
	}
	var n Number
	var groups []group
	for _, part := range parts {
		if !t.Fits(part) {
			return Number{}
		}
		if part.kind == constant && part.value >= -Limit && part.value <= Limit {
			n.base += int(math.Floor(float64(part.value)))
			continue
		}
		// Parts share a table as long as it stays small.
		i := slices.IndexFunc(groups, func(g group) bool {
			return !t.Off && entries(part.reads(slices.Clip(g.keys))) > 0
		})
		if i < 0 {
			i, groups = len(groups), append(groups, group{expr: Zero})
		}
		groups[i] = group{Add(groups[i].expr, Floor(part)), part.reads(groups[i].keys)}
	}
	for _, g := range groups {
		n.terms = append(n.terms, t.term(g.expr, g.keys))
	}
	return n
}

// Fits reports whether e is within MaxSteps, and sets Err if it is not.
func (t *Tables) Fits(e *Expr) bool {
	if e.steps > MaxSteps {
		t.Err = cmp.Or(t.Err, fmt.Errorf(
			"a formula comes to more than the limit of %d steps once its derived stats are written out; nest fewer of them", MaxSteps))
	}
	return e.steps <= MaxSteps
}

func (t *Tables) term(e *Expr, keys []key) term {
	size := entries(keys)
	if t.Off || size == 0 {
		return term{expr: e}
	}
	t.shape = e.appendShape(t.shape[:0], keys)
	table, ok := t.byShape[string(t.shape)]
	if !ok {
		if t.size+size > maxAllTables {
			return term{expr: e}
		}
		if t.byShape == nil {
			t.byShape = map[string]int32{}
		}
		table = t.size
		t.byShape[string(t.shape)] = table
		t.size += size
	}
	for len(keys) < 2 {
		keys = append(keys, key{span: 1})
	}
	return term{first: keys[0], second: keys[1], rest: keys[2:], table: table, expr: e}
}

// entries returns the size of a table over keys, or 0 if it would be too large.
func entries(keys []key) int32 {
	size := uint64(1)
	for _, k := range keys {
		if size *= uint64(k.span); size > maxTable {
			return 0
		}
	}
	return int32(size)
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
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(e.value))
	case whole:
		i := e.position(keys)
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(i)), uint64(keys[i].span))
	case lookup:
		b = binary.AppendUvarint(b, uint64(len(e.list)))
		for _, v := range e.list {
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
		}
	default:
	}
	for _, arg := range e.args {
		b = arg.appendShape(b, keys)
	}
	return b
}
