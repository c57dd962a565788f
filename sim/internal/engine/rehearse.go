package engine

import (
	"slices"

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
	To                *Body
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

func (f *Fight) rehearse(b *Body, a *action, target *Body) bool {
	if !a.canHave(target) {
		return false
	}
	f.start(b, a)
	f.parties, f.targets = [3]*Body{subject: target, other: target, source: b}, append(f.targets, target)
	f.nextDice(&b.actions)
	done := f.perform()
	b.forget() // its cooldown may have been running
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

// Suppose gives b a stack of a condition that can reach it, unless it has one. That comes from
// the first who could have applied it, lasts for good and raises no event.
func (f *Fight) Suppose(b *Body, id string) {
	c := b.kind.condition(id)
	if *b.At(c.Stacks) > 0 {
		return
	}
	*b.At(c.Stacks) = 1
	b.enrol(c)
	if c.Source != 0 {
		*b.At(c.Source) = int32(slices.IndexFunc(f.Bodies, func(source *Body) bool { return source.Kind == c.Sources[0] }))
	}
	if c.NextPulse != 0 {
		*b.At(c.NextPulse) = f.after(c.Interval)
	}
	if c.PreventsActions {
		*b.At(compile.Held)++
	}
	f.ClearFault()
	f.settleDown()
}
