package exact

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// A tracker is a stepper for one column whose mean does not follow from other means, or whose
// whole distribution is wanted. Its states also hold the totals so far of all that the column
// reads, and the time if it reads the duration, so it can work the column out when a fight ends.
//
// Its samples start after the duration, where a flow keeps its own.
type tracker struct {
	stepper
	sheet    *derive.Sheet
	inputs   []int
	evaluate func(row []int64) (int64, error)
	// With places there is a sample for each value, which is 1 if the fight ends with that. Without,
	// the one sample is the value.
	places map[int64]int

	row, samples []int64
	totals       []int32 // before the step
	next         []byte
	branch       play.Branch
	err          error
}

const firstTracked = play.Duration + 1

// mostValues is how many a distribution may have.
const mostValues = 10_000

func newTracker(s stepper, sheet *derive.Sheet, column int) *tracker {
	t := &tracker{stepper: s, sheet: sheet, row: make([]int64, len(sheet.Columns)), samples: make([]int64, firstTracked+1)}
	t.inputs, t.evaluate = sheet.Recipe(column)
	t.totals = make([]int32, len(t.inputs))
	return t
}

// split takes the totals off the end of a state, and returns the fight's.
func (t *tracker) split(state play.State) play.State {
	if clear(t.totals); state == "" {
		return ""
	}
	fight := len(state) - 4*len(t.totals)
	for i := range t.totals {
		t.totals[i] = int32(binary.LittleEndian.Uint32([]byte(state[fight+4*i:][:4])))
	}
	return state[:fight]
}

func (t *tracker) Step(from play.State, visit func(*play.Branch) bool) error {
	if err := t.stepper.Step(t.split(from), func(b *play.Branch) bool { return visit(t.follow(b)) && t.err == nil }); err != nil {
		return err
	}
	return t.err
}

func (t *tracker) Wander(from play.State, choose func(ways int) int) (*play.Branch, error) {
	b, err := t.stepper.Wander(t.split(from), choose)
	if err != nil {
		return nil, err
	}
	b = t.follow(b)
	return b, t.err
}

func (t *tracker) TimeOut(state play.State, overshoot int32) []int64 {
	t.addUp(t.stepper.TimeOut(t.split(state), overshoot))
	return t.end(t.Horizon())
}

// addUp leaves in row the totals after a step. That of the duration is the moment before it.
func (t *tracker) addUp(samples []int64) {
	copy(t.row, samples)
	derive.AddUp(t.sheet, t.row)
	t.row[play.Duration] = 0
	for i, input := range t.inputs {
		t.row[input] += int64(t.totals[i])
	}
}

func (t *tracker) follow(b *play.Branch) *play.Branch {
	t.addUp(b.Samples)
	if t.branch = (play.Branch{Chance: b.Chance, Elapsed: b.Elapsed}); b.Next == nil {
		t.branch.Samples = t.end(int32(t.row[play.Duration]))
		return &t.branch
	}
	t.row[play.Duration] += int64(b.Elapsed)
	t.next = append(t.next[:0], b.Next...)
	for _, input := range t.inputs {
		if max(t.row[input], -t.row[input]) >= math.MaxInt32 {
			t.err = errTooLarge
		}
		t.next = binary.LittleEndian.AppendUint32(t.next, uint32(t.row[input]))
	}
	t.branch.Next = t.next
	return &t.branch
}

// end returns the samples of a fight that ends at a moment.
func (t *tracker) end(at int32) []int64 {
	t.row[play.Duration] = t.DurationAt(at)
	value, err := t.evaluate(t.row)
	if err != nil {
		t.err = err
	}
	if t.places == nil {
		t.samples[firstTracked] = value
		return t.samples
	}
	if _, known := t.places[value]; !known {
		if t.places[value] = firstTracked + len(t.places); len(t.places) > mostValues {
			t.err = errTooLarge
		}
	}
	clear(t.samples)
	place := t.places[value]
	t.samples = slices.Grow(t.samples[:0], place+1)[:place+1]
	t.samples[place] = 1
	return t.samples
}
