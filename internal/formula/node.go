package formula

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/dice"
)

// A Node is one step of a parsed formula. Nodes are never changed once built.
type Node struct {
	Op    Op
	Value float64 // of a Number
	Name  string  // of a Name
	Args  []*Node
	// Term is the dice of a Roll, and never Negative. Args are their count and
	// their sides. Where one of those is not a Number, Term has 0 for it.
	Term dice.Term
}

// An Op is the kind of a Node.
type Op uint8

// The operations of the language.
const (
	Number Op = iota
	Name
	Negate
	Not
	Add
	Subtract
	Multiply
	Divide
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	And
	Or
	Min
	Max
	Clamp
	Abs
	Floor
	Ceil
	Round
	Mod // the remainder, with the sign of the divisor
	If  // of a test and two branches, of which only the chosen one is evaluated
	Roll
)

// Const returns the formula whose value is v.
func Const(v float64) *Node { return &Node{Op: Number, Value: v} }

// Var returns the formula that reads one name.
func Var(name string) *Node { return &Node{Op: Name, Name: name} }

// Call returns the formula that applies op to args.
func Call(op Op, args ...*Node) *Node { return &Node{Op: op, Args: args} }

// Rolling returns the formula that rolls t, which is not Negative.
func Rolling(t dice.Term) *Node {
	return &Node{Op: Roll, Term: t, Args: []*Node{Const(float64(t.Count)), Const(float64(t.Sides))}}
}

// Sized returns the dice of a Roll whose Args came to count and sides. Both
// round down, and a count below 1 rolls nothing. It allocates only to fail.
func Sized(t dice.Term, count, sides float64) (dice.Term, error) {
	count, _ = Decimal.Apply(Floor, count, 0, 0) // rounding cannot fail
	sides, _ = Decimal.Apply(Floor, sides, 0, 0)
	switch {
	case !(count <= dice.MaxCount): // true of a NaN too
		return t, fmt.Errorf("the number of dice comes to %v, past the limit of %d; cap it with min", count, dice.MaxCount)
	case !(1 <= sides && sides <= dice.MaxSides):
		return t, fmt.Errorf("the number of sides comes to %v, and must be from 1 to the limit of %d; hold it there with clamp", sides, dice.MaxSides)
	}
	known := t.Sides == int(sides) || t == dice.Term{Count: t.Count, Sides: t.Sides} // a plain die may have any
	if t.Count, t.Sides = int(max(count, 0)), int(sides); known {
		return t, nil
	}
	if err := notation.Check(t); err != nil {
		return t, fmt.Errorf("%v: %w", t, err)
	}
	return t, nil
}

// Rolls reports whether the formula holds dice.
func (n *Node) Rolls() bool {
	return n != nil && n.holds(func(n *Node) bool { return n.Op == Roll })
}

func (n *Node) holds(wanted func(*Node) bool) bool {
	return wanted(n) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.holds(wanted) })
}

// Names returns the names that the formula reads, sorted and distinct.
func (n *Node) Names() []string {
	names := n.appendNames(nil)
	slices.Sort(names)
	return slices.Compact(names)
}

func (n *Node) appendNames(names []string) []string {
	if n.Op == Name {
		return append(names, n.Name)
	}
	for _, arg := range n.Args {
		names = arg.appendNames(names)
	}
	return names
}
