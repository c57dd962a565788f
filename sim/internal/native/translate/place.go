package translate

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/ssa"
)

// A place is what a pointer leads to: some variables, or memory.
type place struct {
	vars []ir.Var // not nil if it is a local whose address is never needed

	base   ir.Var
	offset int64
	field  *types.Var
	local  bool // of this very function
	fixed  bool
}

func (f *function) placeOf(pointer ssa.Value) place {
	if p, ok := f.places[pointer]; ok {
		return p
	}
	return place{base: f.word(pointer)}
}

func (f *function) setPlace(pointer ssa.Value, p place) []ir.Var {
	if f.places[pointer] = p; p.vars != nil {
		return []ir.Var{f.bits(0)}
	}
	return []ir.Var{f.op(ir.Add, 8, p.base, f.whole(p.offset))}
}

func (f *function) alloc(a *ssa.Alloc) []ir.Var {
	t, p := elem(a.Type()), place{local: true}
	if onlyAccessed(a, func(at *ssa.IndexAddr) bool { _, constant := at.Index.(*ssa.Const); return constant }) {
		p.vars = append([]ir.Var{}, f.fresh(t)...)
	} else {
		p.base = f.local(sizes.Sizeof(t))
		// A phi could carry its address into the round of a loop that makes the next in the same place.
		f.abandonIf(slices.ContainsFunc(*a.Referrers(), func(use ssa.Instruction) bool { _, phi := use.(*ssa.Phi); return phi }))
	}
	f.store(p, t, f.zero(t))
	return f.setPlace(a, p)
}

func (f *function) local(size int64) ir.Var {
	return f.emit(ir.Instr{Op: ir.Local, Offset: int32(size)})
}

func (f *function) fieldAddress(a *ssa.FieldAddr) []ir.Var {
	p, t := f.placeOf(a.X), elem(a.X.Type())
	if p.vars != nil {
		p.vars = p.vars[wordsBefore(t, a.Field):]
	}
	for i := range a.Field {
		if before := t.Underlying().(*types.Struct).Field(i); f.isForeign(before.Type()) {
			f.err = fmt.Errorf("the size of %s.%s may change with the version of Go; make it the last field", nameOf(t), before.Name())
		}
	}
	p.offset, p.field = p.offset+offsetsOf(t.Underlying().(*types.Struct))[a.Field], fieldOf(a)
	return f.setPlace(a, p)
}

// isForeign reports whether a type holds a struct of another module's.
func (f *function) isForeign(t types.Type) bool {
	return slices.ContainsFunc(wordsOf(t, nil), func(w word) bool { return w.field != nil && !f.owns(w.field.Pkg()) })
}

func (f *function) indexAddress(a *ssa.IndexAddr) []ir.Var {
	var p place
	t, i := elem(a.Type()), f.index(a.Index)
	if isA[*types.Slice](a.X.Type()) {
		slice := f.words(a.X)
		p = place{base: slice[first], fixed: f.isFixed(a.X)}
		f.require(ir.Below, i, slice[length])
	} else {
		p = f.placeOf(a.X)
		f.require(ir.Below, i, f.whole(elem(a.X.Type()).Underlying().(*types.Array).Len()))
	}
	if n, _ := f.known(i); p.vars != nil {
		p.vars = p.vars[int(n)*len(wordsOf(t, nil)):]
	} else {
		p.base = f.element(p.base, i, t)
	}
	return f.setPlace(a, p)
}

func (f *function) isFixed(slice ssa.Value) bool {
	if a, ok := loadedFrom(slice).(*ssa.FieldAddr); ok && f.hinted(f.hints.Fixed, nameOf(a.X.Type())+"."+fieldOf(a).Name()) {
		return true
	}
	return f.hinted(f.hints.Fixed, nameOf(slice.Type()))
}

func (f *function) element(base, i ir.Var, t types.Type) ir.Var {
	return f.op(ir.Add, 8, base, f.bytes(i, t))
}

func (f *function) bytes(count ir.Var, t types.Type) ir.Var {
	return f.op(ir.Mul, 8, count, f.whole(sizes.Sizeof(t)))
}

// index returns an integer of any type as an int.
func (f *function) index(v ssa.Value) ir.Var {
	return f.convert(f.word(v), v.Type(), types.Typ[types.Int])
}

func (f *function) load(p place, t types.Type) (words []ir.Var) {
	for i, w := range wordsOf(t, p.field) {
		if p.vars != nil {
			words = append(words, f.op(ir.Move, 8, p.vars[i], 0))
			continue
		}
		f.abandonIf(isA[*types.Signature](w.of)) // Go's func values are not ours
		class := fixedClass
		if !p.fixed {
			class = f.classOf(w)
		}
		words = append(words, f.emit(ir.Instr{Op: ir.Load, Size: w.size, Class: class, A: p.base, Offset: int32(p.offset + w.offset)}))
	}
	return words
}

func (f *function) store(p place, t types.Type, words []ir.Var) {
	for i, w := range wordsOf(t, p.field) {
		if p.vars != nil {
			f.block.Instrs = append(f.block.Instrs, ir.Instr{Op: ir.Move, To: p.vars[i], A: words[i]})
			continue
		}
		// The collector is not told of our stores, so none may hand an array from one slice to another.
		f.abandonIf(p.fixed || isError(w.of) || isA[*types.Signature](w.of) || isA[*types.Slice](w.of) && !p.local)
		f.storeWord(p, w, words[i])
	}
}

func (f *function) storeWord(p place, w word, v ir.Var) {
	f.write(ir.Instr{Op: ir.Store, Size: w.size, Class: f.classOf(w), A: p.base, B: v, Offset: int32(p.offset + w.offset)}, p.local)
}

func (f *function) write(instr ir.Instr, local bool) {
	if f.emit(instr); local {
		f.block.writesOwn.Add(instr.Class)
	} else {
		f.block.writes.Add(instr.Class)
		f.written.Add(instr.Class)
	}
}

func (f *function) assign(s *ssa.Store) {
	p, t := f.placeOf(s.Addr), s.Val.Type()
	if p.vars != nil || !isA[*types.Slice](t) || !resizes(s.Val, s.Addr) {
		f.store(p, t, f.words(s.Val))
		return
	}
	words := wordsOf(t, p.field)
	f.storeWord(p, words[length], f.words(s.Val)[length])
	f.written.Add(f.classOf(words[first])) // Go may make room, which we never do
	f.written.Add(f.classOf(words[capacity]))
}

func (f *function) slice(s *ssa.Slice) []ir.Var {
	if isAppended(s) {
		return nil
	}
	x, t := f.words(s.X), s.X.Type()
	if is(t, types.IsString) {
		return f.abandon(s)
	} else if isA[*types.Pointer](t) {
		n := f.whole(elem(t).Underlying().(*types.Array).Len())
		x = []ir.Var{x[0], n, n}
	}
	bounds := []ir.Var{f.whole(0), x[length], x[capacity], x[capacity]}
	for i, given := range []ssa.Value{s.Low, s.High, s.Max} {
		if given != nil {
			bounds[i] = f.index(given)
		}
	}
	for i := range 3 {
		f.require(ir.NotAbove, bounds[i], bounds[i+1])
	}
	return []ir.Var{f.element(x[first], bounds[0], elem(s.Type())), f.op(ir.Sub, 8, bounds[1], bounds[0]), f.op(ir.Sub, 8, bounds[2], bounds[0])}
}

func (f *function) append(slice, more ssa.Value) []ir.Var {
	s, t, added := f.words(slice), elem(slice.Type()), f.words(more)
	var array types.Type
	if isAppended(more) {
		array = elem(more.(*ssa.Slice).X.Type())
		added = []ir.Var{length: f.whole(array.(*types.Array).Len())}
	}
	end, n := f.element(s[first], s[length], t), f.op(ir.Add, 8, s[length], added[length])
	if f.require(ir.NotAbove, n, s[capacity]); array != nil {
		f.store(place{base: end}, array, f.places[more.(*ssa.Slice).X].vars)
	} else {
		f.fill(ir.Copy, t, end, added[first], added[length])
	}
	return []ir.Var{s[first], n, s[capacity]}
}

// fill copies or clears some elements, which must be plain words.
func (f *function) fill(op ir.Op, t types.Type, to, from, count ir.Var) {
	words := wordsOf(t, nil)
	f.abandonIf(len(words) != 1 || words[0].size < 4)
	for _, w := range words {
		f.write(ir.Instr{Op: op, Size: w.size, Class: f.classOf(w), A: to, B: from, C: f.bytes(count, t)}, false)
	}
}
