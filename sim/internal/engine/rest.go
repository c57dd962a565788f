package engine

import (
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// Rest has a party that is alone in its arena take the steps of a rest, as listed.
func (f *Fight) Rest(id string, stream dice.Stream) {
	f.Deal(stream)
	f.Slots[compile.StandingA], f.over = 0, false
	for i, b := range f.Bodies {
		f.Slots[f.Order+slot(i)] = int32(i)
		f.Slots[compile.StandingA] += bit(b.Stands())
	}
	f.readOrder()
	for _, b := range f.Bodies {
		if b.hearsAny(1 << onRest) {
			f.queue(&happening{event: onRest, subject: b, other: b, rest: id})
			f.finishChain()
		}
	}
}
