package formula

import (
	"errors"
	"math"
)

// The ways in which evaluation fails.
var (
	ErrDivisionByZero = errors.New("division by zero")
	ErrCrossedBounds  = errors.New("the lower bound of clamp is above its upper bound")
	ErrNotFinite      = errors.New("the result is not a finite number")

	errNotAStep = errors.New("not an operation")
)

// epsilon is how close two values must be to count as equal, or a divisor as zero.
const epsilon = 0x1p-23

// Eval returns the value of the formula, asking lookup for that of each name.
// Both sides of && and || are always evaluated. A step may be infinite, but the
// result may not.
func (n *Node) Eval(lookup func(name string) float32) (float32, error) {
	v, err := n.eval(lookup)
	if err != nil {
		return 0, err
	}
	if !Finite(v) {
		return 0, ErrNotFinite
	}
	return v, nil
}

func (n *Node) eval(lookup func(name string) float32) (float32, error) {
	if n.Op == Number {
		return n.Value, nil
	}
	if n.Op == Name {
		return lookup(n.Name), nil
	}
	var args [3]float32
	for i, arg := range n.Args {
		var err error
		if args[i], err = arg.eval(lookup); err != nil {
			return 0, err
		}
	}
	return n.Op.Apply(args[0], args[1], args[2])
}

// Finite reports whether v may be the result of a formula.
func Finite(v float32) bool { return -math.MaxFloat32 <= v && v <= math.MaxFloat32 }

// Apply takes one step, ignoring the arguments that op has no use for.
// It does not allocate.
func (op Op) Apply(a, b, c float32) (float32, error) {
	switch op {
	case Negate:
		return -a, nil
	case Not:
		return truth(a == 0), nil
	case Add:
		return a + b, nil
	case Subtract:
		return a - b, nil
	case Multiply:
		return float32(a * b), nil // the conversion forbids fusing with a later sum
	case Divide:
		if abs(b) <= epsilon {
			return 0, ErrDivisionByZero
		}
		return a / b, nil
	case Equal:
		return truth(abs(a-b) <= epsilon), nil
	case NotEqual:
		return truth(abs(a-b) > epsilon), nil
	case Less:
		return truth(a < b), nil
	case LessOrEqual:
		return truth(a <= b), nil
	case Greater:
		return truth(a > b), nil
	case GreaterOrEqual:
		return truth(a >= b), nil
	case And:
		return truth(a != 0 && b != 0), nil
	case Or:
		return truth(a != 0 || b != 0), nil
	case Min:
		return pick(a, b, b < a), nil
	case Max:
		return pick(a, b, b > a), nil
	case Clamp:
		return clamp(a, b, c)
	case Abs:
		return abs(a), nil
	case Floor:
		return float32(math.Floor(float64(a))), nil
	case Ceil:
		return float32(math.Ceil(float64(a))), nil
	case Round:
		return float32(math.Round(float64(a))), nil
	default:
		return 0, errNotAStep
	}
}

func truth(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

// pick chooses as Eldiron's min and max do, which unlike Go's skip a NaN.
func pick(a, b float32, preferB bool) float32 {
	if preferB || math.IsNaN(float64(a)) {
		return b
	}
	return a
}

func clamp(v, low, high float32) (float32, error) {
	switch {
	case !(low <= high): // true of a NaN too
		return 0, ErrCrossedBounds
	case v < low:
		return low, nil
	case v > high:
		return high, nil
	}
	return v, nil
}
