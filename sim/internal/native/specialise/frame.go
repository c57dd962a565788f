package specialise

import (
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// A frame is one inlining of a function. Its blocks are visited in order, each with all the paths that have come to it.
type frame struct {
	*Specialiser
	*ir.Func
	vars     []value
	waiting  []*path // by block
	returned *path
	own      uint64 // where its locals start
}

// inline runs a function on the present path, and returns those that come back.
func (s *Specialiser) inline(fn *ir.Func, args []value) *path {
	outer := s.vars
	if len(outer) < fn.Vars {
		outer = make([]value, 8*fn.Vars+4096)
	}
	f := frame{Specialiser: s, Func: fn, vars: outer[:fn.Vars], waiting: s.queues.Take(len(fn.Blocks)), own: s.locals}
	copy(f.vars, args)
	s.vars, s.depth = outer[fn.Vars:], s.depth+1
	f.run(0)
	f.visit(1, int32(len(fn.Blocks)))
	s.vars, s.depth, s.locals = outer, s.depth-1, f.own
	return f.returned
}

func (f *frame) visit(from, to int32) {
	for i := from; i < to; i++ {
		b := &f.Blocks[i]
		for b.Loop != nil && f.waiting[i] != nil {
			f.loop(i)
		}
		for paths := f.take(i); paths != nil; {
			var some *path
			if b.End == ir.Return && len(b.Instrs) == 0 { // the caller knows better which to join
				some, paths, paths.next = paths, paths.next, nil
			} else {
				some, paths = alike(paths, b.Distinct)
			}
			f.enter(b, f.join(some))
			f.run(i)
		}
	}
}

func (f *frame) take(block int32) (paths *path) {
	paths, f.waiting[block] = f.waiting[block], nil
	return paths
}

func (f *frame) enter(b *ir.Block, values []value) {
	for i, v := range b.Live {
		f.vars[v] = values[i]
	}
}

func (f *frame) get(v ir.Var) value {
	if v < 0 {
		return graph.Const(f.Constants[^v])
	}
	return f.vars[v]
}

func (f *frame) all(vars []ir.Var) []value {
	values := f.values.Take(len(vars))
	for i, v := range vars {
		values[i] = f.get(v)
	}
	return values
}

func (f *frame) follow(e *ir.Edge) { f.waiting[e.To] = f.suspend(f.all(e.Args), f.waiting[e.To]) }

// run takes the present path through a block.
func (f *frame) run(block int32) {
	b := &f.Blocks[block]
	if !f.execute(b.Instrs) {
		f.abandon()
		return
	}
	switch b.End {
	case ir.Jump:
		f.follow(&b.Next[0])
	case ir.Branch:
		f.branch(f.Test(f.get(b.Args[0])), b.Next)
	case ir.Return:
		f.leave(f.all(b.Args))
	case ir.Abandon:
		f.abandon()
	default:
		for p := f.call(b, f.all(b.Args)); p != nil; p = p.next {
			f.resume(p)
			for i, v := range b.Results {
				f.vars[v] = p.values[i]
			}
			f.follow(&b.Next[0])
		}
	}
}

func (f *frame) branch(test value, next []ir.Edge) {
	if test.Known() {
		f.follow(&next[1-test.Bits])
		return
	}
	yes, no := f.Branch(test)
	f.At = yes
	f.follow(&next[0])
	f.At, f.facts = no, append(f.room.Take(len(f.facts) + 4)[:0], f.facts...)
	f.follow(&next[1])
}

func (f *frame) leave(results []value) {
	if f.locals != f.own {
		if slices.ContainsFunc(results, func(v value) bool { return f.isLocal(v) && v.Bits >= f.own }) {
			f.abandon() // Go would have made it on the heap
			return
		}
		f.facts = slices.DeleteFunc(f.facts, func(known fact) bool { return known.base == 0 && f.own <= known.offset && known.offset < f.LocalsTo })
	}
	f.returned = f.suspend(results, f.returned)
}

// A loop is unrolled for as long as it is known to go on, up to so many nodes unless it walks over distinct values.
const maxUnrolled = 500

// loop runs one to its end. The paths that wait at its head are those of the next round.
func (f *frame) loop(head int32) {
	b, before := &f.Blocks[head], f.Size()
	for work := f.work; f.waiting[head] != nil; {
		unrolls := f.Size() < maxNodes && f.work-work < 100*maxNodes && (len(b.Distinct) > 0 || f.Size()-before < maxUnrolled)
		var rolled []*path
		for paths := f.take(head); paths != nil; {
			var some *path
			some, paths = alike(paths, b.Distinct)
			values := f.join(some)
			if f.enter(b, values); !f.foresees(b, unrolls) {
				rolled = append(rolled, f.suspend(values, nil))
			}
		}
		f.visit(head+1, b.Loop.End)
		again := f.take(head)
		for _, p := range rolled {
			f.resume(p)
			f.roll(head, p.values)
		}
		f.waiting[head] = again
	}
}

// foresees takes the present path through the head of a loop if it is known which way that leads: out, or on if it may unroll.
func (f *frame) foresees(b *ir.Block, unrolls bool) bool {
	if b.End != ir.Branch || slices.ContainsFunc(b.Instrs, func(i ir.Instr) bool { return i.Op > ir.Load }) ||
		b.Next[0].To < b.Loop.End && b.Next[1].To < b.Loop.End || !f.execute(b.Instrs) {
		return false
	}
	test := f.Test(f.get(b.Args[0]))
	if !test.Known() || !unrolls && b.Next[1-test.Bits].To < b.Loop.End {
		return false
	}
	f.branch(test, b.Next)
	return true
}

// roll makes a real loop, in which nothing is known of what it changes.
func (f *frame) roll(head int32, values []value) {
	b, start := &f.Blocks[head], f.At
	f.Join([]*graph.Block{start})
	top := f.At
	for _, i := range b.Loop.Carried {
		start.Passes, values[i] = append(start.Passes, values[i]), f.Param()
	}
	f.forget(b.Loop.Writes)
	f.enter(b, values)
	f.run(head)
	f.visit(head+1, b.Loop.End)
	for p := f.take(head); p != nil; p = p.next {
		var carried []value
		for _, i := range b.Loop.Carried {
			carried = append(carried, p.values[i])
		}
		f.At = p.block
		f.Jump(top, carried)
	}
}

// execute reports false if the instructions are sure to abandon the run.
func (f *frame) execute(instrs []ir.Instr) (ok bool) {
	f.work += 2 + len(instrs)
	for i := range instrs {
		var v value
		switch in := &instrs[i]; in.Op {
		case ir.Move:
			v = f.get(in.A)
		case ir.Compare:
			v = f.Compare(in.Cond, in.Size, f.get(in.A), f.get(in.B))
		case ir.Select:
			v = f.Select(f.get(in.A), f.get(in.B), f.get(in.C))
		case ir.Load:
			if v, ok = f.load(f.cell(f.get(in.A), in.Offset, in.Class), in.Size); !ok {
				return false
			}
		case ir.Local:
			if v, f.locals = graph.Const(f.locals), f.locals+uint64(in.Offset+7)&^7; f.locals > f.LocalsTo {
				return false
			}
		case ir.Store:
			if !f.store(f.cell(f.get(in.A), in.Offset, in.Class), in.Size, f.get(in.B)) {
				return false
			}
		case ir.Copy, ir.Clear:
			f.fill(in, f.get(in.A), f.get(in.B), f.get(in.C))
		case ir.Require:
			if !f.require(f.Test(f.get(in.A))) {
				return false
			}
		default:
			if in.Op.Operands() == 2 {
				v = f.get(in.B)
			}
			v = f.Op(in.Op, in.Size, f.get(in.A), v)
		}
		f.vars[instrs[i].To] = v
	}
	return true
}
