package translate

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/ssa"
)

// This file says how values lie in memory, and which places may be the same.

var sizes = types.SizesFor("gc", "amd64")

// A word is one scalar of a value.
type word struct {
	offset int64
	size   uint8
	field  *types.Var // the innermost that holds it, if any
	of     types.Type // the scalar, slice, string or interface that it is the nth word of
	nth    int
}

// wordsOf takes a value apart, which lies in a field unless that is nil.
func wordsOf(t types.Type, field *types.Var) (words []word) {
	add := func(t types.Type, field *types.Var, offset int64) {
		for _, w := range wordsOf(t, field) {
			w.offset += offset
			words = append(words, w)
		}
	}
	count := 1
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for i, offset := range offsetsOf(t) {
			add(t.Field(i).Type(), t.Field(i).Origin(), offset)
		}
		return words
	case *types.Array:
		for i := range t.Len() {
			add(t.Elem(), field, i*sizes.Sizeof(t.Elem()))
		}
		return words
	case *types.Tuple:
		for v := range t.Variables() {
			add(v.Type(), nil, 0)
		}
		return words
	case *types.Slice:
		count = 3
	case *types.Interface, *types.Signature:
		count = 2
	case *types.Basic:
		if t.Kind() == types.Invalid { // of what a range does not ask for
			return nil
		} else if !is(t, types.IsString) {
			return []word{{size: uint8(sizes.Sizeof(types.Default(t))), field: field, of: t}}
		}
		count = 2
	}
	for i := range count {
		words = append(words, word{offset: 8 * int64(i), size: 8, field: field, of: t, nth: i})
	}
	return words
}

// The words of a slice.
const (
	first = iota
	length
	capacity
)

func offsetsOf(s *types.Struct) []int64 { return sizes.Offsetsof(slices.Collect(s.Fields())) }

// wordsBefore counts those of a struct or a tuple that come before its nth part.
func wordsBefore(t types.Type, n int) (count int) {
	for i := range n {
		if s, ok := t.Underlying().(*types.Struct); ok {
			count += len(wordsOf(s.Field(i).Type(), nil))
		} else {
			count += len(wordsOf(t.(*types.Tuple).At(i).Type(), nil))
		}
	}
	return count
}

func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isA[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

// elem returns what a pointer, a slice or an array holds.
func elem(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

// memory sorts places into classes.
type memory struct {
	escapes map[*types.Var]bool // fields that may be reached through a plain pointer to their type
	classes []word
	written ir.Classes // by any code at all
}

// fixedClass holds the bytes of strings, and the elements that hints call fixed.
const fixedClass ir.Class = 0

func (m *memory) classOf(w word) ir.Class {
	if w.of = w.of.Underlying(); m.escapes[w.field] {
		w.field = nil
	}
	i := slices.IndexFunc(m.classes, func(c word) bool {
		return c.field == w.field && c.nth == w.nth && (c.field != nil || types.Identical(c.of, w.of))
	})
	if i < 0 {
		i, m.classes = len(m.classes), append(m.classes, w)
	}
	return ir.Class(i + 1)
}

func fieldOf(a *ssa.FieldAddr) *types.Var {
	return elem(a.X.Type()).Underlying().(*types.Struct).Field(a.Field).Origin()
}

func (m *memory) findEscapes(all []*ssa.Function) {
	m.escapes = map[*types.Var]bool{}
	for _, f := range all {
		for _, b := range f.Blocks {
			for _, instr := range b.Instrs {
				if a, ok := instr.(*ssa.FieldAddr); ok && !onlyAccessed(a, func(*ssa.IndexAddr) bool { return true }) {
					m.escapes[fieldOf(a)] = true
				}
			}
		}
	}
}

// onlyAccessed reports whether a pointer, and those to its parts, serve only to load and to store.
func onlyAccessed(pointer ssa.Value, mayIndex func(*ssa.IndexAddr) bool) bool {
	return !slices.ContainsFunc(*pointer.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.UnOp:
			return use.Op != token.MUL
		case *ssa.Store:
			return use.Val == pointer
		case *ssa.FieldAddr:
			return !onlyAccessed(use, mayIndex)
		case *ssa.IndexAddr:
			return !mayIndex(use) || !onlyAccessed(use, mayIndex)
		case *ssa.Slice:
			return !isAppended(use)
		}
		return true
	})
}

// isAppended reports whether a slice is the values that are listed in a call of append.
func isAppended(v ssa.Value) bool {
	s, ok := v.(*ssa.Slice)
	if !ok || len(*s.Referrers()) != 1 {
		return false
	}
	array, ok := s.X.(*ssa.Alloc)
	call, _ := (*s.Referrers())[0].(*ssa.Call)
	return ok && array.Comment == "varargs" && call != nil && builtin(call) == "append"
}

func builtin(call *ssa.Call) string {
	if b, ok := call.Call.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// loadedFrom returns the address that a value was loaded from, or nil.
func loadedFrom(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// resizes reports whether a slice is the one at an address, with at most its length changed.
func resizes(slice, address ssa.Value) bool {
	switch s := slice.(type) {
	case *ssa.Slice:
		return s.Low == nil && s.Max == nil && resizes(s.X, address)
	case *ssa.Call:
		return builtin(s) == "append" && resizes(s.Call.Args[0], address)
	}
	return sameAddress(loadedFrom(slice), address)
}

func sameAddress(a, b ssa.Value) bool {
	x, isField := a.(*ssa.FieldAddr)
	y, alsoField := b.(*ssa.FieldAddr)
	return a == b || isField && alsoField && x.Field == y.Field && sameAddress(x.X, y.X)
}
