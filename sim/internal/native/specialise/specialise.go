// Package specialise runs a function of an [ir.Program] as far as its inputs are known, and builds the graph
// of the rest. Whatever it reads from memory that nothing writes is known too. So an interpreter that is given a
// pointer to what it interprets comes out as the compiled form of that (Futamura, 1971).
package specialise

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// A Request names a unit, or with some keys open a family of them.
type Request struct {
	Func   int32
	Locals uint64  // the address of the first that is free
	Inputs []Input // the function's parameters, and then those of its keys that lie in memory
}

// An Input is known when the unit is compiled, or when it is looked up, or only when it runs.
type Input struct {
	When When
	Bits uint64
}

// When is one of those.
type When uint8

// A call passes the inputs that are Passed, and then the OpenKeys.
const (
	Known When = iota
	OpenKey
	Passed
)

// Key returns a string that is equal for equal requests.
func (r Request) Key() string {
	words := []uint64{uint64(r.Func), r.Locals}
	for _, in := range r.Inputs {
		words = append(words, uint64(in.When), in.Bits)
	}
	return strings.Clone(unsafe.String((*byte)(unsafe.Pointer(&words[0])), 8*len(words)))
}

// Count returns how many inputs are of a kind.
func (r Request) Count(when When) (n int) {
	for _, in := range r.Inputs {
		n += int(ir.Bit(in.When == when))
	}
	return n
}

// With returns the request for some values of its open keys.
func (r Request) With(keys []uint64) Request {
	r.Inputs = slices.Clone(r.Inputs)
	for i, in := range r.Inputs {
		if in.When == OpenKey {
			r.Inputs[i], keys = Input{Known, keys[0]}, keys[1:]
		}
	}
	return r
}

// A World is what units are compiled for.
type World struct {
	*ir.Program                 // whose constants point to its text
	Root                 uint64 // the pointer that all units know
	LocalsFrom, LocalsTo uint64
	MaxWords             int               // that a call can pass or return
	Link                 func(Request) int // names a callee
	Watched              map[uint64]Read   // by address: what units take for granted, and Go may change
}

// A Read is a value as it was found in memory.
type Read struct {
	Size uint8
	Bits uint64
}

// A Specialiser makes one unit at a time, in room that it uses again for the next.
type Specialiser struct {
	*World
	graph.Builder

	work   int    // instructions that it has looked at
	facts  facts  // of the present path
	locals uint64 // the first that is free
	depth  int
	values graph.Pool[value]
	vars   []value // a stack of frames
	room   graph.Pool[fact]
	paths  graph.Pool[path]
	queues graph.Pool[*path]
}

type value = graph.Value

// Past these limits a call is no longer inlined, and a loop no longer unrolled.
const (
	maxDepth = 40
	maxNodes = 6000
)

// Unit compiles a request that has no open keys. The result lasts until the next call.
func (s *Specialiser) Unit(w *World, r Request) graph.Unit {
	s.Start()
	s.values.Reset()
	s.room.Reset()
	s.paths.Reset()
	s.queues.Reset()
	s.World, s.facts, s.locals, s.work = w, nil, r.Locals, 0
	defer func() { s.World = nil }() // which would keep a machine alive
	f, inputs := &s.Funcs[r.Func], s.values.Take(len(r.Inputs))
	for i, in := range r.Inputs {
		if inputs[i] = graph.Const(in.Bits); in.When == Passed {
			inputs[i] = s.Param()
		}
	}
	args, held := inputs[:len(f.Pointers)], inputs[len(f.Pointers):]
	for _, key := range f.Keys {
		if key.Size != 0 {
			s.learn(s.cell(args[key.Param], key.Offset, key.Class), held[0])
			held = held[1:]
		}
	}
	for p := s.inline(f, args); p != nil; p = p.next {
		s.At = p.block
		s.End(ir.Return, p.values)
	}
	return s.Finish(func(address uint64) bool {
		return r.Locals <= address && address < s.LocalsTo ||
			slices.ContainsFunc(f.Spoils, func(key ir.Key) bool { return args[key.Param].Is(address - uint64(key.Offset)) })
	})
}

// A path is one way through the code so far.
type path struct {
	block  *graph.Block
	facts  facts
	values []value // that it brings to a block, or returns
	next   *path   // of those that wait in one place
}

// suspend sets the present path aside, in front of some others.
func (s *Specialiser) suspend(values []value, others *path) *path {
	p := &s.paths.Take(1)[0]
	*p = path{s.At, s.facts, values, others}
	return p
}

func (s *Specialiser) resume(p *path) { s.At, s.facts = p.block, p.facts }

func (s *Specialiser) abandon() { s.End(ir.Abandon, nil) }

// require reports false if a test is sure to fail.
func (s *Specialiser) require(test value) bool {
	if !test.Known() {
		s.Require(test)
	}
	return !test.Is(0)
}

// join goes on with some paths as one, and returns its values.
func (s *Specialiser) join(first *path) []value {
	if s.resume(first); first.next == nil {
		return first.values
	}
	var blocks []*graph.Block
	for p := first; p != nil; p = p.next {
		if blocks = append(blocks, p.block); p != first {
			s.facts = s.facts.common(p.facts)
		}
	}
	s.Join(blocks)
	brought := s.values.Take(len(blocks))
	for i, v := range first.values {
		same := true
		for p, nth := first, 0; p != nil; p, nth = p.next, nth+1 {
			brought[nth], same = p.values[i], same && p.values[i] == v
		}
		if !same {
			first.values[i] = s.Meet(blocks, brought)
		}
	}
	return first.values
}

// alike takes from some paths those that may be joined with the first.
func alike(first *path, distinct []int32) (taken, rest *path) {
	for p := first; p != nil; {
		to, next := &taken, p.next
		for _, i := range distinct {
			if a, b := first.values[i], p.values[i]; a != b && (a.Known() || b.Known()) {
				to = &rest
			}
		}
		p.next, *to, p = *to, p, next
	}
	return taken, rest
}
