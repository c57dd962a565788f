package formula

import "math"

// An Arithmetic says how exact numbers are.
type Arithmetic uint8

const (
	// Decimal gives what a calculator gives. It works in 64 bits, and looks past binary
	// noise wherever that could show: in rounding, comparing and testing for 0.
	Decimal Arithmetic = iota
	// Single is Eldiron's: every number and every step is a 32-bit float.
	Single
)

const (
	// epsilon is how close two Singles must be to count as equal, or a divisor as zero.
	epsilon = 0x1p-23
	// Two Decimals are equal if they agree to 13 digits, or to 10 decimal places.
	relativeNoise, absoluteNoise = 1e-13, 1e-10
)

// Apply takes one step, ignoring the arguments that op has no use for.
// It does not allocate. If and Roll are not steps, since they need more than values.
func (m Arithmetic) Apply(op Op, a, b, c float64) (float64, error) {
	a, b, c = m.Narrow(a), m.Narrow(b), m.Narrow(c)
	switch op {
	case Negate:
		return -a, nil
	case Not:
		return truth(!m.Holds(a)), nil
	case Add:
		return m.Narrow(a + b), nil
	case Subtract:
		return m.Narrow(a - b), nil
	case Multiply:
		return m.Narrow(float64(a * b)), nil // the conversion forbids fusing with a later sum
	case Divide:
		if m.equal(b, 0) {
			return 0, ErrDivisionByZero
		}
		return m.Narrow(a / b), nil
	case Equal:
		return truth(m.equal(a, b)), nil
	case NotEqual:
		return truth(!m.equal(a, b) && !math.IsNaN(a-b)), nil
	case Less:
		return truth(a < b && !m.blurs(a, b)), nil
	case LessOrEqual:
		return truth(a <= b || m.blurs(a, b)), nil
	case Greater:
		return truth(a > b && !m.blurs(a, b)), nil
	case GreaterOrEqual:
		return truth(a >= b || m.blurs(a, b)), nil
	case And:
		return truth(m.Holds(a) && m.Holds(b)), nil
	case Or:
		return truth(m.Holds(a) || m.Holds(b)), nil
	case Min:
		return pick(a, b, b < a), nil
	case Max:
		return pick(a, b, b > a), nil
	case Clamp:
		return m.clamp(a, b, c)
	case Abs:
		return math.Abs(a), nil
	case Floor:
		return math.Floor(m.snap(a)), nil
	case Ceil:
		return math.Ceil(m.snap(a)), nil
	case Round:
		return math.Round(m.snap(a)), nil
	case Mod:
		if m.equal(b, 0) {
			return 0, ErrDivisionByZero
		}
		return m.Narrow(a - float64(b*math.Floor(m.snap(a/b)))), nil
	default:
		return 0, errNotAStep
	}
}

// Holds reports whether v counts as true.
func (m Arithmetic) Holds(v float64) bool { return v != 0 && !m.blurs(v, 0) }

// Narrow returns v as m holds it. A sum, product or quotient of two Singles comes to
// the same whether it is worked in 32 bits, or in 64 and then narrowed.
func (m Arithmetic) Narrow(v float64) float64 {
	if m == Single {
		return float64(float32(v))
	}
	return v
}

// Widen returns the value of a number that is kept in 32 bits. As a Decimal that is
// the number as it was written: 0.1, not 0.10000000149.
func (m Arithmetic) Widen(v float32) float64 {
	if m == Single {
		return float64(v)
	}
	return shortest(float64(v), func(d float64) bool { return float32(d) == v })
}

// Shown returns v without the digits that are noise, to be printed.
func (m Arithmetic) Shown(v float64) float64 {
	if m == Single {
		return Decimal.Widen(float32(v))
	}
	return shortest(v, func(d float64) bool { return m.blurs(d, v) }) + 0 // −0 + 0 is 0
}

// shortest rounds v to the fewest decimal places that will do.
func shortest(v float64, willDo func(float64) bool) float64 {
	for scale := 1.0; scale <= 1e22; scale *= 10 { // higher powers are not exact
		if d := math.Round(v*scale) / scale; willDo(d) {
			return d
		}
	}
	return v
}

// blurs reports whether a and b are Decimals that differ by noise at most.
func (m Arithmetic) blurs(a, b float64) bool {
	gap := math.Abs(a - b)
	return m == Decimal && (gap <= absoluteNoise || gap < relativeNoise*math.Abs(a))
}

func (m Arithmetic) equal(a, b float64) bool {
	if m == Single {
		return math.Abs(m.Narrow(a-b)) <= epsilon
	}
	return m.blurs(a, b)
}

// snap takes a Decimal that is all but a whole number or a half, where rounding turns, to just that.
func (m Arithmetic) snap(v float64) float64 {
	if near := float64(math.Round(2*v) / 2); m.blurs(near, v) {
		return near
	}
	return v
}

func (m Arithmetic) clamp(v, low, high float64) (float64, error) {
	switch {
	case !(low <= high) && !m.blurs(low, high): // true of a NaN too
		return 0, ErrCrossedBounds
	case v < low:
		return low, nil
	case v > high:
		return high, nil
	}
	return v, nil
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// pick chooses as Eldiron's min and max do, which unlike Go's skip a NaN.
func pick(a, b float64, preferB bool) float64 {
	if preferB || math.IsNaN(a) {
		return b
	}
	return a
}
