package play

import (
	"errors"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// A State is all that decides how a fight goes on.
type State = engine.State

// A Branch is one way in which a step can go. It is valid only during the visit.
type Branch struct {
	Chance  float64
	Next    []byte // a State; nil if the fight is over
	Elapsed int32  // moments until Next
	// Samples holds what the step added to each metric but Duration and the Paced ones.
	Samples []int64
}

// A Stepper plays all ways of one step of a fight at a time, for the exact solver.
type Stepper struct {
	fight  *engine.Fight
	codec  *engine.Codec
	ways   *enumerator
	next   []byte
	branch Branch
	mark   mark
}

// A mark is the latest decision of the way that was played last. The next way goes on
// from there, if it parts from that one no earlier.
type mark struct {
	engine.Snapshot
	decider *engine.Body
	start   int32 // of the step
	depth   int   // of the enumerator
	weight  float64
}

// NewStepper fails for a plan whose states cannot be listed.
func (p *Plan) NewStepper() (*Stepper, error) {
	if p.crawl != nil {
		return nil, errors.New("a crawl cannot be solved exactly; sample it instead")
	}
	f := p.newFight()
	s := &Stepper{fight: f, codec: f.NewCodec(p.solution != nil || p.strategies != nil), ways: newEnumerator(f)}
	s.branch.Samples = f.Tally
	return s, nil
}

// Horizon returns the moment at which a fight times out.
func (s *Stepper) Horizon() int32 { return s.fight.Horizon }

// DurationAt returns the Duration sample of a fight that ends at a moment.
func (s *Stepper) DurationAt(t int32) int64 { return s.fight.DurationAt(t) }

// Step visits each way in which the fight can go on from a state, or begin if that
// is empty, until visit returns false.
func (s *Stepper) Step(from State, visit func(*Branch) bool) error {
	f, branch := s.fight, &s.branch
	s.mark.decider = nil
	s.ways.each(func() bool {
		start := int32(0)
		if from == "" {
			f.Reset(f.Arena)
			f.Begin(dice.Stream{})
		} else {
			start = s.play(from)
		}
		end := min(f.Now(), start+f.Horizon) // from never to a time that is merely too late
		branch.Chance, branch.Next, branch.Elapsed = s.ways.weight, nil, end-start
		if f.Over() {
			f.FinishAt(end)
		} else {
			s.next = s.codec.Capture(f, end, s.next[:0])
			branch.Next = s.next
		}
		return f.Fault == nil && visit(branch)
	})
	return f.Fault
}

// play goes on until somebody has moved, or the clock has. It returns the moment at which it began.
func (s *Stepper) play(from State) int32 {
	f, m, b := s.fight, &s.mark, s.mark.decider
	if b != nil && m.depth < len(s.ways.path) {
		f.Rewind(&m.Snapshot)
		s.ways.depth, s.ways.weight = m.depth, m.weight
	} else {
		s.codec.Restore(f, from)
		b, m.decider, m.start = nil, nil, f.Now()
	}
	for (b == nil || !f.Decide(b)) && f.Now() == m.start && !f.Over() && f.Fault == nil {
		if b = f.Advance(); b != nil {
			f.Save(&m.Snapshot)
			m.decider, m.depth, m.weight = b, s.ways.depth, s.ways.weight
		}
	}
	return m.start
}

// Wander is Step for one way alone, which choose picks at each decision: one of 0 to n−1.
// The branch is valid until the next call.
func (s *Stepper) Wander(from State, choose func(n int) int) (*Branch, error) {
	s.ways.wander = choose
	err := s.Step(from, func(*Branch) bool { return false })
	s.ways.wander = nil
	return &s.branch, err
}

// TimeOut returns the samples of a fight that is stopped in a state which lies
// overshoot moments past the horizon.
func (s *Stepper) TimeOut(state State, overshoot int32) []int64 {
	f := s.fight
	s.codec.Restore(f, state)
	f.FinishAt(f.Now() - overshoot)
	return f.Tally
}
