package translate

import (
	"go/token"
	"go/types"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/ssa"
)

func sizeOf(t types.Type) uint8 { return wordsOf(t, nil)[0].size }

func isSigned(t types.Type) bool { return is(t, types.IsInteger) && !is(t, types.IsUnsigned) }

// op does an operation on words, at once if they are constants.
func (f *function) op(op ir.Op, size uint8, a, b ir.Var) ir.Var {
	x, knowsA := f.known(a)
	y, knowsB := f.known(b)
	switch {
	case knowsA && (knowsB || op.Operands() == 1) && op.Pure():
		return f.bits(op.Eval(size, x, y))
	case knowsB && y == 0 && (op == ir.Add || op == ir.Sub):
		return a
	case op.Operands() == 1:
		b = 0
	}
	return f.emit(ir.Instr{Op: op, Size: size, A: a, B: b})
}

func (f *function) compare(c ir.Cond, size uint8, a, b ir.Var) ir.Var {
	x, knowsA := f.known(a)
	if y, knowsB := f.known(b); knowsA && knowsB {
		return f.bits(ir.Bit(c.Holds(size, x, y)))
	}
	return f.emit(ir.Instr{Op: ir.Compare, Cond: c, Size: size, A: a, B: b})
}

func (f *function) not(v ir.Var) ir.Var { return f.compare(ir.Equal, 4, v, f.bits(0)) }

func (f *function) choose(holds, yes, no ir.Var) ir.Var {
	if v, known := f.known(holds); known {
		return [...]ir.Var{no, yes}[v]
	}
	return f.emit(ir.Instr{Op: ir.Select, A: holds, B: yes, C: no})
}

// require stands for a test that Go makes before it panics.
func (f *function) require(c ir.Cond, a, b ir.Var) {
	always := c == ir.NotAbove && (a == b || a == f.bits(0))
	if holds := f.compare(c, 8, a, b); !always && holds != f.bits(1) {
		f.emit(ir.Instr{Op: ir.Require, A: holds})
	}
}

func (f *function) convert(v ir.Var, from, to types.Type) ir.Var {
	have, want := sizeOf(from), sizeOf(to)
	switch fromFloat, toFloat := is(from, types.IsFloat), is(to, types.IsFloat); {
	case fromFloat && toFloat && have != want:
		return f.op(map[uint8]ir.Op{4: ir.ToSingle, 8: ir.ToDouble}[want], 8, v, 0)
	case fromFloat && !toFloat:
		f.abandonIf(have != 8 || want < 4 || !isSigned(to))
		return f.op(ir.ToInt, want, v, 0)
	case toFloat && !fromFloat:
		f.abandonIf(want != 8 || have == 8 && !isSigned(from))
		return f.op(ir.ToFloat, 8, f.convert(v, from, types.Typ[types.Int64]), 0)
	}
	if isSigned(from) && have < want {
		v, have = f.op(ir.Widen, have, v, 0), 8
	}
	if want < have {
		return f.op(ir.Narrow, want, v, 0)
	}
	return v
}

func (f *function) double(v ir.Var, from types.Type) ir.Var {
	return f.convert(v, from, types.Typ[types.Float64])
}

func (f *function) unary(op token.Token, t types.Type, v ir.Var) ir.Var {
	switch {
	case op == token.NOT:
		return f.not(v)
	case op == token.XOR:
		return f.integer(token.XOR, t, v, f.bits(ir.Mask(sizeOf(t))))
	case is(t, types.IsFloat):
		return f.op(ir.Xor, 8, v, f.bits(1<<(8*sizeOf(t)-1)))
	}
	return f.integer(token.SUB, t, f.bits(0), v)
}

var conds = map[token.Token]ir.Cond{
	token.EQL: ir.Equal, token.NEQ: ir.Unequal, token.LSS: ir.Less, token.LEQ: ir.AtMost, token.GTR: ir.Greater, token.GEQ: ir.AtLeast,
}

func (f *function) binary(v *ssa.BinOp) ir.Var {
	t, a, b := v.X.Type(), f.words(v.X), f.words(v.Y)
	switch cond, compares := conds[v.Op]; {
	case v.Op == token.EQL:
		return f.equal(t, a, b)
	case v.Op == token.NEQ:
		return f.not(f.equal(t, a, b))
	case len(a) != 1:
		return f.abandon(v)[0]
	case compares:
		return f.order(cond, t, a[0], b[0])
	case is(t, types.IsFloat):
		f.abandonIf(sizeOf(t) != 8)
		return f.op(map[token.Token]ir.Op{token.ADD: ir.FloatAdd, token.SUB: ir.FloatSub, token.MUL: ir.FloatMul, token.QUO: ir.FloatDiv}[v.Op], 8, a[0], b[0])
	case v.Op == token.SHL, v.Op == token.SHR:
		return f.shift(v.Op, t, a[0], v.Y)
	}
	return f.integer(v.Op, t, a[0], b[0])
}

func (f *function) equal(t types.Type, a, b []ir.Var) ir.Var {
	all := f.bits(1)
	for i, w := range wordsOf(t, nil) {
		var same ir.Var
		switch {
		case w.nth > 0:
			continue
		case is(w.of, types.IsString):
			same = f.callFunction(f.function(f.prelude.Func("SameText")), []ir.Var{a[i], a[i+1], b[i], b[i+1]})[0]
		case is(w.of, types.IsFloat):
			same = f.op(ir.FloatEqual, 8, f.double(a[i], w.of), f.double(b[i], w.of))
		default:
			f.abandonIf(isA[*types.Interface](w.of) && a[i] != f.bits(0) && b[i] != f.bits(0))
			same = f.compare(ir.Equal, max(w.size, 4), a[i], b[i])
		}
		if all != f.bits(1) {
			same = f.op(ir.And, 4, all, same)
		}
		all = same
	}
	return all
}

func (f *function) order(c ir.Cond, t types.Type, a, b ir.Var) ir.Var {
	if is(t, types.IsFloat) {
		if a, b = f.double(a, t), f.double(b, t); c == ir.Greater || c == ir.AtLeast {
			c, a, b = c.Swapped(), b, a
		}
		return f.op(map[ir.Cond]ir.Op{ir.Less: ir.FloatLess, ir.AtMost: ir.FloatAtMost}[c], 8, a, b)
	}
	if !isSigned(t) {
		c = c.Unsigned()
	}
	wide := promoted(t)
	return f.compare(c, sizeOf(wide), f.convert(a, t, wide), f.convert(b, t, wide))
}

// promoted returns the type that integers of another are worked on in.
func promoted(t types.Type) types.Type {
	switch {
	case sizeOf(t) >= 4:
		return t
	case isSigned(t):
		return types.Typ[types.Int32]
	}
	return types.Typ[types.Uint32]
}

var integerOps = map[token.Token]ir.Op{token.ADD: ir.Add, token.SUB: ir.Sub, token.MUL: ir.Mul, token.AND: ir.And, token.OR: ir.Or, token.XOR: ir.Xor}

func (f *function) integer(op token.Token, t types.Type, a, b ir.Var) ir.Var {
	wide := promoted(t)
	size := sizeOf(wide)
	a, b = f.convert(a, t, wide), f.convert(b, t, wide)
	switch divisor, known := f.known(b); {
	case op == token.AND_NOT:
		a = f.op(ir.And, size, a, f.op(ir.Xor, size, b, f.bits(ir.Mask(size))))
	case op == token.REM && known && divisor != 0 && divisor&(divisor-1) == 0 && !isSigned(t):
		a = f.op(ir.And, size, a, f.bits(divisor-1))
	case op == token.REM:
		a = f.op(ir.Sub, size, a, f.op(ir.Mul, size, f.quotient(wide, a, b), b))
	case op == token.QUO:
		a = f.quotient(wide, a, b)
	default:
		a = f.op(integerOps[op], size, a, b)
	}
	return f.convert(a, wide, t)
}

func (f *function) quotient(t types.Type, a, b ir.Var) ir.Var {
	if !isSigned(t) {
		f.require(ir.Unequal, b, f.bits(0))
		return f.op(ir.Div, sizeOf(t), a, b)
	}
	f.require(ir.Above, f.op(ir.Add, sizeOf(t), b, f.bits(1)), f.bits(1))
	return f.op(ir.DivSigned, sizeOf(t), a, b)
}

func (f *function) shift(op token.Token, t types.Type, a ir.Var, by ssa.Value) ir.Var {
	wide, count := promoted(t), f.index(by)
	if isSigned(by.Type()) {
		f.require(ir.AtLeast, count, f.bits(0))
	}
	size := sizeOf(wide)
	last := f.bits(uint64(8*size - 1))
	switch within, a := f.compare(ir.NotAbove, 8, count, last), f.convert(a, t, wide); {
	case op == token.SHL:
		return f.convert(f.choose(within, f.op(ir.Left, size, a, count), f.bits(0)), wide, t)
	case isSigned(t):
		return f.convert(f.op(ir.RightSigned, size, a, f.choose(within, count, last)), wide, t)
	default:
		return f.choose(within, f.op(ir.Right, size, a, count), f.bits(0))
	}
}

// extreme is min, or else max.
func (f *function) extreme(least bool, t types.Type, a, b ir.Var) ir.Var {
	switch {
	case !is(t, types.IsFloat) && least:
		return f.choose(f.order(ir.Less, t, a, b), a, b)
	case !is(t, types.IsFloat):
		return f.choose(f.order(ir.Greater, t, a, b), a, b)
	case least:
		f.abandonIf(sizeOf(t) != 8)
		return f.op(ir.FloatMin, 8, a, b)
	}
	return f.unary(token.SUB, t, f.extreme(true, t, f.unary(token.SUB, t, a), f.unary(token.SUB, t, b)))
}
