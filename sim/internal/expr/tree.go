package expr

import "github.com/balancelab/balancelab/sim/internal/unchecked"

// A term that reads too many slots for a table has a tree, which grows as states are met. Each fork
// looks at the slot that the formula would read next, so a branch holds only what bears on its value.

const (
	treeRoom     = 1 << 10 // entries that each tree adds to the room that all of them share
	maxTreesRoom = 1 << 16
	forkRoom     = 8 // entries that a fork is reckoned to take
	maxPath      = 48
)

// A fork picks one of its entries by a slot, or by a comparison of slots that have no span.
type fork struct {
	slot, span, table int32 // not a key, as compiled code counts on those never being written
	frame             Frame
	test              *Expr
}

// A turn is the way that an evaluation has taken at a fork.
type turn struct {
	fork
	way int32
}

// isFork reports whether an entry holds the index of a fork. No filled entry of a Number or of Flags looks like one.
func isFork(entry int64) bool { return uint8(entry) == 0 && entry > 0 }

// descend returns what a tree has for the present state, or 0.
func (m *Memory) descend(at int32) int64 {
	for {
		entry := m.entry(at)
		if !isFork(entry) {
			return entry
		}
		if f := unchecked.Of(m.forks).At(int32(entry >> countBits)); f.test == nil {
			at = f.table + m.place(key{f.slot, f.span, f.frame})
		} else {
			at = f.table + f.test.verdict(&m.State)
		}
	}
}

// verdict returns the value of an atom.
func (e *Expr) verdict(s *State) int32 {
	if e.kind == nearer {
		return s.nearer(e)
	}
	v, _ := e.evalOperation(s)
	return int32(v)
}

// note adds a turn to the path that is being traced. One that no fork could hold ends the tracing.
func (s *State) note(f fork, way int32) {
	for i := range s.path {
		if s.path[i].fork == f {
			return
		}
	}
	if s.tracing = uint32(way) < uint32(f.span) && len(s.path) < maxPath; s.tracing {
		s.path = append(s.path, turn{f, way})
	}
}

// grow puts an entry at the end of the path that has been traced, if there is room.
func (m *Memory) grow(at int32, entry int64) {
	for _, t := range m.path {
		if m.tables[at] == 0 {
			if int(m.free+t.span) >= len(m.tables) || len(m.forks) == cap(m.forks) {
				return
			}
			t.table, m.tables[at] = m.free, int64(len(m.forks))<<countBits
			m.forks, m.free = append(m.forks, t.fork), m.free+t.span+1
		}
		at = m.forks[m.tables[at]>>countBits].table + t.way
	}
	m.tables[at] = entry
}
