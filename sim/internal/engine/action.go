package engine

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// An action is built for one kind of actor.
type action struct {
	*program.Action
	owner *kind
	// By the kind of its first target: the first of its rolls, its price and its steps, in that
	// order, and what is left of those once it has lost its targets.
	first, unaimed []step
	steps          int // about how many that is, for one kind
	tags           *compile.TagSet

	payments []payment
	cooldown duration
	timer         // its slot is 0 if no cooldown of its can matter
	used     slot // 0 unless a formula reads uses
	uses     compile.Counter
	deals    bool
	totals   bool   // it deals damage or uses another action, and so has a total_dealt of its own
	occupies bool   // it takes its actor's time, in real time
	heard    events // of those about its use
	single   bool   // it never has more than one target

	// An action that no entry chooses has an aim and tests of its own.
	aim   aim
	tests expr.Flags
	free  bool // they always hold
}

func (b *builder) action(k *kind, written *program.Action) *action {
	return b.actionOn(k, written, b.TargetsOf(k.Kind, written))
}

func (b *builder) actionOn(k *kind, written *program.Action, targets []*compile.Kind) *action {
	if a := k.actions[written]; a != nil {
		return a
	}
	a := &action{Action: written, owner: k, first: make([]step, len(b.Kinds)), unaimed: make([]step, len(b.Kinds)), tags: b.TagSet(written.Tags)}
	a.single, a.occupies = b.single(k.Kind, &written.Aim), b.Realtime && written.Cause == program.Chosen
	k.actions[written], b.built = a, append(b.built, a)
	if written.Cause == program.Chosen || written.Cause == program.Triggered {
		a.uses = k.Counter("uses", written.ID)
	}
	s := stepper{builder: b, Scope: b.Scope(k.Kind, k.Kind), position: position{scale: unscaled}, action: a, targets: targets, shared: map[sharing]any{}}
	s.Action, s.Rolling = written, true
	for _, steps := range [][]program.Step{written.Rolls, written.Steps} {
		program.Walk(steps, func(f program.Footprint) {
			a.totals = a.totals || f.Uses != nil || slices.Contains(f.Counts, "damage")
			for _, family := range f.Counts {
				s.counter(family)
				a.deals = a.deals || family == "damage"
			}
		})
	}
	a.payments, a.cooldown = b.payments(s.Scope, written.Costs), s.duration(written.Cooldown)
	for _, target := range targets {
		s.Scope = s.On(target)
		a.first[target.Index], a.unaimed[target.Index] = s.script()
	}
	a.steps = len(s.shared) / max(len(targets), 1)
	return a
}

func (s stepper) script() (first, unaimed step) {
	a, after := s.action, s
	s.waits, s.last, after.Paid = true, true, true
	var price, recharge []program.Step
	if a.Priced {
		price = a.Rolls[:1]
	}
	if a.Recharge != nil {
		recharge = []program.Step{a.Recharge}
	}
	s.next = &pay{next: after.steps(recharge)}
	unaimed = s.steps(price)
	if s.next = after.steps(a.Steps); a.Rolls != nil || a.Costs != nil || a.Timer != "" || a.uses != 0 { // or else nothing asks whether it is owing
		s.next = &pay{s.next, a.RefuseZero}
	}
	return s.steps(a.Rolls), unaimed
}

// canHave relies on the price being a step, whatever else there is.
func (a *action) canHave(target *Body) bool { return a.unaimed[target.nth] != nil }

// unchosen builds an action that finds its own targets and tests its own guards.
func (b *builder) unchosen(k *kind, written *program.Action) *action {
	a := b.action(k, written)
	if a.aim.Aim == nil {
		s := b.Scope(k.Kind, k.Kind).OnItself()
		s.Action = written
		a.aim = b.aim(s, &written.Aim, nil, nil)
		a.tests = b.Tables.Flags(b.tests(k, s, s.Guards(model.ToActor, written.Guards), false)...)
		flags, constant := a.tests.Constant()
		a.free = constant && flags&usable == usable
	}
	return a
}

// link finds the states that an action keeps. In rounds it needs no timer of its own if it is ready by its next chance anyway.
func (a *action) link(b *builder) {
	k := a.owner
	a.heard = b.heardWith(actionEvents, a.tags)
	if uses := k.State(compile.Uses + a.ID); uses != nil {
		a.used = uses.Slot
	}
	idle := !b.Realtime && a.Cause == program.Chosen && a.cooldown.varies == nil &&
		(a.cooldown.fixed <= 1 && !b.plan.budgeted || a.cooldown.fixed == 0 && !a.RefuseZero) && a.Timer == program.Cooldown+a.ID && k.State(a.Timer) == nil
	if a.Timer != "" && !idle {
		a.ready = k.Timer(a.Timer).Slot
	}
}
