package translate

import (
	"fmt"
	goconstant "go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/ssa"
)

// A function is one that has been translated, or is being so.
type function struct {
	*translator
	ir.Func
	origin *ssa.Function // nil for one that only invokes a method
	id     ir.Var        // the constant that stands for it in a func value
	done   bool
	err    error

	blocks   []*block
	block    *block // the one that is being written
	values   map[ssa.Value][]ir.Var
	places   map[ssa.Value]place
	distinct map[ir.Var]bool
}

type block struct {
	ir.Block
	next              []edge
	callee            *function
	method            *method
	signature         *types.Signature // of a closure that it calls
	abandons          bool
	writes, writesOwn ir.Classes // the second in the function's own locals
	place             int32      // in the final order
}

type edge struct {
	to   *block
	phis map[ir.Var]ir.Var
}

func (t *translator) newFunction(name string) *function {
	f := &function{translator: t, values: map[ssa.Value][]ir.Var{}, places: map[ssa.Value]place{}, distinct: map[ir.Var]bool{}}
	f.Name, t.funcs = name, append(t.funcs, f)
	f.block = f.newBlock()
	return f
}

func (f *function) newBlock() *block {
	f.blocks = append(f.blocks, &block{})
	return f.blocks[len(f.blocks)-1]
}

func (t *translator) function(origin *ssa.Function) *function {
	if f := t.byOrigin[origin]; f != nil {
		return f
	}
	f := t.newFunction(nameOf(origin))
	f.origin, t.byOrigin[origin] = origin, f
	for _, p := range origin.Params {
		f.values[p] = f.parameter(p.Type())
	}
	f.Results = len(wordsOf(origin.Signature.Results(), nil))
	if origin.FreeVars != nil {
		f.readCaptured(f.parameter(types.Typ[types.UnsafePointer])[0])
	}
	f.takeHints()
	if t.owns(packageOf(origin)) && origin.Blocks != nil {
		f.body()
	} else {
		f.abandonIf(true)
	}
	f.done = true
	return f
}

func (f *function) parameter(t types.Type) []ir.Var {
	for _, w := range wordsOf(t, nil) {
		f.Pointers = append(f.Pointers, !is(w.of, types.IsNumeric|types.IsBoolean|types.IsString) && !isA[*types.Slice](w.of))
	}
	return f.fresh(t)
}

func (f *function) body() {
	heads, tails := []*block{f.block}, make([]*block, len(f.origin.Blocks))
	for range f.origin.Blocks[1:] {
		heads = append(heads, f.newBlock())
	}
	for _, b := range f.origin.DomPreorder() {
		f.block = heads[b.Index]
		for _, instr := range b.Instrs {
			if v, ok := instr.(ssa.Value); ok {
				f.values[v] = f.value(v)
				f.noteDistinct(f.values[v], v.Type())
			} else {
				f.statement(instr)
			}
		}
		for _, next := range b.Succs {
			f.block.next = append(f.block.next, edge{to: heads[next.Index], phis: map[ir.Var]ir.Var{}})
		}
		tails[b.Index] = f.block
	}
	for _, b := range f.origin.Blocks {
		for i, from := range b.Preds {
			for _, e := range tails[from.Index].next {
				if e.to == heads[b.Index] {
					f.feedPhis(e, b, i)
				}
			}
		}
	}
}

func (f *function) feedPhis(e edge, to *ssa.BasicBlock, pred int) {
	for _, instr := range to.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			for i, v := range f.words(phi.Edges[pred]) {
				e.phis[f.values[phi][i]] = v
			}
		}
	}
}

func (f *function) statement(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		f.assign(instr)
	case *ssa.Jump:
		f.block.End = ir.Jump
	case *ssa.If:
		f.block.End, f.block.Args = ir.Branch, f.words(instr.Cond)
	case *ssa.Return:
		f.block.End, f.block.Args = ir.Return, f.all(instr.Results)
	default:
		f.abandonIf(true)
	}
}

func (f *function) value(v ssa.Value) []ir.Var {
	switch v := v.(type) {
	case *ssa.Phi:
		return f.fresh(v.Type())
	case *ssa.Alloc:
		return f.alloc(v)
	case *ssa.FieldAddr:
		return f.fieldAddress(v)
	case *ssa.IndexAddr:
		return f.indexAddress(v)
	case *ssa.Slice:
		return f.slice(v)
	case *ssa.Field:
		return f.part(v, v.X, v.Field)
	case *ssa.Extract:
		return f.part(v, v.Tuple, v.Index)
	case *ssa.Index:
		return f.pick(v)
	case *ssa.ChangeType:
		// Two declarations of a struct have two sets of fields, and so of classes.
		from, to := v.X.Type(), v.Type()
		f.abandonIf(isA[*types.Pointer](to) && isA[*types.Struct](elem(to)) && elem(to).Underlying() != elem(from).Underlying())
		if slices.Contains(f.hints.Fixed, nameOf(to)) {
			f.err = fmt.Errorf("it makes a %s of a slice whose elements may change; take a plain slice", nameOf(to))
		}
		return f.words(v.X)
	case *ssa.Convert:
		if len(f.words(v.X)) == 1 && len(wordsOf(v.Type(), nil)) == 1 {
			return []ir.Var{f.convert(f.word(v.X), v.X.Type(), v.Type())}
		}
	case *ssa.UnOp:
		if g, ok := v.X.(*ssa.Global); ok && isError(v.Type()) && strings.HasPrefix(g.Name(), "Err") {
			return []ir.Var{f.bits(1), f.bits(0)} // a sentinel, of which all that can be asked is whether it is nil
		} else if v.Op == token.MUL {
			return f.load(f.placeOf(v.X), v.Type())
		} else if v.Op != token.ARROW {
			return []ir.Var{f.unary(v.Op, v.Type(), f.word(v.X))}
		}
	case *ssa.BinOp:
		return []ir.Var{f.binary(v)}
	case *ssa.Call:
		return f.call(v)
	case *ssa.MakeClosure:
		return f.closure(v.Fn.(*ssa.Function), v.Bindings)
	}
	return f.abandon(v)
}

func (f *function) part(v, whole ssa.Value, nth int) []ir.Var {
	return f.words(whole)[wordsBefore(whole.Type(), nth):][:len(wordsOf(v.Type(), nil))]
}

// pick indexes a string, or an array that lies in variables.
func (f *function) pick(v *ssa.Index) []ir.Var {
	all, i := f.words(v.X), f.index(v.Index)
	array, ok := v.X.Type().Underlying().(*types.Array)
	if !ok {
		f.require(ir.Below, i, all[length])
		return []ir.Var{f.emit(ir.Instr{Op: ir.Load, Size: 1, Class: fixedClass, A: f.op(ir.Add, 8, all[first], i)})}
	}
	f.require(ir.Below, i, f.whole(array.Len()))
	picked := f.zero(v.Type())
	for at, w := range all {
		picked[at%len(picked)] = f.choose(f.compare(ir.Equal, 8, i, f.whole(int64(at/len(picked)))), w, picked[at%len(picked)])
	}
	return picked
}

// words returns the variables that hold a value.
func (f *function) words(v ssa.Value) []ir.Var {
	switch v := v.(type) {
	case *ssa.Const:
		return f.literal(v)
	case *ssa.Function:
		return f.closure(v, nil)
	case *ssa.Global:
		return f.abandon(v)
	}
	return f.values[v]
}

func (f *function) word(v ssa.Value) ir.Var { return f.words(v)[0] }

func (f *function) all(values []ssa.Value) (words []ir.Var) {
	for _, v := range values {
		words = append(words, f.words(v)...)
	}
	return words
}

func (f *function) literal(c *ssa.Const) []ir.Var {
	var bits uint64
	switch t := c.Type(); {
	case c.Value == nil:
		return f.zero(t)
	case is(t, types.IsString):
		text := goconstant.StringVal(c.Value)
		return []ir.Var{f.constant(constant{text: text}), f.whole(int64(len(text)))}
	case is(t, types.IsBoolean):
		bits = ir.Bit(goconstant.BoolVal(c.Value))
	case is(t, types.IsFloat) && sizeOf(t) == 4:
		bits = uint64(math.Float32bits(float32(c.Float64())))
	case is(t, types.IsFloat):
		bits = math.Float64bits(c.Float64())
	case is(t, types.IsUnsigned):
		bits = c.Uint64()
	default:
		bits = uint64(c.Int64()) & ir.Mask(sizeOf(t))
	}
	return []ir.Var{f.bits(bits)}
}

func (f *function) zero(t types.Type) (words []ir.Var) {
	for range wordsOf(t, nil) {
		words = append(words, f.bits(0))
	}
	return words
}

func (f *function) fresh(t types.Type) (words []ir.Var) {
	for range wordsOf(t, nil) {
		words = append(words, f.variable())
	}
	f.noteDistinct(words, t)
	return words
}

func (f *function) variable() ir.Var {
	f.Vars++
	return ir.Var(f.Vars - 1)
}

func (f *function) emit(instr ir.Instr) ir.Var {
	instr.To = f.variable()
	f.block.Instrs = append(f.block.Instrs, instr)
	return instr.To
}

// abandonIf leaves the present block to Go. The rest is translated still, to learn what Go may write.
func (f *function) abandonIf(cannot bool) { f.block.abandons = f.block.abandons || cannot }

func (f *function) abandon(v ssa.Value) []ir.Var {
	f.abandonIf(true)
	if _, iterator := v.(*ssa.Range); iterator {
		return nil
	}
	return f.fresh(v.Type())
}
