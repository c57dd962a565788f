package engine

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A step is built for one kind of actor and one of target. It runs on the fight's present
// call, and returns the step that follows, or nil.
type step interface{ run(*Fight) step }

func (f *Fight) run(s step) {
	for s != nil {
		s = s.run(f)
	}
}

// A stepper builds the steps of one action, from the end. It is a [program.Visitor], with a method
// in the file of each kind of step. That returns next for a step which can do nothing here.
type stepper struct {
	*builder
	compile.Scope
	position
	action  *action
	targets []*compile.Kind // that the action may have
	waits   bool            // these are its rolls, whose effects wait
	aside   bool            // the present target need not be the action's first
	shared  map[sharing]any
}

// A position is where a step stands among the others.
type position struct {
	next step
	last bool // nothing is rolled after it, so the price can be paid and no effect need wait
	scale
}

// A sharing is a piece of a program as it is built for one kind of target.
type sharing struct {
	piece  any
	target *compile.Kind
	to     model.Recipient
	position
}

// share builds a piece once, though several outcomes or kinds of first target hold it.
func share[T any](s stepper, key sharing, build func() T) T {
	key.target = s.Target()
	built, ok := s.shared[key].(T)
	if !ok {
		built = build()
		s.shared[key] = built
	}
	return built
}

// steps returns the first of some, which lead on to s.next.
func (s stepper) steps(written []program.Step) step {
	for _, w := range slices.Backward(written) {
		built := share(s, sharing{piece: w, position: s.position}, func() step { return program.Visit[step](w, s) })
		s.next, s.last = built, s.last && onlyEffects(built, s.next)
	}
	return s.next
}

// alone is steps for those that another step runs, and so lead nowhere.
func (s stepper) alone(written []program.Step) step {
	s.next = nil
	return s.steps(written)
}

func onlyEffects(from, to step) bool {
	for from != to {
		d, ok := from.(*deferred)
		if !ok {
			return false
		}
		from = d.next
	}
	return true
}

// An effect is a step that changes the fight, and so may have to wait.
type effect interface {
	step
	leadTo(next step)
}

type onward struct{ next step }

func (o *onward) leadTo(next step) { o.next = next }

func (s stepper) effect(e effect) step {
	if e.leadTo(oncePaid(s.next)); s.waits {
		return &deferred{e, s.next, s.last && !s.action.RefuseZero}
	}
	return e
}

// A deferred effect is one among an action's rolls.
type deferred struct {
	effect, next step
	last         bool
}

func (d *deferred) run(f *Fight) step {
	if f.owing && !d.last {
		f.hold(waiting{step: d.effect, target: f.target})
		return d.next
	}
	if f.owing {
		f.commit()
	}
	return d.effect
}

// oncePaid returns what a step comes to when the price is no longer owing.
func oncePaid(s step) step {
	switch s := s.(type) {
	case *deferred:
		return s.effect
	case *pay:
		return s.next
	}
	return s
}

// Later builds the steps that follow a d20 table, which run in their turn among its effects.
func (s stepper) Later(w *program.Later) step {
	after := s
	after.waits, after.Paid, after.scale = false, true, unscaled
	return s.effect(&later{steps: after.alone(w.Steps)})
}

type later struct {
	onward
	steps step
}

func (l *later) run(f *Fight) step {
	felled := f.felled
	f.felled = 0
	f.run(l.steps)
	f.felled = felled
	*f.global(compile.Nth)++ // which so counts the targets that the rolls have reached
	return l.next
}

// counter returns that of a family of metrics about the action.
func (s stepper) counter(family string) compile.Counter {
	switch s.action.Cause {
	case program.Upkeep:
		return 0
	case program.Pulsed:
		if family == "damage" || family == "healing" {
			family = "periodic_" + family
		}
	default:
	}
	return s.Actor().Counter(family, s.action.ID)
}

// A recipient is who an effect lands on.
type recipient bool

const toActor recipient = true

func recipientOf(r model.Recipient) recipient { return r == model.ToActor }

func (f *Fight) recipient(to recipient) *Body {
	if to == toActor {
		return f.actor
	}
	return f.target
}
