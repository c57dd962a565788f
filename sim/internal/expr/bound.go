package expr

// A Bound is a Number tied to one Memory, so that reading it needs no index to be
// checked and no call to be made.
type Bound struct {
	base    int64
	singles []boundTerm
	number  *Number
}

type boundTerm struct {
	slot  *int32
	table []int64
}

// Bind ties n to m.
func (m *Memory) Bind(n *Number) Bound {
	b := Bound{base: n.base, number: n, singles: make([]boundTerm, len(n.singles))}
	for i, t := range n.singles {
		b.singles[i] = boundTerm{&m.Slots[t.slot], m.tables[t.table:][:t.span]}
	}
	return b
}

// A Reading is the terms of a Number that have been added up so far.
type Reading int64

// Complete reports whether all terms are in.
func (r Reading) Complete() bool { return uint8(r) == 0 }

// Value returns the value of a complete reading.
func (r Reading) Value() int64 { return int64(r) >> countBits }

// Peek adds up the known terms that read one slot. Most often those are all.
func (b *Bound) Peek() Reading {
	total := b.base
	for _, t := range b.singles {
		if at := uint(*t.slot); at < uint(len(t.table)) {
			total += t.table[at]
		}
	}
	return Reading(total)
}

// Finish adds what Peek left out. The reading stays incomplete, and no fault is
// recorded, if a formula fails or a part does not fit its lane.
func (m *Memory) Finish(b *Bound, r Reading) Reading {
	if r += Reading(m.sumOthers(b.number)); r.Complete() {
		return r
	}
	v, err := m.workOut(b.number)
	if err != nil {
		return 1
	}
	return Reading(v << countBits)
}
