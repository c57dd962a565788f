package graph

import (
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// Finish tidies the unit, all of whose blocks must have ended. It is told which addresses nobody reads once it has returned.
func (b *Builder) Finish(spoiled func(address uint64) bool) Unit {
	blocks := order(b.entry)
	dropStores(blocks, spoiled)
	sweep(blocks)
	for _, block := range blocks {
		b.flatten(block)
	}
	blocks = order(b.entry)
	sweep(blocks)
	return Unit{blocks, int(b.count) + 1}
}

// order returns the blocks in reverse postorder, with their Index and Preds.
func order(entry *Block) (blocks []*Block) {
	var visit func(b *Block)
	visit = func(b *Block) {
		if b.seen, b.Preds = true, b.Preds[:0]; b.End().Op == ir.Abandon {
			b.Nodes = b.Nodes[len(b.Nodes)-1:]
		}
		for _, next := range slices.Backward(b.Next) {
			if !next.seen {
				visit(next)
			}
			next.Preds = append(next.Preds, b)
		}
		blocks = append(blocks, b)
	}
	visit(entry)
	slices.Reverse(blocks)
	for i, b := range blocks {
		b.Index, b.seen = i, false
	}
	return blocks
}

// sweep counts the uses of each node, and drops those that have neither a use nor an effect.
func sweep(blocks []*Block) {
	for _, b := range blocks {
		for _, n := range b.Params {
			n.Uses = 0
		}
		for _, n := range b.Nodes {
			n.Uses = 0
		}
	}
	var use func(n *Node)
	use = func(n *Node) {
		if n.Uses++; n.Uses > 1 {
			return
		}
		if n.Op != ir.Move {
			n.Operands(use)
		} else if i := slices.Index(n.Block.Params, n); i >= 0 {
			for _, from := range n.Block.Preds {
				if passed := from.Passes[i].Node; passed != nil {
					use(passed)
				}
			}
		}
	}
	for _, b := range blocks {
		for _, n := range b.Nodes {
			if n.Op >= ir.Store && n.Op != ir.Jump {
				use(n)
			}
		}
	}
	for _, b := range blocks {
		b.Nodes = slices.DeleteFunc(b.Nodes, func(n *Node) bool { return n.Uses == 0 && n.Op != ir.Jump })
		for i := len(b.Params) - 1; i >= 0 && b.Index > 0; i-- {
			if b.Params[i].Uses == 0 {
				b.Params = slices.Delete(b.Params, i, i+1)
				for _, from := range b.Preds {
					from.Passes = slices.Delete(from.Passes, i, i+1)
				}
			}
		}
	}
}

// maxFlattened is the most work that is done for nothing, to spare a branch that may be hard to foresee.
const maxFlattened = 3

// flatten turns a branch that only chooses among values into selections.
func (b *Builder) flatten(block *Block) {
	if len(block.Next) != 2 {
		return
	}
	yes, no := block.Next[0], block.Next[1]
	if len(yes.Next) != 1 || len(no.Next) != 1 || yes.Next[0] != no.Next[0] || len(yes.Nodes)+len(no.Nodes)-2 > maxFlattened {
		return
	}
	hoisted := slices.Concat(yes.Nodes[:len(yes.Nodes)-1], no.Nodes[:len(no.Nodes)-1])
	work := len(hoisted)
	for i, v := range yes.Passes {
		work += int(ir.Bit(v != no.Passes[i]))
	}
	if work > maxFlattened || slices.ContainsFunc(hoisted, func(n *Node) bool { return !n.Op.Pure() }) {
		return
	}
	test := block.End().shape
	b.At, block.Nodes = block, append(block.Nodes[:len(block.Nodes)-1], hoisted...)
	for _, n := range hoisted {
		n.Block = block
	}
	for i, v := range yes.Passes {
		if v != no.Passes[i] {
			yes.Passes[i] = Value{Node: b.add(selection(test, v, no.Passes[i]))}
		}
	}
	b.Jump(yes.Next[0], yes.Passes)
}
