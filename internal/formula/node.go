package formula

// A Node is one step of a parsed formula. Nodes are never changed once built.
type Node struct {
	Op    Op
	Value float32 // of a Number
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
