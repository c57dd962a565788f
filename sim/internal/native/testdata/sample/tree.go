package sample

// A Tree is a program for a small interpreter. Compiling flattens it, so random ones reach mixtures of nodes that no fixed code would.
type Tree struct {
	Op       int
	Constant uint64
	A, B, C  *Tree
}

// Leaves and Ops count the kinds of Tree, of which leaves come first.
const (
	Leaves = 5
	Ops    = 36
)

// Do implements [Job].
func (t *Tree) Do(b *Box, x, y uint64) { b.put(t.eval(b, x, y)) }

func (t *Tree) eval(b *Box, x, y uint64) uint64 {
	switch t.Op {
	case 0:
		return t.Constant
	case 1:
		return x
	case 2:
		return y
	case 3:
		return b.Cells[t.Constant%8]
	case 4:
		return uint64(b.Small[t.Constant%8])
	}
	a := t.A.eval(b, x, y)
	switch t.Op {
	case 5:
		if a&1 == 0 {
			return t.B.eval(b, x, y)
		}
		return t.C.eval(b, y, x)
	case 6:
		if int32(a) < int32(t.Constant) && t.B.eval(b, a, y) > t.Constant {
			return t.C.eval(b, x, a)
		}
		return a
	case 7:
		for n := a % 3; n > 0; n-- {
			x, y = y, t.B.eval(b, x, a)
		}
		return x - y
	case 8:
		p, q := t.B.apart(b, a, x)
		return p ^ t.C.eval(b, q, y)
	case 9:
		return t.B.eval(b, a, a) + t.C.eval(b, a, y)
	}
	return t.join(b, a, t.B.eval(b, x, y))
}

func (t *Tree) apart(b *Box, x, y uint64) (uint64, uint64) { return y, t.eval(b, x, y) }

func (t *Tree) join(b *Box, x, y uint64) uint64 {
	switch t.Op {
	case 10:
		b.Cells[t.Constant%8] = x
	case 11:
		b.Cells[y%8] += x
	case 12:
		b.Small[t.Constant%8] += int32(x)
	case 13:
		b.Small[y%8], y = int32(x), b.Cells[x%8]
	case 14:
		return x + y
	case 15:
		return x - y
	case 16:
		return x * y
	case 17:
		return x & y
	case 18:
		return x | y
	case 19:
		return x ^ y
	case 20:
		return x << (y % 64)
	case 21:
		return x >> (y % 64)
	case 22:
		return uint64(int32(x) + int32(y))
	case 23:
		return uint64(uint32(x) + uint32(y))
	case 24:
		return uint64(uint32(x) - uint32(y)<<2)
	case 25:
		return uint64(uint8(x)) + t.Constant
	case 26:
		return uint64(max(int64(x), int64(y)))
	case 27:
		return min(x, y)
	case 28:
		return uint64(max(int32(x), int32(y)) / (int32(uint16(t.Constant)) + 1))
	case 29:
		return x / (t.Constant | 1)
	case 30:
		return bit(x == y)
	case 31:
		return bit(x < y)
	case 32:
		return bit(int64(x) >= int64(y))
	case 33:
		return bit(x>>(t.Constant%64)&1 != 0 || uint8(y) == 0)
	case 34:
		return bit(float64(int32(x)) < float64(int64(y))) + uint64(int32(float64(int16(x))))
	default:
		return bit(uint32(x) > uint32(y))
	}
	return y
}
