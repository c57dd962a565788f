package engine

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A step is built for one kind of actor and one of target, and runs on the fight's present call.
type step interface{ run(*Fight) }

func (f *Fight) run(steps []step) {
	for _, s := range steps {
		s.run(f)
	}
}

// A stepper builds the steps of one action. It is a [program.Visitor], with a method in the
// file of each kind of step. That returns nil for a step which can do nothing here.
type stepper struct {
	*builder
	compile.Scope
	action  *action
	targets []*compile.Kind // that the action may have
	waits   bool            // these are its rolls, whose effects wait
	last    bool            // nothing is rolled after them, so the price can be paid and none need wait
	scaled  bool            // they are under an outcome that scales amounts
	aside   bool            // the present target need not be the action's first
	shared  map[sharing]any
}

// A sharing is a piece of a program as it is built for one kind of target.
type sharing struct {
	piece        any
	target       *compile.Kind
	to           model.Recipient
	last, scaled bool
}

// share builds a piece once, though several outcomes or kinds of first target hold it.
func share[T any](s stepper, piece any, to model.Recipient, build func() T) T {
	key := sharing{piece, s.Target(), to, s.last, s.scaled}
	built, ok := s.shared[key].(T)
	if !ok {
		built = build()
		s.shared[key] = built
	}
	return built
}

// steps builds from the end, since a step must know whether anything is rolled after it.
func (s stepper) steps(written []program.Step) (steps []step) {
	for _, w := range slices.Backward(written) {
		switch built := share(s, w, "", func() step { return program.Visit[step](w, s) }).(type) {
		case nil:
		case sequence:
			steps = slices.Concat(built, sequence(steps))
		default:
			steps = slices.Insert(steps, 0, built)
		}
		s.last = s.last && !slices.ContainsFunc(steps, func(s step) bool { _, effect := s.(*deferred); return !effect })
	}
	return steps
}

// A sequence is what is left of a step whose own part folds away.
type sequence []step

func (s sequence) run(f *Fight) { f.run(s) }

// joined returns some steps as one, or nil if there are none.
func joined(steps []step) step {
	switch len(steps) {
	case 0:
		return nil
	case 1:
		return steps[0]
	}
	return sequence(steps)
}

// effect returns a step that changes the fight, and so may have to wait.
func (s stepper) effect(e step) step {
	if s.waits {
		return &deferred{e, s.last && !s.action.RefuseZero}
	}
	return e
}

type deferred struct {
	effect step
	last   bool
}

func (d *deferred) run(f *Fight) {
	if f.owing && !d.last {
		f.hold(waiting{step: d.effect, target: f.target})
		return
	}
	if f.owing {
		f.commit()
	}
	d.effect.run(f)
}

// Later builds the steps that follow a d20 table, which run in their turn among its effects.
func (s stepper) Later(w *program.Later) step {
	after := s
	after.waits, after.Paid = false, true
	return s.effect(&later{after.steps(w.Steps)})
}

type later struct{ steps []step }

func (l *later) run(f *Fight) {
	felled, scale := f.felled, f.scale
	f.felled, f.scale = nil, unscaled
	f.run(l.steps)
	f.felled, f.scale = felled, scale
	*f.global(compile.Nth)++ // which so counts the targets that the rolls have reached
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
