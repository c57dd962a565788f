package graph

import (
	"math"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// A Builder makes one unit at a time, in room that it uses again for the next.
type Builder struct {
	At *Block // where nodes go

	nodes  Pool[Node]
	blocks Pool[Block]
	lists  Pool[*Node]
	values Pool[Value]
	edges  Pool[*Block]
	entry  *Block
	count  int32
	recent [512]*Node // pure ones, by a hash of their shapes
}

// Start begins a unit, and ends the life of the last.
func (b *Builder) Start() {
	b.nodes.Reset()
	b.blocks.Reset()
	b.lists.Reset()
	b.values.Reset()
	b.edges.Reset()
	clear(b.recent[:])
	b.entry, b.count = b.newBlock(nil), 0
	b.At = b.entry
}

// Size returns how many nodes have been made.
func (b *Builder) Size() int { return int(b.count) }

func (b *Builder) newBlock(dominator *Block) *Block {
	block := &b.blocks.Take(1)[0]
	edges := b.edges.Take(4)
	block.Nodes, block.Next, block.Preds = b.lists.Take(16)[:0], edges[:0:2], edges[2:2]
	if block.dominator = dominator; dominator != nil {
		block.depth = dominator.depth + 1
	}
	return block
}

func (b *Builder) node(s shape, most uint64) *Node {
	n := &b.nodes.Take(1)[0]
	b.count++
	n.shape, n.ID, n.Block, n.most = s, b.count, b.At, most
	return n
}

func (b *Builder) add(s shape, most uint64) *Node {
	n := b.node(s, most)
	b.At.Nodes = append(b.At.Nodes, n)
	return n
}

func (b *Builder) slot(s *shape) **Node {
	h := uint64(s.Op)<<8 | uint64(s.Cond)
	for _, v := range s.Args[:2] {
		if h += v.Bits; v.Node != nil {
			h += uint64(v.Node.ID) << 16
		}
		h *= 0x9e3779b97f4a7c15
	}
	return &b.recent[h>>32%uint64(len(b.recent))]
}

// pure returns a node of a shape, which is an earlier one if that is at hand.
func (b *Builder) pure(s shape, most uint64) Value {
	if most == 0 {
		return Const(0)
	}
	n := b.slot(&s)
	if *n == nil || (*n).shape != s || !b.At.within((*n).Block) {
		*n = b.add(s, most)
	}
	return Value{Node: *n}
}

// Param adds one to the present block.
func (b *Builder) Param() Value { return b.param(math.MaxUint64) }

func (b *Builder) param(most uint64) Value {
	n := b.node(shape{Op: ir.Move}, most)
	b.At.Params = append(b.At.Params, n)
	return Value{Node: n}
}

// Split returns an address as a node, which is nil for a constant, and an offset from that.
func Split(address Value) (*Node, uint64) {
	if n := address.from(ir.Add); n != nil && n.Size == 8 && n.Args[1].Known() {
		return n.Args[0].Node, n.Args[1].Bits
	}
	return address.Node, address.Bits
}

func (b *Builder) access(op ir.Op, size uint8, class ir.Class, at *Node, offset uint64) *Node {
	n := b.add(shape{Op: op, Size: size}, ir.Mask(size))
	n.Class, n.Offset = class, offset
	base, index := Value{Node: at}, Value{}
	if int64(offset) != int64(int32(offset)) { // it is the address of an array
		base, index = index, base
	} else if sum := base.from(ir.Add); sum != nil && sum.Size == 8 && !sum.Args[1].Known() {
		base, index = sum.Args[0], sum.Args[1]
	}
	if shift := index.from(ir.Left); shift != nil && shift.Size == 8 && shift.Args[1].Known() && shift.Args[1].Bits <= 3 {
		index, n.Scale = shift.Args[0], uint8(shift.Args[1].Bits)
	}
	n.Args[0], n.Args[1] = base, index
	return n
}

// Load reads at an address that has been [Split].
func (b *Builder) Load(size uint8, class ir.Class, at *Node, offset uint64) Value {
	return Value{Node: b.access(ir.Load, size, class, at, offset)}
}

// Store writes at an address that has been [Split].
func (b *Builder) Store(size uint8, class ir.Class, at *Node, offset uint64, v Value) {
	b.access(ir.Store, size, class, at, offset).Args[2] = v
}

// Fill makes a Copy or a Clear.
func (b *Builder) Fill(op ir.Op, size uint8, class ir.Class, to, from, bytes Value) {
	b.add(shape{Op: op, Size: size, Args: [4]Value{to, from, bytes}}, 0).Class = class
}

// Call makes a call with so many results.
func (b *Builder) Call(c *Call, results int) {
	b.add(shape{Op: ir.Call}, 0).Call = c
	for range results {
		c.Results = append(c.Results, b.node(shape{Op: ir.Move}, math.MaxUint64))
	}
	clear(b.recent[:]) // to work a value out again costs less than to save it
}

// Require abandons the run unless a [Builder.Test] holds.
func (b *Builder) Require(test Value) {
	b.add(test.Node.shape, 0).Op = ir.Require
	test.Node.holdsIn = b.At
}

// Branch ends the block with a [Builder.Test].
func (b *Builder) Branch(test Value) (yes, no *Block) {
	b.add(test.Node.shape, 0).Op = ir.Branch
	yes, no = b.newBlock(b.At), b.newBlock(b.At)
	b.At.Next = append(b.At.Next, yes, no)
	test.Node.holdsIn, test.Node.failsIn = yes, no
	return yes, no
}

// End ends the block with a Return or an Abandon.
func (b *Builder) End(op ir.Op, results []Value) {
	b.At.Passes = b.values.Take(len(results))
	copy(b.At.Passes, results)
	b.add(shape{Op: op}, 0)
}

// Jump ends the block, and passes values to the parameters of another.
func (b *Builder) Jump(to *Block, values []Value) {
	b.End(ir.Jump, values)
	b.At.Next = append(b.At.Next[:0], to)
}

// Join has some blocks jump to a new one, where building goes on.
func (b *Builder) Join(from []*Block) {
	dominator := from[0]
	for _, other := range from[1:] {
		for other != dominator {
			if other.depth > dominator.depth {
				other = other.dominator
			} else {
				dominator = dominator.dominator
			}
		}
	}
	joined := b.newBlock(dominator)
	for _, b.At = range from {
		b.Jump(joined, nil)
	}
	b.At = joined
}

// Meet returns a parameter of the block just joined, which takes one of some values from each of the others.
func (b *Builder) Meet(from []*Block, values []Value) Value {
	most := uint64(0)
	for i, v := range values {
		from[i].Passes, most = append(from[i].Passes, v), max(most, v.most())
	}
	return b.param(most)
}
