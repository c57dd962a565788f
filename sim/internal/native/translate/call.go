package translate

import (
	"go/types"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/ssa"
)

func (f *function) call(c *ssa.Call) []ir.Var {
	call := &c.Call
	switch callee, static := call.Value.(*ssa.Function); {
	case builtin(c) != "":
		return f.builtin(c)
	case isError(call.Value.Type()):
		return f.abandon(c)
	case call.IsInvoke():
		return f.callFunction(f.invoker(call), slices.Concat(f.words(call.Value), f.all(call.Args)))
	case !static:
		args := slices.Concat(f.all(call.Args), f.words(call.Value))
		f.block.signature = call.Signature()
		return f.endWithCall(ir.CallClosure, args, f.fresh(c.Type()))
	default:
		if results := f.intrinsic(nameOf(callee), f.all(call.Args)); results != nil {
			return results
		}
		if standIn := f.prelude.Func(callee.Name()); standIn != nil && nameOf(callee) == "math."+callee.Name() {
			callee = standIn
		}
		return f.callFunction(f.function(callee), f.all(call.Args))
	}
}

func (f *function) callFunction(callee *function, args []ir.Var) (results []ir.Var) {
	if callee.isTrivial() {
		return f.splice(callee, args)
	}
	for range callee.Results {
		results = append(results, f.variable())
	}
	f.block.callee = callee
	return f.endWithCall(ir.Call, args, results)
}

func (f *function) endWithCall(op ir.Op, args, results []ir.Var) []ir.Var {
	b := f.block
	f.block = f.newBlock()
	b.End, b.Args, b.Results, b.next = op, args, results, []edge{{to: f.block}}
	return results
}

// isTrivial reports whether f is one straight run that no hint is about.
func (f *function) isTrivial() bool {
	b := f.blocks[0]
	return f.done && len(f.blocks) == 1 && !b.abandons && b.writesOwn == nil && !f.Apart && f.Keys == nil
}

// splice inlines a trivial function now, which spares doing so each time that the program is compiled.
func (f *function) splice(callee *function, args []ir.Var) (results []ir.Var) {
	renamed := slices.Clone(args)
	for len(renamed) < callee.Vars {
		renamed = append(renamed, f.variable())
	}
	rename := func(v ir.Var) ir.Var {
		if v < 0 {
			return v
		}
		return renamed[v]
	}
	body := callee.blocks[0]
	for _, instr := range body.Instrs {
		instr.To = rename(instr.To)
		for _, operand := range operands(&instr) {
			*operand = rename(*operand)
		}
		f.block.Instrs = append(f.block.Instrs, instr)
	}
	for _, v := range body.Args {
		results = append(results, rename(v))
	}
	f.block.writes.Join(body.writes)
	return results
}

func operands(instr *ir.Instr) []*ir.Var {
	return []*ir.Var{&instr.A, &instr.B, &instr.C}[:instr.Op.Operands()]
}

// intrinsic returns nil unless a function is one that needs no body.
func (f *function) intrinsic(name string, args []ir.Var) []ir.Var {
	if op, ok := map[string]ir.Op{"math.Sqrt": ir.Sqrt, "math.Floor": ir.Floor, "math.Ceil": ir.Ceil, "math.Trunc": ir.Trunc}[name]; ok {
		return []ir.Var{f.op(op, 8, args[0], 0)}
	}
	switch name {
	case "prelude.Bit", "math.Float32bits", "math.Float32frombits", "math.Float64bits", "math.Float64frombits":
		return args
	case "bits.Mul64":
		return []ir.Var{f.op(ir.High, 8, args[0], args[1]), f.op(ir.Mul, 8, args[0], args[1])}
	case "bits.TrailingZeros64":
		return []ir.Var{f.choose(f.compare(ir.Unequal, 8, args[0], f.bits(0)), f.op(ir.LowestBit, 8, args[0], 0), f.bits(64))}
	}
	return nil
}

func (f *function) builtin(c *ssa.Call) []ir.Var {
	name, args := builtin(c), c.Call.Args
	if len(args) == 0 {
		return f.abandon(c)
	}
	x, t := f.words(args[0]), args[0].Type()
	switch slice := isA[*types.Slice](t); {
	case name == "len" && (slice || is(t, types.IsString)):
		return x[length : length+1]
	case name == "cap" && slice:
		return x[capacity:]
	case name == "append":
		return f.append(args[0], args[1])
	case name == "copy":
		from := f.words(args[1])
		count := f.extreme(true, c.Type(), x[length], from[length])
		f.fill(ir.Copy, elem(t), x[first], from[first], count)
		return []ir.Var{count}
	case name == "clear" && slice:
		f.fill(ir.Clear, elem(t), x[first], f.bits(0), x[length])
		return nil
	case (name == "min" || name == "max") && len(x) == 1:
		best := x[0]
		for _, arg := range args[1:] {
			best = f.extreme(name == "min", t, best, f.word(arg))
		}
		return []ir.Var{best}
	case name == "SliceData", name == "ssa:wrapnilchk":
		return x[:1]
	case name == "Add":
		return []ir.Var{f.op(ir.Add, 8, x[0], f.index(args[1]))}
	case name == "Sizeof":
		return []ir.Var{f.whole(sizes.Sizeof(t))}
	}
	return f.abandon(c)
}

// capturedClass holds what closures have captured.
func (f *function) capturedClass() ir.Class { return f.classOf(word{of: types.Typ[types.Invalid]}) }

func (f *function) closure(origin *ssa.Function, bindings []ssa.Value) []ir.Var {
	callee, words, captured := f.function(origin), f.all(bindings), f.bits(0)
	if !slices.Contains(f.closures, callee) {
		f.closures = append(f.closures, callee)
		callee.id = f.constant(constant{closure: callee})
	}
	if words != nil {
		captured = f.local(8 * int64(len(words)))
	}
	for i, v := range words {
		f.write(ir.Instr{Op: ir.Store, Size: 8, Class: f.capturedClass(), A: captured, B: v, Offset: 8 * int32(i)}, true)
	}
	return []ir.Var{callee.id, captured}
}

func (f *function) readCaptured(captured ir.Var) {
	offset := int32(0)
	for _, v := range f.origin.FreeVars {
		for range wordsOf(v.Type(), nil) {
			f.values[v] = append(f.values[v], f.emit(ir.Instr{Op: ir.Load, Size: 8, Class: f.capturedClass(), A: captured, Offset: offset}))
			offset += 8
		}
	}
}

// A method is one of an interface's, with those of our pointer types that implement it.
type method struct {
	*types.Func
	invoker *function
	types   []string
	funcs   []*function
}

// invoker returns a function that calls a method, and has the interface as its key.
func (t *translator) invoker(call *ssa.CallCommon) *function {
	if i := slices.IndexFunc(t.methods, func(m *method) bool { return m.Func == call.Method }); i >= 0 {
		return t.methods[i].invoker
	}
	f := t.newFunction(nameOf(call.Value.Type()) + "." + call.Method.Name())
	m := &method{Func: call.Method, invoker: f}
	t.methods, f.block.method = append(t.methods, m), m
	args := slices.Concat(f.parameter(call.Value.Type()), f.parameter(call.Signature().Params()))
	results := f.endWithCall(ir.Invoke, args, f.fresh(call.Signature().Results()))
	f.block.End, f.block.Args, f.Results, f.Keys = ir.Return, results, len(results), []ir.Key{{Param: 0}, {Param: 1}}
	for _, p := range t.ours {
		for _, name := range p.Pkg.Scope().Names() {
			named, ok := p.Pkg.Scope().Lookup(name).Type().(*types.Named)
			if !ok || p.Type(name) == nil || named.TypeParams() != nil || !types.Implements(types.NewPointer(named), call.Method.Signature().Recv().Type().Underlying().(*types.Interface)) {
				continue
			}
			callee := t.function(t.source.LookupMethod(types.NewPointer(named), call.Method.Pkg(), call.Method.Name()))
			m.types, m.funcs = append(m.types, "*"+nameOf(named)), append(m.funcs, callee)
		}
	}
	return f
}

// callees returns all that a block's end may call.
func (t *translator) callees(b *block) []*function {
	switch b.End {
	case ir.Call:
		return []*function{b.callee}
	case ir.Invoke:
		return b.method.funcs
	case ir.CallClosure:
		return slices.DeleteFunc(slices.Clone(t.closures), func(c *function) bool { return !types.Identical(c.origin.Signature, b.signature.Underlying()) })
	default:
		return nil
	}
}
