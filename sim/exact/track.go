package exact

import (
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
	next         play.State
	branch       play.Branch
	err          error
}

const firstTracked = play.Duration + 1

// mostValues is how many a distribution may have.
const mostValues = 10_000

func newTracker(s stepper, sheet *derive.Sheet, column int) *tracker {
	t := &tracker{stepper: s, sheet: sheet, row: make([]int64, len(sheet.Columns)), samples: make([]int64, firstTracked+1)}
	t.inputs, t.evaluate = sheet.Recipe(column)
	t.next = make(play.State, t.StateLen())
	return t
}

func (t *tracker) StateLen() int { return t.stepper.StateLen() + len(t.inputs) }

func (t *tracker) split(state play.State) (fight, totals play.State) {
	if state == nil {
		return nil, make(play.State, len(t.inputs))
	}
	return state[:t.stepper.StateLen()], state[t.stepper.StateLen():]
}

func (t *tracker) Step(from play.State, visit func(*play.Branch) bool) error {
	fight, totals := t.split(from)
	if err := t.stepper.Step(fight, func(b *play.Branch) bool { return visit(t.follow(b, totals)) && t.err == nil }); err != nil {
		return err
	}
	return t.err
}

func (t *tracker) Wander(from play.State, choose func(ways int) int) (*play.Branch, error) {
	fight, totals := t.split(from)
	b, err := t.stepper.Wander(fight, choose)
	if err != nil {
		return nil, err
	}
	b = t.follow(b, totals)
	return b, t.err
}

func (t *tracker) TimeOut(state play.State, overshoot int32) []int64 {
	fight, totals := t.split(state)
	t.addUp(t.stepper.TimeOut(fight, overshoot), totals)
	return t.end(t.Horizon())
}

// addUp leaves in row the totals after a step. That of the duration is the moment before it.
func (t *tracker) addUp(samples []int64, totals play.State) {
	copy(t.row, samples)
	derive.AddUp(t.sheet, t.row)
	t.row[play.Duration] = 0
	for i, input := range t.inputs {
		t.row[input] += int64(totals[i])
	}
}

func (t *tracker) follow(b *play.Branch, totals play.State) *play.Branch {
	t.addUp(b.Samples, totals)
	if t.branch = (play.Branch{Chance: b.Chance, Elapsed: b.Elapsed}); b.Next == nil {
		t.branch.Samples = t.end(int32(t.row[play.Duration]))
		return &t.branch
	}
	t.row[play.Duration] += int64(b.Elapsed)
	t.branch.Next = t.next
	_, kept := t.split(t.next)
	copy(t.next, b.Next)
	for i, input := range t.inputs {
		if max(t.row[input], -t.row[input]) >= math.MaxInt32 {
			t.err = errTooLarge
		}
		kept[i] = int32(t.row[input])
	}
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
