package play

import (
	"errors"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/result"
)

// Replay plays one trial as Play does, and returns all that happened in it.
func (p *Plan) Replay(seed uint64, trial int64) (events []result.Event, err error) {
	err = p.Watch(seed, trial, func(e result.Event) bool { events = append(events, e); return true })
	return events, err
}

// Watch plays one trial as Play does, and passes each event to see as it happens. If see
// returns false, the trial ends there, without an error.
func (p *Plan) Watch(seed uint64, trial int64, see func(result.Event) bool) error {
	_, err := p.record(&recorder{face: (*dice.Stream).Roll, see: see}, seed, trial)
	return err
}

// PlayScripted plays a trial in which face says how every die falls, from 1 to its
// sides. It returns a sample of each metric, and all that happened.
func (p *Plan) PlayScripted(face func(sides int) int) (samples []int64, events []result.Event, err error) {
	samples, err = p.record(&recorder{
		face: func(_ *dice.Stream, sides int) int { return face(sides) },
		see:  func(e result.Event) bool { events = append(events, e); return true },
	}, 0, 0)
	return samples, events, err
}

func (p *Plan) record(r *recorder, seed uint64, trial int64) ([]int64, error) {
	player := p.NewPlayer()
	r.fight, player.Chance, player.Watcher = player.Fight, r, r
	samples, err := player.Play(seed, trial)
	if r.passOn(); r.stopped {
		return nil, nil
	}
	return samples, err
}

var errUnwatched = errors.New("the watcher has seen enough")

// A recorder rolls a trial's dice one by one, and passes on what it is told.
type recorder struct {
	fight   *engine.Fight
	face    func(s *dice.Stream, sides int) int
	see     func(result.Event) bool
	stopped bool // see returned false

	held   []result.Event // a use and its rolls, since it may yet be refused
	rolls  []result.Roll  // since the last event that showed any
	rolled int            // their total

	room  string
	ended bool    // the room's fight is over
	time  float64 // of the last event
}

func (r *recorder) Roll(s *dice.Stream, t dice.Term, _ engine.Classifier) int {
	roll := result.Roll{Dice: t.String()}
	total := t.RollWith(func(sides int) int {
		roll.Faces = append(roll.Faces, r.face(s, sides))
		return roll.Faces[len(roll.Faces)-1]
	})
	r.rolls, r.rolled = append(r.rolls, roll), r.rolled+total
	return total
}

func (r *recorder) Face(s *dice.Stream, sides int) int { return r.face(s, sides) }

func (r *recorder) Happens(s *dice.Stream, millionths int) bool {
	return r.face(s, program.Sure) <= millionths
}

func (r *recorder) Order(*engine.Fight) []int32 { return nil }

func (r *recorder) Rolled() (rolls []result.Roll, total int) {
	rolls, total, r.rolls, r.rolled = r.rolls, r.rolled, nil, 0
	return rolls, total
}

// Refuse marks the use, or says so afresh if triggers have come between.
func (r *recorder) Refuse(actor, action string) {
	if use := &r.held[0]; use.Kind == result.EventUse && use.Actor == actor && use.Subject == action {
		use.Outcome = "refused"
	} else {
		r.fight.Tell(result.Event{Kind: result.EventSkip, Actor: actor, Subject: action, Outcome: action + " is refused"})
	}
}

// See keeps the time at which a room's fight ended for all that follows it there.
func (r *recorder) See(e result.Event) {
	switch {
	case e.Kind == result.EventRoom:
		r.room, r.ended, e.Time = e.Subject, false, 0
	case r.ended || e.Kind == result.EventLoot || e.Kind == result.EventRest:
		e.Time = r.time
	case e.Kind == result.EventEnd:
		e.Subject, r.ended = r.room, true
	}
	if e.Kind != result.EventCast && e.Kind != result.EventResist && e.Kind != result.EventRoll {
		r.passOn()
	}
	if r.held, r.time = append(r.held, e), e.Time; r.stopped {
		r.fight.Fail(errUnwatched)
	}
}

func (r *recorder) passOn() {
	for _, e := range r.held {
		r.stopped = r.stopped || !r.see(e)
	}
	r.held = r.held[:0]
}
