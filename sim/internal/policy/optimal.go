package policy

import (
	"errors"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/engine"
)

// Options lists every move of a body's: each open entry at each of its targets, and last a pass.
type Options struct {
	moves   []engine.Move
	targets []*engine.Body
}

// Of returns the moves, which are valid until the next call.
func (o *Options) Of(f *engine.Fight, b *engine.Body) []engine.Move {
	o.moves = o.moves[:0]
	for _, e := range b.Entries() {
		taken := func(m engine.Move) bool { return m.Entry.Action == e.Action } // without overdraw, as the pool suffices
		if !e.Usable() || f.Open(b, e) == nil || slices.ContainsFunc(o.moves, taken) {
			continue
		}
		o.targets = f.Targets(b, e, o.targets[:0])
		for _, target := range o.targets {
			o.moves = append(o.moves, engine.Move{Entry: e, Target: target, Aimed: len(o.targets) > 1})
		}
	}
	o.moves = append(o.moves, engine.Move{})
	return o.moves
}

// Take makes one of them, and reports whether it was more than a pass.
func Take(f *engine.Fight, b *engine.Body, m engine.Move) bool {
	if m.Entry == nil {
		f.Pass(b, waiting(f, b, b.Entries()))
		return false
	}
	f.Apply(b, m, 0)
	return true
}

// Optimal looks each move up in the solution of its fight.
type Optimal struct {
	walker
	// Best returns the place of the best of the [Options] in the fight's present state.
	Best    func(*engine.Fight) (place int, known bool)
	options Options
}

// Decide implements [engine.Policy].
func (o *Optimal) Decide(f *engine.Fight, b *engine.Body) bool {
	moves := o.options.Of(f, b)
	best, known := o.Best(f)
	if !known {
		f.Fail(errors.New(`the fight left the states that were solved for play = "optimal"; use play = "searched"`))
		best = len(moves) - 1
	}
	return Take(f, b, moves[best])
}
