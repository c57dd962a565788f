package ir

import (
	"math"
	"math/bits"
)

// An Op is what an instruction does.
type Op uint8

// These depend on their operands alone. Integers have a Size of 4 or 8, and floats are float64.
const (
	Move Op = iota
	Add
	Sub
	Mul
	And
	Or
	Xor
	Left // a shift's count is below the width
	Right
	RightSigned
	Div // the divisor is neither 0 nor, if signed, −1
	DivSigned
	High // the upper word of a product of words
	HighSigned
	LowestBit // the place of the lowest 1; anything if there is none
	Narrow    // keeps Size bytes
	Widen     // extends the sign of Size bytes
	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatMin
	FloatEqual
	FloatLess
	FloatAtMost
	Sqrt
	Floor
	Ceil
	Trunc
	ToFloat // from an int64
	ToInt
	ToSingle
	ToDouble
	Compare
	Select // B if A holds, else C
)

// These use memory.
const (
	Load    = Select + 1 + iota // from A plus Offset
	Local                       // the address of Offset bytes, which last until the function returns
	Store                       // B, at A plus Offset
	Copy                        // to A from B, C bytes, which may overlap
	Clear                       // at A, C bytes
	Require                     // abandons unless A holds
)

// These end a block.
const (
	Jump   = Require + 1 + iota
	Branch // to the first of Next if its argument holds
	Return
	Call
	Invoke      // a method of the interface in its first two arguments
	CallClosure // the func value in its last two
	Abandon     // gives the whole run up, for Go to make it afresh
)

// Pure reports whether op can be left out, or done early, with no harm.
func (op Op) Pure() bool { return op <= Select && op != Div && op != DivSigned }

// Commutes reports whether op takes its operands in either order.
func (op Op) Commutes() bool {
	return op == Add || op == Mul || op == And || op == Or || op == Xor || op == High || op == HighSigned
}

// Operands returns how many of A, B and C an instruction has.
func (op Op) Operands() int {
	switch {
	case op == Local:
		return 0
	case op == Select, op == Copy, op == Clear:
		return 3
	case op == Move, op == Load, op == Require, LowestBit <= op && op <= Widen, Sqrt <= op && op <= ToDouble:
		return 1
	}
	return 2
}

// Mask returns the largest value of so many bytes.
func Mask(size uint8) uint64 { return math.MaxUint64 >> (64 - 8*size) }

// Signed returns the value of so many bytes in two's complement.
func Signed(size uint8, v uint64) int64 { return int64(v<<(64-8*size)) >> (64 - 8*size) }

// Eval does an operation that comes before Compare.
func (op Op) Eval(size uint8, a, b uint64) uint64 {
	if op >= FloatAdd {
		return op.evalFloat(size, a, b)
	}
	count := b % (8 * uint64(size))
	switch op {
	case Add:
		a += b
	case Sub:
		a -= b
	case Mul:
		a *= b
	case And:
		a &= b
	case Or:
		a |= b
	case Xor:
		a ^= b
	case Left:
		a <<= count
	case Right:
		a >>= count
	case RightSigned:
		a = uint64(Signed(size, a) >> count)
	case Div:
		a /= b
	case DivSigned:
		a = uint64(Signed(size, a) / Signed(size, b))
	case High:
		a, _ = bits.Mul64(a, b)
	case HighSigned:
		high, _ := bits.Mul64(a, b)
		a = high - a>>63*b - b>>63*a
	case LowestBit:
		a = uint64(bits.TrailingZeros64(a))
	case Widen:
		return uint64(Signed(size, a))
	default:
	}
	return a & Mask(size)
}

func (op Op) evalFloat(size uint8, a, b uint64) uint64 {
	x, y := math.Float64frombits(a), math.Float64frombits(b)
	switch op {
	case FloatAdd:
		x += y
	case FloatSub:
		x -= y
	case FloatMul:
		x *= y
	case FloatDiv:
		x /= y
	case FloatMin:
		x = min(x, y)
	case FloatEqual:
		return Bit(x == y)
	case FloatLess:
		return Bit(x < y)
	case FloatAtMost:
		return Bit(x <= y)
	case Sqrt:
		x = math.Sqrt(x)
	case Floor:
		x = math.Floor(x)
	case Ceil:
		x = math.Ceil(x)
	case Trunc:
		x = math.Trunc(x)
	case ToFloat:
		x = float64(int64(a))
	case ToInt:
		if size == 4 {
			return uint64(uint32(int32(x)))
		}
		return uint64(int64(x))
	case ToSingle:
		return uint64(math.Float32bits(float32(x)))
	case ToDouble:
		x = float64(math.Float32frombits(uint32(a)))
	default:
	}
	return math.Float64bits(x)
}

// Bit returns a bool as a word.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// A Cond is what a comparison of integers asks. Each is followed by its opposite.
type Cond uint8

// Less to AtMost are signed, and Below to NotAbove their unsigned twins.
const (
	Equal Cond = iota
	Unequal
	Disjoint // no bit is in both
	Overlap
	Less
	AtLeast
	Greater
	AtMost
	Below
	NotBelow
	Above
	NotAbove
)

// Not returns the opposite.
func (c Cond) Not() Cond { return c ^ 1 }

// Swapped returns what asks the same of the operands in the other order.
func (c Cond) Swapped() Cond {
	if c < Less {
		return c
	}
	return c ^ 2
}

// Unsigned returns the twin of a signed comparison, and any other as it is.
func (c Cond) Unsigned() Cond {
	if Less <= c && c < Below {
		return c + Below - Less
	}
	return c
}

// Holds makes a comparison.
func (c Cond) Holds(size uint8, a, b uint64) bool {
	x, y := Signed(size, a), Signed(size, b)
	return [...]bool{a == b, a&b == 0, x < y, x > y, a < b, a > b}[c/2] != (c%2 == 1)
}
