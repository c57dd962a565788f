// Package graph is what remains of a function once all that is known has been worked out: blocks of nodes in static
// single assignment form. A [Builder] simplifies each node as it is made, and then tidies the whole.
package graph

import "github.com/balancelab/balancelab/sim/internal/native/ir"

// A Value is a node's, or else a constant.
type Value struct {
	Node *Node
	Bits uint64
}

// Const returns a constant.
func Const(bits uint64) Value { return Value{Bits: bits} }

// Known reports whether v is a constant.
func (v Value) Known() bool { return v.Node == nil }

// Is reports whether v is one certain constant.
func (v Value) Is(bits uint64) bool { return v == Value{Bits: bits} }

// from returns v's node if that does an operation, or else nil.
func (v Value) from(op ir.Op) *Node {
	if v.Node != nil && v.Node.Op == op {
		return v.Node
	}
	return nil
}

// A Node is an instruction, or with [ir.Move] a parameter or a result of a call. Its Args are those of an
// [ir.Instr], but:
//
//   - Select, Require and Branch make a comparison of the first two. Select takes the third if that holds, or the fourth.
//   - Load and Store are at the first, plus the second shifted left by Scale, plus Offset. The third is stored.
type Node struct {
	shape
	Scale  uint8
	Class  ir.Class
	Offset uint64
	Call   *Call

	ID    int32 // from 1
	Uses  int32
	Block *Block
	most  uint64 // its value is no more than this, unsigned
	// A comparison is known to hold, and to fail, in these blocks and all that they dominate.
	holdsIn, failsIn *Block
}

// A shape is all that the value of a pure node depends on.
type shape struct {
	Op   ir.Op
	Size uint8
	Cond ir.Cond
	Args [4]Value
}

// A Call may change any register.
type Call struct {
	Callee  int
	Args    []Value
	Results []*Node
	Reads   ir.Classes
}

// A Block is some nodes, of which the last is a Jump, a Branch, a Return or an Abandon.
type Block struct {
	Params []*Node
	Nodes  []*Node
	Next   []*Block // a Branch leads to blocks that nothing else does
	Passes []Value  // to the parameters of the next, or to the caller

	Preds     []*Block
	Index     int // in its unit
	dominator *Block
	depth     int
	seen      bool
}

// End returns the last node.
func (b *Block) End() *Node { return b.Nodes[len(b.Nodes)-1] }

// within reports whether every way to b leads through other.
func (b *Block) within(other *Block) bool {
	if other == nil {
		return false
	}
	for b.depth > other.depth {
		b = b.dominator
	}
	return b == other
}

// A Unit is a finished function. Each block comes after those that lead to it, but by way of a loop.
type Unit struct {
	Blocks []*Block
	Nodes  int // more than any ID
}

// Operands yields the nodes whose values n takes.
func (n *Node) Operands(yield func(*Node)) {
	for i := range n.Args {
		if arg := n.Args[i].Node; arg != nil {
			yield(arg)
		}
	}
	var more []Value
	if n.Call != nil {
		more = n.Call.Args
	} else if n.Op == ir.Jump || n.Op == ir.Return {
		more = n.Block.Passes
	}
	for _, v := range more {
		if v.Node != nil {
			yield(v.Node)
		}
	}
}
