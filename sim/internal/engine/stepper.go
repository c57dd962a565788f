package engine

import (
	"errors"
)

// A State is all that decides how a fight goes on. Its times are relative, so fights
// that differ only in when they got there have equal states.
type State []int32

// A Branch is one way in which a step can go. It is valid only during the visit.
type Branch struct {
	Chance  float64
	Next    State // nil if the fight is over
	Elapsed int32 // moments until Next
	// Samples holds what the step added to each metric but Duration and the Paced ones.
	Samples []int64
}

// A Stepper plays all ways of one step of a fight at a time, for the exact solver.
type Stepper struct {
	fight  *fight
	ways   *enumerator
	next   State
	branch Branch
}

// NewStepper fails for a plan whose states cannot be listed.
func (p *Plan) NewStepper() (*Stepper, error) {
	if p.crawl != nil {
		return nil, errors.New("a crawl cannot be solved exactly; sample it instead")
	}
	f := newFight(p.arena, nil)
	return &Stepper{fight: f, ways: newEnumerator(f), next: make(State, len(f.varying)+2)}, nil
}

// StateLen returns the length of every State.
func (s *Stepper) StateLen() int { return len(s.next) }

// Horizon returns the moment at which a fight times out.
func (s *Stepper) Horizon() int32 { return s.fight.horizon }

// DurationAt returns the Duration sample of a fight that ends at a moment.
func (s *Stepper) DurationAt(t int32) int64 { return s.fight.durationAt(t) }

// Step visits each way in which the fight can go on from a state, or begin if that
// is nil, until visit returns false.
func (s *Stepper) Step(from State, visit func(*Branch) bool) error {
	f := s.fight
	f.reset()
	branch := &s.branch
	branch.Samples = f.samples()
	s.ways.each(func() bool {
		if from == nil {
			f.reset()
			f.begin()
			branch.Elapsed = 0
		} else {
			s.restore(from)
			start := f.now
			f.step()
			f.now = min(f.now, start+f.horizon) // from never to a time that is merely too late
			branch.Elapsed = f.now - start
		}
		branch.Chance, branch.Next = s.ways.weight, nil
		if f.over {
			f.finish()
		} else {
			branch.Next = s.capture()
		}
		return f.Fault == nil && visit(branch)
	})
	return f.Fault
}

// Wander is Step for one way alone, in which rare rolls are as likely as common ones.
// Choose numbers the ways from 0. The branch is valid until the next call.
func (s *Stepper) Wander(from State, choose func(ways int) int) (*Branch, error) {
	s.ways.wander = choose
	err := s.Step(from, func(*Branch) bool { return false })
	s.ways.wander = nil
	return &s.branch, err
}

// TimeOut returns the samples of a fight that is stopped in a state which lies
// overshoot moments past the horizon.
func (s *Stepper) TimeOut(state State, overshoot int32) []int64 {
	f := s.fight
	s.restore(state)
	f.now -= overshoot
	f.finish()
	return f.samples()
}

// capture winds the clock back by whole ticks or rounds, unless a formula reads it,
// and forgets cooldowns that are over.
func (s *Stepper) capture() State {
	f := s.fight
	shift := moment(0)
	if f.time == zeroSlot && f.now > f.period {
		shift = (f.now - 1) / f.period * f.period // now stays above 0, which is special to regeneration
	}
	f.credit(shift)
	for _, timer := range f.cooldowns {
		if f.Slots[timer] <= f.now {
			f.Slots[timer] = 0
		} else {
			f.Slots[timer] -= shift
		}
	}
	for _, timer := range f.deadlines {
		if f.Slots[timer] != never {
			f.Slots[timer] -= shift
		}
	}
	slots, next := f.Slots, s.next
	for i, varying := range f.varying {
		next[i] = slots[varying]
	}
	s.next[len(f.varying)] = f.now - shift
	s.next[len(f.varying)+1] = f.turn<<3 | bit(f.timersRun)<<2 | bit(f.waiting)<<1 | bit(f.restless)
	return s.next
}

func (s *Stepper) restore(state State) {
	f, slots := s.fight, s.fight.Slots
	for i, varying := range f.varying {
		slots[varying] = state[i]
	}
	now, flags := state[len(f.varying)], state[len(f.varying)+1]
	f.clock = clock{now: now, turn: flags >> 3, timersRun: flags&4 != 0, waiting: flags&2 != 0, restless: flags&1 != 0}
	f.due, f.expiryDue, f.over = 0, 0, false
	clear(f.tally)
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
