package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/plane"
)

// A move step takes its recipient straight away from the other party, or towards it and no further.
type move struct {
	onward
	to       recipient
	distance compile.Quantity
}

func (s stepper) Move(w *program.Move) step {
	return s.effect(&move{to: recipientOf(w.To), distance: s.Whole(w.Distance)})
}

func (m *move) run(f *Fight) step {
	b, other := f.recipient(m.to), f.recipient(!m.to)
	if !b.Stands() || b.Sheet.Structure {
		return m.next
	}
	distance := int64(f.roll(&m.distance, &f.amounts))
	if f.Watcher != nil {
		f.tellDice("move")
	}
	away := b.Place().Minus(other.Place())
	length := max(away.Length()+distance, 0)
	if away == (plane.Vector{}) {
		away = away.Minus(forward(b))
	}
	if f.moveTo(b, other.Place().Along(away, length)) {
		f.Stir()
	}
	return m.next
}
