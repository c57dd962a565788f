package formula

import "slices"

// A Node is one step of a parsed formula. Nodes are never changed once built.
type Node struct {
	Op    Op
	Value float64 // of a Number
	Name  string  // of a Name
	Args  []*Node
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
)

// Const returns the formula whose value is v.
func Const(v float64) *Node { return &Node{Op: Number, Value: v} }

// Var returns the formula that reads one name.
func Var(name string) *Node { return &Node{Op: Name, Name: name} }

// Call returns the formula that applies op to args.
func Call(op Op, args ...*Node) *Node { return &Node{Op: op, Args: args} }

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
