package graph

import (
	"math"
	"math/bits"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

func (v Value) most() uint64 {
	if v.Known() {
		return v.Bits
	}
	return v.Node.most
}

// least returns a lower bound, unsigned.
func (v Value) least() uint64 {
	if n := v.from(ir.Add); n != nil && n.Args[1].Known() && n.most < ir.Mask(n.Size) {
		return n.Args[1].Bits
	}
	return v.Bits
}

func (v Value) positive(size uint8) bool { return v.most() <= ir.Mask(size)/2 }

// plusConst returns v as a value and a constant that is added to that in so many bytes.
func (v Value) plusConst(size uint8) (Value, uint64) {
	if n := v.from(ir.Add); n != nil && n.Size == size && n.Args[1].Known() {
		return n.Args[0], n.Args[1].Bits
	}
	return v, 0
}

// Op does an operation that comes before Compare. One of a single operand takes a y of 0.
func (b *Builder) Op(op ir.Op, size uint8, x, y Value) Value {
	if x.Known() && y.Known() {
		return Const(op.Eval(size, x.Bits, y.Bits))
	}
	if x.Known() && op.Commutes() {
		x, y = y, x
	}
	if y.Known() {
		if v, simpler := b.withConst(op, size, x, y.Bits); simpler {
			return v
		}
	}
	if op >= ir.FloatEqual && op <= ir.FloatAtMost {
		if v, simpler := b.compareWhole(op, x, y); simpler {
			return v
		}
	}
	most := bound(op, size, x, y)
	switch {
	case op == ir.Add && size == 4 && most < math.MaxUint32: // it cannot wrap around, so it may join an address
		return b.Op(op, 8, x, y)
	case op == ir.Add && !y.Known(), op == ir.Sub:
		x, c := x.plusConst(size)
		y, d := y.plusConst(size)
		if x == y && op == ir.Sub {
			return Const(op.Eval(size, c, d))
		} else if c|d != 0 {
			return b.Op(ir.Add, size, b.Op(op, size, x, y), Const(op.Eval(size, c, d)))
		}
	}
	return b.pure(shape{Op: op, Size: size, Args: [4]Value{x, y}}, most)
}

func (b *Builder) withConst(op ir.Op, size uint8, x Value, c uint64) (v Value, simpler bool) {
	log := Const(uint64(bits.TrailingZeros64(c)))
	switch op {
	case ir.Sub:
		return b.Op(ir.Add, size, x, Const(-c&ir.Mask(size))), true
	case ir.Add:
		if inner, d := x.plusConst(size); d != 0 {
			return b.Op(op, size, inner, Const(op.Eval(size, c, d))), true
		}
		return x, c == 0
	case ir.Left:
		if inner, d := x.plusConst(size); d != 0 {
			return b.Op(ir.Add, size, b.Op(op, size, inner, Const(c)), Const(op.Eval(size, d, c))), true
		}
		return x, c == 0
	case ir.Or, ir.Xor, ir.Right, ir.RightSigned:
		return x, c == 0
	case ir.And:
		return x, filled(x.most())&^c == 0
	case ir.Mul:
		if bits.OnesCount64(c) == 1 {
			return b.Op(ir.Left, size, x, log), true
		}
	case ir.Div, ir.DivSigned:
		signed := op == ir.DivSigned && !x.positive(size)
		if c == 1 || bits.OnesCount64(c) == 1 && !signed && c <= ir.Mask(size)/2 {
			return b.Op(ir.Right, size, x, log), true
		} else if c > 1 && c <= ir.Mask(size)/2 {
			return b.divide(size, signed, x, c), true
		}
	case ir.Narrow:
		if n := x.from(ir.Widen); n != nil && n.Size == size {
			return n.Args[0], true
		}
		return x, x.most() <= ir.Mask(size)
	case ir.Widen:
		return x, size == 8 || x.positive(size)
	case ir.ToInt:
		if n := x.from(ir.ToFloat); n != nil && n.Args[0].small() {
			return b.Op(ir.Narrow, size, n.Args[0], Value{}), true
		}
	default:
	}
	return x, false
}

// small reports whether v is an int64 that a float64 holds exactly, as it does its neighbours.
func (v Value) small() bool {
	return v.positive(4) || v.from(ir.Widen) != nil || v.Known() && ir.Signed(4, v.Bits) == int64(v.Bits)
}

// whole returns the integer that a float was made of.
func (v Value) whole() (_ Value, ok bool) {
	if n := v.from(ir.ToFloat); n != nil {
		return n.Args[0], true
	}
	rounded := Const(ir.ToInt.Eval(8, v.Bits, 0))
	return rounded, v.Known() && rounded.small() && ir.ToFloat.Eval(8, rounded.Bits, 0) == v.Bits
}

// compareWhole compares floats by the integers that they were made of, which keep their order if one is small.
func (b *Builder) compareWhole(op ir.Op, x, y Value) (_ Value, simpler bool) {
	x, wholeX := x.whole()
	y, wholeY := y.whole()
	if !wholeX || !wholeY || !x.small() && !y.small() {
		return x, false
	}
	return b.Compare([...]ir.Cond{ir.Equal, ir.Less, ir.AtMost}[op-ir.FloatEqual], 8, x, y), true
}

// divide multiplies instead, as in Granlund and Montgomery, "Division by invariant integers using multiplication" (1994).
func (b *Builder) divide(size uint8, signed bool, x Value, d uint64) Value {
	log := uint64(bits.Len64(d - 1))
	factor, _ := bits.Div64(1<<(log-1), 0, d)
	switch factor++; {
	case signed:
		x = b.Op(ir.Widen, size, x, Value{})
		floor := b.Op(ir.RightSigned, 8, b.Op(ir.Add, 8, b.Op(ir.HighSigned, 8, x, Const(factor)), x), Const(log-1))
		return b.Op(ir.Narrow, size, b.Op(ir.Add, 8, floor, b.Op(ir.Right, 8, x, Const(63))), Value{})
	case x.positive(8):
		return b.Op(ir.Right, 8, b.Op(ir.High, 8, x, Const(factor)), Const(log-1))
	}
	factor, _ = bits.Div64(1<<log-d, 0, d)
	high := b.Op(ir.High, 8, x, Const(factor+1))
	return b.Op(ir.Right, 8, b.Op(ir.Add, 8, b.Op(ir.Right, 8, b.Op(ir.Sub, 8, x, high), Const(1)), high), Const(log-1))
}

// filled sets all bits below the highest.
func filled(v uint64) uint64 { return 1<<bits.Len64(v) - 1 }

// bound returns the most that an operation may come to. That is the size's mask if it may wrap around.
func bound(op ir.Op, size uint8, x, y Value) uint64 {
	a, c, over := x.most(), y.most(), uint64(0)
	switch op {
	case ir.Add:
		a, over = bits.Add64(a, c, 0)
	case ir.Mul:
		over, a = bits.Mul64(a, c)
	case ir.Left:
		over, a = bits.Mul64(a, 1<<min(c, 63))
	case ir.High:
		a, _ = bits.Mul64(a, c)
	case ir.And:
		a = min(a, c)
	case ir.Or, ir.Xor:
		a = filled(a | c)
	case ir.Right:
		a >>= y.Bits
	case ir.Div, ir.Narrow:
	case ir.FloatEqual, ir.FloatLess, ir.FloatAtMost:
		return 1
	case ir.Widen:
		return math.MaxUint64
	case ir.ToSingle:
		return math.MaxUint32
	default:
		over = 1
	}
	if over != 0 {
		return ir.Mask(size)
	}
	return min(a, ir.Mask(size))
}

// Test returns a bool as a constant, or as a comparison whose outcome is not known here.
func (b *Builder) Test(v Value) Value { return b.Compare(ir.Unequal, 4, v, Const(0)) }

// Compare returns a constant or a comparison.
func (b *Builder) Compare(c ir.Cond, size uint8, x, y Value) Value {
	if x.Known() && y.Known() {
		return Const(ir.Bit(c.Holds(size, x.Bits, y.Bits)))
	}
	if x.Known() {
		c, x, y = c.Swapped(), y, x
	}
	if x.positive(size) && y.positive(size) {
		c = c.Unsigned()
	}
	if holds, certain := byBounds(c, x, y); certain {
		return Const(ir.Bit(holds))
	}
	if inner, d := x.plusConst(size); c <= ir.Unequal && d != 0 && y.Known() {
		x, y = inner, Const(ir.Sub.Eval(size, y.Bits, d))
	}
	s := shape{Op: ir.Compare, Size: size, Cond: c, Args: [4]Value{x, y}}
	if c <= ir.Unequal && y.Is(0) {
		s = againstZero(s)
	}
	if wide := x.from(ir.Widen); wide != nil && wide.Size == 4 && s.Cond == c && y.Known() && ir.Signed(4, y.Bits) == int64(y.Bits) {
		s.Size, s.Args[0], s.Args[1].Bits = 4, wide.Args[0], y.Bits&math.MaxUint32
	}
	for flipped := range uint64(2) { // has it, or its opposite, been tested on the way here?
		if n := *b.slot(&s); n != nil && n.shape == s {
			if b.At.within(n.holdsIn) {
				return Const(1 ^ flipped)
			} else if b.At.within(n.failsIn) {
				return Const(flipped)
			}
		}
		s.Cond = s.Cond.Not()
	}
	return b.pure(s, 1)
}

func byBounds(c ir.Cond, x, y Value) (holds, certain bool) {
	switch c &^ 1 {
	case ir.Equal:
		holds, certain = x == y, x == y || x.most() < y.least() || x.least() > y.most()
	case ir.Above:
		x, y = y, x
		fallthrough
	case ir.Below:
		holds = x.most() < y.least()
		certain = holds || x.least() >= y.most() || x == y
	default:
	}
	return holds != (c&1 == 1), certain
}

// againstZero looks through a comparison with 0 to what it really asks.
func againstZero(s shape) shape {
	n, zero := s.Args[0].Node, ir.Cond(ir.Bit(s.Cond == ir.Equal))
	switch n.Op {
	case ir.Compare:
		s = n.shape
		s.Cond ^= zero
	case ir.Narrow:
		s.Size, s.Cond, s.Args[0], s.Args[1] = 4, ir.Overlap^zero, n.Args[0], Const(ir.Mask(n.Size))
	case ir.And:
		s.Size, s.Cond, s.Args = n.Size, ir.Overlap^zero, n.Args
		if shift := n.Args[0].from(ir.Right); shift != nil && shift.Args[1].Known() && n.Args[1].Is(1) {
			s.Size, s.Args[0], s.Args[1] = shift.Size, shift.Args[0], Const(1<<shift.Args[1].Bits)
		}
	default:
	}
	return s
}

// Select returns yes where a bool holds, and no elsewhere.
func (b *Builder) Select(holds, yes, no Value) Value {
	switch test := b.Test(holds); {
	case test.Is(0), yes == no:
		return no
	case test.Known():
		return yes
	default:
		return b.pure(selection(test.Node.shape, yes, no))
	}
}

func selection(test shape, yes, no Value) (_ shape, most uint64) {
	test.Op, most = ir.Compare, max(yes.most(), no.most())
	if yes.Is(1) && no.Is(0) {
		return test, 1
	} else if yes.Is(0) && no.Is(1) {
		test.Cond = test.Cond.Not()
		return test, 1
	}
	if yes == test.Args[0] && no == test.Args[1] { // it is a min or a max
		if test.Cond == ir.Below {
			most = min(yes.most(), no.most())
		} else if test.Cond == ir.Greater && (yes.positive(test.Size) || no.positive(test.Size)) {
			most = min(most, ir.Mask(test.Size)/2)
		}
	}
	test.Op, test.Args[2], test.Args[3] = ir.Select, yes, no
	return test, most
}
