package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/internal/plane"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// A Body is one combatant in its seat, in one [Fight].
type Body struct {
	frame   unchecked.View[int32]
	samples unchecked.View[int64]
	hears   events // with the conditions that it has now
	alarms
	readiness
	lacks        Wants // what its stopwatches of starvation are running for, or lacksUnknown
	policy       Policy
	foes, allies Roster
	foe          *Body // the first; itself if it has none
	seat
	history
	walker
}

// A walker is what a body keeps of the plane, as of some layout.
type walker struct {
	bearings
	course  Course
	walks   bool  // it is about to follow that
	setOff  bool  // it did so at the start of this tick's strides
	unspent int64 // of its stride
	settled int   // the layout in which it wants none
}

// A Roster is some bodies as they are seated, which no play changes.
type Roster []*Body

// placeOf returns where b is among some bodies, or −1.
func placeOf(b *Body, among []*Body) int {
	for i, other := range among {
		if other == b {
			return i
		}
	}
	return -1
}

// A seat is what a body is in every fight of its arena.
type seat struct {
	kind     *kind
	nth      int32            // its kind's index
	page     *page            // and its first
	direct   uint64           // those of its entries whose flags tell all, in this arena
	sees     [2]program.Sides // what others of each side are to it
	whenDown program.Sides    // those that may aim at it while it is down: a summon that is gone is no target for others
	compile.Seat
	counters
	Stride int64 // millimetres in one tick or round

	opening []step
	summons []int // their indices
	tally   slot  // its summoner's count of those like it, if a formula reads that
}

// A history is what a body has beside its slots and its samples.
type history struct {
	seatDice
	wound
}

// takeSeats puts the fight's bodies in the seats of its arena. They keep their addresses.
func (f *Fight) takeSeats() {
	n, split := len(f.seats), len(f.Lineup.Sides[0])
	f.Bodies, f.order = f.Bodies[:n], f.order[:n]
	f.Sides = [2]Roster{f.Bodies[:split:split], f.Bodies[split:n:n]}
	for i, b := range f.Bodies {
		b.seat, b.foe, b.policy = f.seats[i], b, f.policies[f.seats[i].nth]
		b.frame = unchecked.Of(f.Slots[b.Frame:][:len(b.Kind.Initial)])
		b.samples = unchecked.Of(f.Tally[b.Counters:][:1+len(b.Kind.Metrics)])
		if b.foes, b.allies = f.Sides[b.Side^1], f.Sides[b.Side]; len(b.foes) > 0 {
			b.foe = b.foes[0]
		}
	}
}

// At returns one of b's slots.
func (b *Body) At(s slot) *int32 { return b.frame.At(s) }

// Health returns b's.
func (b *Body) Health() int32 { return *b.frame.At(compile.Health) }

// Stands reports whether b has any health.
func (b *Body) Stands() bool { return *b.frame.At(compile.Health) > 0 }

func (b *Body) isHeld() bool {
	return (!prelude.Specialising || b.kind.holdable) && *b.frame.At(compile.Held) > 0
}

// Place returns where b stands.
func (b *Body) Place() plane.Vector {
	return plane.Vector{X: int64(*b.frame.At(compile.X)), Y: int64(*b.frame.At(compile.Y))}
}

// Sample returns the place in the tally of one of b's counters.
func (b *Body) Sample(c compile.Counter) *int64 { return b.samples.At(int32(c)) }

func (b *Body) count(c compile.Counter, n int64) {
	if c != 0 {
		*b.samples.At(int32(c)) += n
	}
}
