package specialise

import (
	"slices"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// A cell is a place in memory: an offset from a node's value, or from 0.
type cell struct {
	node   *graph.Node
	offset uint64
	base   int32 // the node's ID
	class  ir.Class
}

func (c *cell) before(other *cell) bool {
	return c.base < other.base || c.base == other.base && c.offset < other.offset
}

// A fact is what a cell holds on one path.
type fact struct {
	cell
	value value
}

// facts are in the order of their cells.
type facts []fact

func (all facts) find(c *cell) (at int, found bool) {
	for n := len(all); n > 0; {
		if half := n / 2; all[at+half].before(c) {
			at, n = at+half+1, n-half-1
		} else {
			n = half
		}
	}
	return at, at < len(all) && !c.before(&all[at].cell)
}

// common keeps those that hold on another path too.
func (all facts) common(other facts) facts {
	kept := all[:0]
	for i := range all {
		for len(other) > 0 && other[0].before(&all[i].cell) {
			other = other[1:]
		}
		if len(other) > 0 && other[0] == all[i] {
			kept = append(kept, all[i])
		}
	}
	return kept
}

func (s *Specialiser) cell(address value, offset int32, class ir.Class) cell {
	node, from := graph.Split(address)
	c := cell{node: node, offset: from + uint64(offset), class: class}
	if node != nil {
		c.base = node.ID
	}
	return c
}

// isNil reports whether a cell lies where a nil pointer leads, and so Go would panic.
func (c *cell) isNil() bool { return c.node == nil && c.offset < 1<<20 }

func (s *Specialiser) isLocal(address value) bool {
	return address.Known() && s.LocalsFrom <= address.Bits && address.Bits < s.LocalsTo
}

func (s *Specialiser) learn(c cell, v value) {
	if at, found := s.facts.find(&c); found {
		s.facts[at] = fact{c, v}
	} else {
		if len(s.facts) == cap(s.facts) {
			s.facts = append(s.room.Take(2*len(s.facts) + 8)[:0], s.facts...)
		}
		s.facts = slices.Insert(s.facts, at, fact{c, v})
	}
}

func (s *Specialiser) forget(classes ir.Classes) {
	s.facts = slices.DeleteFunc(s.facts, func(known fact) bool { return classes.Has(known.class) })
}

func (s *Specialiser) load(c cell, size uint8) (v value, ok bool) {
	if c.isNil() {
		return v, false
	}
	if stability := s.Classes[c.class]; c.node == nil && stability != ir.Varying && !s.isLocal(graph.Const(c.offset)) {
		if v.Bits = Peek(c.offset, size); stability == ir.Watched {
			s.Watched[c.offset] = Read{size, v.Bits}
		}
		return v, true
	}
	if at, found := s.facts.find(&c); found && s.facts[at].class == c.class {
		return s.facts[at].value, true
	}
	v = s.Load(size, c.class, c.node, c.offset)
	s.learn(c, v)
	return v, true
}

// store reports false if it must be left to Go: that would panic, or keep a local beyond its function.
func (s *Specialiser) store(c cell, size uint8, v value) bool {
	if c.isNil() || s.isLocal(v) && !s.isLocal(value{Node: c.node, Bits: c.offset}) {
		return false
	}
	if at, found := s.facts.find(&c); !found || s.facts[at] != (fact{c, v}) {
		s.Store(size, c.class, c.node, c.offset, v)
		s.facts = slices.DeleteFunc(s.facts, func(known fact) bool { return known.class == c.class && known.base != c.base })
		s.learn(c, v)
	}
	return true
}

func (s *Specialiser) fill(in *ir.Instr, to, from, bytes value) {
	if bytes.Is(0) {
		return
	}
	s.Fill(in.Op, in.Size, in.Class, to, from, bytes)
	s.facts = slices.DeleteFunc(s.facts, func(known fact) bool {
		return known.class == in.Class && (known.node != nil || !to.Known() || !bytes.Known() || known.offset-to.Bits < bytes.Bits)
	})
}

// Peek reads memory that is sure to be in use.
//
//go:nocheckptr
func Peek(address uint64, size uint8) uint64 {
	switch p := unsafe.Add(nil, address); size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}
