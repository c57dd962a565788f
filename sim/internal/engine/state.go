package engine

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// A Snapshot is a copy of a fight between two verbs, to go back to.
type Snapshot struct {
	slots []int32
	tally []int64
	past  []history
	clock clock
	work  int
}

// Save copies the fight into s, whose room it reuses.
func (f *Fight) Save(s *Snapshot) {
	s.slots, s.tally, s.past = append(s.slots[:0], f.Slots...), append(s.tally[:0], f.Tally...), s.past[:0]
	for _, b := range f.Bodies {
		s.past = append(s.past, b.history)
	}
	s.clock, s.work = f.clock, f.work
}

// Load goes back to a snapshot of the same arena.
func (f *Fight) Load(s *Snapshot) {
	for i, b := range f.Bodies {
		b.history = s.past[i]
	}
	f.Rewind(s)
	f.readOrder()
}

// Rewind is Load within one fight, for those who need neither its dice nor the metrics that are Paced.
func (f *Fight) Rewind(s *Snapshot) {
	copy(f.Slots, s.slots)
	copy(f.Tally, s.tally)
	f.clock, f.work = s.clock, s.work
	f.ClearFault()
	f.settleDown()
	f.judge()
}

// A State is all that decides how a fight goes on. Its times are relative, so fights
// that differ only in when they got there have equal states. Most of its values take one byte.
type State string

// A Codec turns the fights of one arena into states and back.
type Codec struct {
	varying, deadlines, cooldowns []slot
	timed                         bool
}

// NewCodec returns the codec of the present arena. If it is timed, or a formula reads the time, its states keep that.
func (f *Fight) NewCodec(timed bool) *Codec {
	c := &Codec{
		timed:     timed || f.Plan.ReadsTime,
		varying:   append(f.Each(func(k *compile.Kind) []slot { return k.Varying }), compile.Now, compile.StandingA, compile.StandingA+1),
		cooldowns: f.Each(func(k *compile.Kind) []slot { return k.Cooldowns }),
		deadlines: f.Each(func(k *compile.Kind) []slot { return k.Deadlines }),
	}
	if f.Mobile {
		c.varying = append(c.varying, f.Each(func(*compile.Kind) []slot { return []slot{compile.X, compile.Y, compile.Acted} })...)
	}
	if c.timed {
		c.varying = append(c.varying, compile.Time)
	}
	if f.realtime && f.heard&turnEvents != 0 {
		c.varying, c.deadlines = append(c.varying, compile.NextRound), append(c.deadlines, compile.NextRound)
	}
	for place := range f.order {
		c.varying = append(c.varying, f.Order+slot(place))
	}
	c.varying = slices.Clip(c.varying)
	return c
}

// Capture appends the fight's state as if it were now a moment, and leaves it unfit to go on. It winds the clock back by
// whole ticks or rounds, unless it is timed, and forgets cooldowns that are over.
func (c *Codec) Capture(f *Fight, now compile.Moment, state []byte) []byte {
	f.now = now
	shift, slots := moment(0), f.Slots
	if !c.timed && f.now > f.Period {
		shift = (f.now - 1) / f.Period * f.Period // now stays above 0, which is special to regeneration
	}
	f.credit(shift)
	for _, timer := range c.cooldowns {
		if slots[timer] <= f.now {
			slots[timer] = 0
		} else {
			slots[timer] -= shift
		}
	}
	for _, timer := range c.deadlines {
		if slots[timer] != never {
			slots[timer] -= shift
		}
	}
	slots[compile.Now] = f.now - shift
	state = slices.Grow(state, binary.MaxVarintLen32*len(c.varying))
	state = state[:pack(state[:cap(state)], len(state), unchecked.Of(slots), c.varying)]
	return binary.AppendUvarint(state, uint64(f.turn<<progressBits|int32(f.progress)))
}

// pack writes some slots from a place on, and returns their end. It maps the commonest values,
// small ones and the largest, which is an idle timer, to small varints.
//
//go:noinline
func pack(room []byte, at int, slots unchecked.View[int32], varying []slot) int {
	for _, s := range varying {
		v := bits.RotateLeft32(uint32(*slots.At(s)+1), 1)
		for ; v >= 0x80; v >>= 7 {
			room[at], at = byte(v)|0x80, at+1
		}
		room[at], at = byte(v), at+1
	}
	return at
}

// Restore puts the fight in a state, with nothing counted.
func (c *Codec) Restore(f *Fight, state State) {
	next := func() (v uint32) {
		for shift, b := 0, byte(0x80); b >= 0x80; shift += 7 {
			b, state = state[0], state[1:]
			v |= uint32(b&0x7f) << (shift & 31)
		}
		return v
	}
	for _, s := range c.varying {
		f.Slots[s] = int32(bits.RotateLeft32(next(), -1)) - 1
	}
	turn := int32(next())
	f.clock, f.work = clock{now: f.Slots[compile.Now], turn: turn >> progressBits, progress: progress(turn)}, 0
	clear(f.Tally)
	f.ClearFault()
	f.settleDown()
	f.readOrder()
	f.judge()
}
