package sample

import (
	"math"
	"math/bits"
)

// Numbers does every operation on its inputs, and on each with a constant.
type Numbers struct{ Constant uint64 }

// Do implements [Job].
func (n *Numbers) Do(b *Box, x, y uint64) {
	b.numbers(x, y)
	b.numbers(x, n.Constant)
	b.numbers(n.Constant, y)
	b.numbers(n.Constant, n.Constant>>1)
}

func (b *Box) numbers(x, y uint64) {
	integers(b, int8(x), int8(y))
	integers(b, uint8(x), uint8(y))
	integers(b, int16(x), int16(y))
	integers(b, uint16(x), uint16(y))
	integers(b, int32(x), int32(y))
	integers(b, uint32(x), uint32(y))
	integers(b, int64(x), int64(y))
	integers(b, x, y)
	high, low := bits.Mul64(x, y)
	b.put(high, low, uint64(bits.TrailingZeros64(x)))
	b.floats(math.Float64frombits(x), math.Float64frombits(y))
	b.floats(float64(int32(x)), float64(int64(y)))
	b.floats(float64(int8(x))/4, float64(math.Float32frombits(uint32(y))))
}

func integers[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64](b *Box, x, y T) {
	b.put(uint64(x+y), uint64(x-y), uint64(x*y), uint64(x&y), uint64(x|y), uint64(x^y), uint64(x&^y), uint64(-x), uint64(^x))
	b.put(uint64(min(x, y)), uint64(max(x, y)), uint64(x<<uint8(y)), uint64(x>>uint8(y)), uint64(x%8), uint64(int16(x)), uint64(uint32(x)))
	b.put(bit(x == y), bit(x != y), bit(x < y), bit(x <= y), bit(x > y), bit(x >= y), bit(x&y == 0))
	if y != 0 && y+1 != 0 {
		b.put(uint64(x/y), uint64(x%y))
	}
}

func (b *Box) floats(x, y float64) {
	for _, v := range [...]float64{
		x + y, x - y, float64(x * y), x / y, -x, min(x, y), max(x, y), float64(float32(x)),
		math.Abs(x), math.Sqrt(x), math.Floor(x), math.Ceil(x), math.Trunc(x), math.Round(x),
	} {
		if math.IsNaN(v) { // of which there are many, all as good
			v = 42
		}
		b.put(math.Float64bits(v))
	}
	b.put(bit(x == y), bit(x != y), bit(x < y), bit(x <= y), bit(x > y), bit(x >= y), bit(float32(x) == float32(y)), bit(float32(x) < float32(y)))
	b.put(uint64(int64(x)), uint64(int32(x)))
}
