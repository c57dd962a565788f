package graph

import (
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// cells is a set of the first few constant places that a unit stores at.
type cells [8]uint64

func (s *cells) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s *cells) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }

func (s *cells) remove(other *cells) {
	for i := range s {
		s[i] &^= other[i]
	}
}

func (s *cells) keep(other *cells) {
	for i := range s {
		s[i] &= other[i]
	}
}

// cell returns a word for the place of a load or a store, if that is constant. An address has 48 bits.
func (n *Node) cell() (c uint64, constant bool) {
	return n.Offset<<16 | uint64(n.Class), (n.Op == ir.Load || n.Op == ir.Store) && n.Args[0].Known() && n.Args[1].Known()
}

// dropStores drops those that nothing can read before they are overwritten, or spoiled by its return.
func dropStores(blocks []*Block, spoiled func(address uint64) bool) {
	var all, own cells
	places, byClass := make(map[uint64]int, 32), map[ir.Class]*cells{}
	for _, b := range blocks {
		for _, n := range b.Nodes {
			c, constant := n.cell()
			if !constant || n.Op != ir.Store || len(places) == 64*len(all) {
				continue
			} else if _, known := places[c]; known {
				continue
			}
			i := len(places)
			if places[c] = i; byClass[n.Class] == nil {
				byClass[n.Class] = &cells{}
			}
			byClass[n.Class].add(i)
			if all.add(i); spoiled(n.Offset) {
				own.add(i)
			}
		}
	}
	unread := make([]cells, len(blocks)) // at the start of each; none at the head of a loop, as seen from its end
	for at, b := range slices.Backward(blocks) {
		dead := all
		for _, next := range b.Next {
			dead.keep(&unread[next.Index])
		}
		for _, n := range slices.Backward(b.Nodes) {
			switch c, constant := n.cell(); {
			case n.Op < ir.Load:
			case constant:
				switch i, stored := places[c]; {
				case !stored:
				case n.Op == ir.Load:
					dead[i/64] &^= 1 << (i % 64)
				case dead.has(i):
					n.Op = ir.Move // which has no effect
				default:
					dead.add(i)
				}
			case n.Op == ir.Return:
				dead = own
			case n.Op == ir.Call:
				for class, read := range byClass {
					if n.Call.Reads.Has(class) {
						dead.remove(read)
					}
				}
			case (n.Op == ir.Load || n.Op == ir.Copy) && byClass[n.Class] != nil:
				dead.remove(byClass[n.Class])
			}
		}
		unread[at] = dead
	}
}
