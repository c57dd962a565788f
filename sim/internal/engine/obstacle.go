package engine

import (
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// An Obstacle is the first test that an entry fails on a target.
type Obstacle struct {
	Test   Test
	Reason string   // of the guard that fails
	Lacks  []string // what cannot be paid
}

// A Test is one link in the chain that makes a move legal.
type Test uint8

// The tests, in order.
const (
	CannotAim Test = iota
	OwnGuard
	TargetGuard
	TargetDown
	OutOfReach
	Unpaid
	Cooling
	NoObstacle
)

// Aims reports whether an entry can ever have a target.
func (e *Entry) Aims(b, target *Body) bool {
	return e.action != nil && sidesOf(b, target)&e.aim.Among != 0 && e.aim.on[target.Kind.Index].possible
}

// ObstacleTo says why b cannot use an entry on a target now.
func (f *Fight) ObstacleTo(b *Body, e *Entry, target *Body) Obstacle {
	if !e.Aims(b, target) {
		return Obstacle{Test: CannotAim}
	}
	f.Frames[expr.Actor], f.Frames[expr.Target] = b.Frame, target.Frame
	for i, guards := range [][]compile.Part{e.guards, e.aim.on[target.Kind.Index].guards} {
		for _, g := range guards {
			if !f.Plan.Calc.Holds(f.Eval(g.Value)) {
				return Obstacle{Test: OwnGuard + Test(i), Reason: g.Name}
			}
		}
	}
	if !e.aim.eligible(b, target) {
		return Obstacle{Test: TargetDown}
	}
	if !f.admits(b, &e.aim, target, inReach) {
		return Obstacle{Test: OutOfReach}
	}
	var lacks []string
	tests := e.tests
	for i := len(e.Action.Costs) - 1; i >= 0; i-- { // whose tests come last
		state := b.Kind.State(e.Action.Costs[i].State)
		if e.Overdraw && state == b.kind.pool {
			continue
		}
		if f.Eval(tests[len(tests)-1].Expr) == 0 {
			lacks = append([]string{state.Name}, lacks...)
		}
		tests = tests[:len(tests)-1]
	}
	switch {
	case lacks != nil:
		return Obstacle{Test: Unpaid, Lacks: lacks}
	case f.Cools(b, e):
		return Obstacle{Test: Cooling}
	}
	return Obstacle{Test: NoObstacle}
}

// Cooldown returns the rounds or milliseconds for which an entry waits after a use, unless that varies.
func (e *Entry) Cooldown() int32 { return e.action.cooldown.fixed }
