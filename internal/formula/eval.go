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
	ErrRolls          = errors.New("dice have no single value")

	errNotAStep = errors.New("not an operation")
)

// Eval returns the value of the formula, asking lookup for that of each name.
// Both sides of && and || are always evaluated, but only one branch of an if.
// A step may be infinite, but the result may not.
func (n *Node) Eval(m Arithmetic, lookup func(name string) float64) (float64, error) {
	v, err := n.eval(m, lookup)
	if err != nil {
		return 0, err
	}
	if !Finite(v) {
		return 0, ErrNotFinite
	}
	return v, nil
}

func (n *Node) eval(m Arithmetic, lookup func(name string) float64) (float64, error) {
	if n.Op == Number {
		return m.Narrow(n.Value), nil
	}
	if n.Op == Name {
		return m.Narrow(lookup(n.Name)), nil
	}
	if n.Op == Roll {
		return 0, ErrRolls
	}
	if n.Op == If {
		test, err := n.Args[0].eval(m, lookup)
		if err != nil {
			return 0, err
		}
		if m.Holds(test) {
			return n.Args[1].eval(m, lookup)
		}
		return n.Args[2].eval(m, lookup)
	}
	var args [3]float64
	for i, arg := range n.Args {
		var err error
		if args[i], err = arg.eval(m, lookup); err != nil {
			return 0, err
		}
	}
	return m.Apply(n.Op, args[0], args[1], args[2])
}

// Finite reports whether v may be the result of a formula.
func Finite(v float64) bool { return -math.MaxFloat32 <= v && v <= math.MaxFloat32 }
