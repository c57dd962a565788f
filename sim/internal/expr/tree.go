package expr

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
	key
	test  *Expr
	table int32
}

// A turn is the way that an evaluation has taken at a fork.
type turn struct {
	fork
	way int32
}

// forkIn returns the fork that an entry leads to, or 0. No filled entry of a Number or of Flags looks like one.
func forkIn(entry int64) int64 {
	if entry < 0 || uint8(entry) != 0 {
		return 0
	}
	return entry >> countBits
}

// descend returns what a tree has for the present state, or 0.
func (m *Memory) descend(root int32) int64 {
	entry := m.entry(root)
	for i := forkIn(entry); i != 0; i = forkIn(entry) {
		if f := &m.forks[i]; f.test == nil {
			entry = m.entry(f.table + m.place(f.frame, f.slot, f.span))
		} else {
			entry = m.entry(f.table + f.test.verdict(&m.State))
		}
	}
	return entry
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
		at = m.forks[forkIn(m.tables[at])].table + t.way
	}
	m.tables[at] = entry
}
