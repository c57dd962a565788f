package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A summon step stands up seats that lie dormant, afresh and where the summoner stands.
type summon struct {
	next step
	*program.Summon
	count compile.Quantity
	steps []step // by the kind that is summoned
}

func (s stepper) Summon(w *program.Summon) step {
	m := &summon{next: s.next, Summon: w, count: s.Whole(w.Count), steps: make([]step, len(s.Kinds))}
	s.aside = true
	for _, k := range s.Actor().Summoned(w.Creature) {
		s.Scope = s.On(k)
		m.steps[k.Index] = s.alone(w.Steps)
	}
	return m
}

func (m *summon) run(f *Fight) step {
	b, outer, n := f.actor, f.target, f.roll(&m.count, &f.amounts)
	if f.Watcher != nil {
		f.tellRoll(m.Creature, n)
	}
	standing := 0
	for _, i := range b.summons {
		s := f.Bodies[i]
		standing += int(bit(s.Sheet.Name == m.Creature && s.Stands()))
	}
	if m.Capped {
		n = min(n, m.Seats-standing)
	}
	nth, called := *f.global(compile.Nth), int32(0)
	for _, i := range b.summons {
		if s := f.Bodies[i]; n > 0 && s.Sheet.Name == m.Creature && !s.Stands() {
			n, called = n-1, called+1
			f.bring(b, s)
			f.note(compile.Nth, called)
			f.aimAt(s)
			f.run(m.steps[s.Kind.Index])
		}
	}
	f.note(compile.Nth, nth)
	if f.aimAt(outer); n > 0 {
		f.Fail(fmt.Errorf("%s: %s passed the limit of its seats for %s; say how many may stand at once, as in most = 3",
			f.action.Name, b.Sheet.Name, m.Creature))
	}
	return m.next
}

// bring stands s up, as it was before it ever fought.
func (f *Fight) bring(summoner, s *Body) {
	if f.realtime {
		f.wait(s, 0) // stops its stopwatches
	}
	frame := f.Slots[s.Frame:][:len(s.Kind.Initial)]
	copy(frame, s.Kind.Initial)
	frame[compile.Index], frame[compile.X], frame[compile.Y] = int32(s.Index), *summoner.At(compile.X), *summoner.At(compile.Y)
	s.forget()
	f.countSummons(s)
	if f.standUp(s); f.Watcher != nil {
		f.tellEntry(s, summoner)
	}
	call, frames := f.call, f.Frames
	f.open(summoner, s)
	if f.budgeted {
		f.refillBudget(s)
	}
	f.call, f.Frames = call, frames
	f.raise(onStart, s, s, 0)
	f.raise(onSummoned, s, summoner, 0)
}

// countSummons brings up to date what formulas read as b's summons.
func (f *Fight) countSummons(b *Body) {
	for _, i := range b.summons {
		if s := f.Bodies[i]; s.tally != 0 {
			*b.At(s.tally) = 0
		}
	}
	for _, i := range b.summons {
		if s := f.Bodies[i]; s.tally != 0 {
			*b.At(s.tally) += bit(s.Stands())
		}
	}
}
