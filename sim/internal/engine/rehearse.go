package engine

import (
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A Gauge measures an action as it is rehearsed.
type Gauge interface {
	// Checked learns the outcome of a check, and returns the one to go on with.
	Checked(check *program.Check, roll *compile.Roll, outcome int) int
	Weighed(Weight)
}

// A Weight is damage or healing, before its recipient's health caps it.
type Weight struct {
	*compile.Portion
	From, To          *Body
	Healing, Backlash bool
	Rolled, Amount    int
}

// Rehearse runs an entry's action on one target, whether or not that is legal, and drops the
// triggers that would follow. For a tool that is the blow. It returns what the action
// means to take from the pool.
func (f *Fight) Rehearse(b *Body, e *Entry, target *Body) (cost float64) {
	a := e.action
	if e.Wielded {
		a = b.kind.tool.blows[0]
	}
	if !f.rehearse(b, a, target) {
		return 0
	}
	for _, p := range e.action.payments {
		if p.pool {
			cost = f.Plan.Calc.Shown(f.Eval(p.amount))
		}
	}
	return cost
}

// RehearseTrigger is Rehearse for one of b's triggers, whatever its chance and its when.
func (f *Fight) RehearseTrigger(b *Body, id string, target *Body) {
	for _, t := range b.Kind.Triggers {
		if t.Name == id && t.Aim.Among&sidesOf(b, target) != 0 {
			f.rehearse(b, b.kind.actions[&t.Action], target)
			return
		}
	}
}

// RehearsePulse is Rehearse for the pulse of a condition that source applies.
func (f *Fight) RehearsePulse(source *Body, id string, bearer *Body) {
	if c := bearer.kind.condition(id); c != nil && c.pulses != nil && c.pulses[source.Kind.Index] != nil {
		f.rehearse(source, c.pulses[source.Kind.Index], bearer)
	}
}

func (f *Fight) rehearse(b *Body, a *action, target *Body) bool {
	if a.on[target.Kind.Index] == nil {
		return false
	}
	f.start(b, a)
	f.parties, f.targets = [3]*Body{subject: target, other: target, source: b}, append(f.targets, target)
	f.nextDice(&f.seats[b.Index].actions)
	done := f.perform()
	f.targets, f.queued, f.snapshots = f.targets[:0], f.queued[:0], f.snapshots[:0]
	return done
}

// Terms returns the dice of a quantity as they are now.
func (f *Fight) Terms(q *compile.Quantity) (terms []dice.Term) {
	for i := range q.Dice {
		terms = append(terms, f.sized(&q.Dice[i]))
	}
	return terms
}

// SetStacks makes b bear so many stacks of a condition, as far as formulas, modifiers and triggers
// can tell, and returns how many it had. It reports false if nothing can give b that condition.
func (f *Fight) SetStacks(b *Body, id string, stacks int) (before int, ok bool) {
	c := b.kind.condition(id)
	if c == nil {
		return 0, false
	}
	at := f.At(b, c.Stacks)
	before, *at = int(*at), min(int32(stacks), c.Most)
	if stacks == 0 {
		f.forget(b, c)
	} else if before == 0 {
		f.makeYoungest(b, c)
	}
	return before, true
}
