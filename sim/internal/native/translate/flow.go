package translate

import (
	"errors"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// This file works out the order of a function's blocks, its loops, and what each block needs.

func reversePostorder(entry *block) (order []*block) {
	seen := map[*block]bool{}
	var visit func(*block)
	visit = func(b *block) {
		if !seen[b] {
			seen[b] = true
			for _, e := range slices.Backward(b.next) {
				visit(e.to)
			}
			order = append(order, b)
		}
	}
	visit(entry)
	slices.Reverse(order)
	return order
}

func (f *function) finish() error {
	loops, err := f.findLoops()
	if err != nil {
		return err
	}
	f.blocks = nest(nil, f.blocks, loops)
	for i, b := range f.blocks {
		b.place = int32(i)
	}
	f.findLive()
	for _, b := range f.blocks {
		for _, e := range b.next {
			linked := ir.Edge{To: e.to.place}
			for _, v := range e.to.Live {
				linked.Args = append(linked.Args, e.source(v))
			}
			b.Next = append(b.Next, linked)
		}
		decider := b.decider()
		for i, v := range b.Live {
			if f.distinct[v] || v == decider {
				b.Distinct = append(b.Distinct, int32(i))
			}
		}
		if body := loops[b]; body != nil {
			b.Loop = loop(b, body)
		}
		f.Blocks = append(f.Blocks, b.Block)
	}
	return nil
}

// findLoops returns the blocks of each, by its head and in order.
func (f *function) findLoops() (map[*block][]*block, error) {
	before := map[*block][]*block{}
	for _, b := range f.blocks {
		for _, e := range b.next {
			before[e.to] = append(before[e.to], b)
		}
	}
	loops := map[*block][]*block{}
	for i, head := range f.blocks {
		within := map[*block]bool{head: true}
		todo := slices.DeleteFunc(slices.Clone(before[head]), func(b *block) bool { return slices.Index(f.blocks, b) < i })
		for at := 0; at < len(todo); at++ {
			if b := todo[at]; !within[b] {
				within[b], todo = true, append(todo, before[b]...)
			}
		}
		if len(todo) > 0 {
			loops[head] = slices.DeleteFunc(slices.Clone(f.blocks), func(b *block) bool { return !within[b] })
			if loops[head][0] != head {
				return nil, errors.New("a goto leads into the middle of a loop")
			}
		}
	}
	return loops, nil
}

// nest adds blocks to an order, with those of each loop together.
func nest(order, blocks []*block, loops map[*block][]*block) []*block {
	for _, b := range blocks {
		if !slices.Contains(order, b) {
			order = nest(append(order, b), loops[b], loops)
		}
	}
	return order
}

func loop(head *block, body []*block) *ir.Loop {
	l, set := &ir.Loop{End: head.place + int32(len(body))}, map[ir.Var]bool{}
	for _, b := range body {
		l.Writes.Join(b.writes)
		l.Writes.Join(b.writesOwn)
		for _, instr := range b.Instrs {
			set[instr.To] = true
		}
		for _, e := range b.next {
			for v, from := range e.phis {
				set[v] = set[v] || e.to == head && from != v
			}
		}
	}
	for i, v := range head.Live {
		if set[v] {
			l.Carried = append(l.Carried, int32(i))
		}
	}
	return l
}

// source returns what gives a variable its value on an edge.
func (e edge) source(v ir.Var) ir.Var {
	if from, ok := e.phis[v]; ok {
		return from
	}
	return v
}

// findLive also drops the instructions whose results nobody needs.
func (f *function) findLive() {
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(f.blocks) {
			live, _ := b.needs()
			changed, b.Live = changed || len(live) != len(b.Live), live
		}
	}
	for _, b := range f.blocks {
		_, b.Instrs = b.needs()
	}
}

func (b *block) needs() ([]ir.Var, []ir.Instr) {
	live := map[ir.Var]bool{}
	for _, e := range b.next {
		for _, v := range e.to.Live {
			live[e.source(v)] = true
		}
	}
	for _, v := range b.Results {
		delete(live, v)
	}
	for _, v := range b.Args {
		live[v] = true
	}
	var needed []ir.Instr
	for _, instr := range slices.Backward(b.Instrs) {
		if instr.Op >= ir.Store || live[instr.To] {
			delete(live, instr.To)
			for _, v := range operands(&instr) {
				live[*v] = true
			}
			needed = append(needed, instr)
		}
	}
	slices.Reverse(needed)
	maps.DeleteFunc(live, func(v ir.Var, _ bool) bool { return v < 0 })
	return slices.Sorted(maps.Keys(live)), needed
}

// decider returns the one variable that a short block does nothing but branch on, or −1. A path
// that brings a constant there need not make the test.
func (b *block) decider() ir.Var {
	if b.End != ir.Branch || len(b.Instrs) > 3 {
		return -1
	}
	v := b.Args[0]
	for _, instr := range slices.Backward(b.Instrs) {
		if instr.To != v || instr.Op != ir.Move && (instr.Op != ir.Compare || instr.B >= 0) {
			return -1
		}
		v = instr.A
	}
	return v
}
