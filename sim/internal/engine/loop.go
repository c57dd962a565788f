package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// In a game loop a blow is counted as it is struck, and owed until the instant ends. So two
// can bring each other down. A pulse lands at once, and so does a command on one with autodamage.

// A debt holds the slots of what a body is owed. It has none outside a game loop.
type debt struct {
	health, creditor slot
	struck           slot // a timer, if it takes one blow a tick: it runs a tick past the end of that one, for a pulse to see
}

func (b *builder) loop(k *kind) {
	if !b.plan.looped {
		return
	}
	if k.owed = (debt{health: k.Variable(0), creditor: k.Variable(0)}); k.Program.OneBlowATick {
		k.owed.struck = k.Timer("struck").Slot
	}
}

// gate returns what gets through to b of a blow, if b takes one a tick. A pulse always lands, and
// again if no blow came in the tick that ends with it.
func (f *Fight) gate(b *Body, value int32) int32 {
	if b.kind.owed.struck == 0 {
		return value
	}
	at, struck, blows := f.now, b.At(b.kind.owed.struck), int32(0)
	if f.action.Cause == program.Pulsed {
		at, blows = max(at-1, 0), 1
	}
	if *struck <= at+f.Period {
		b.setTimer(b.kind.owed.struck, (at/f.Period+2)*f.Period)
		blows++
	}
	return value * blows
}

// isOwed reports whether the blow under way is owed, and does not land at once.
func (f *Fight) isOwed(source, b *Body) bool {
	return f.action.Cause != program.Pulsed && (b.Kind.Program.OneBlowATick || source.Kind.Program.Phase != program.Commands)
}

// Spare returns the health that b will have once it has had what it is owed.
func (f *Fight) Spare(b *Body) int32 {
	if !f.looped {
		return b.Health()
	}
	return max(b.Health()-*b.At(b.kind.owed.health), 0)
}

// strikeInLoop returns what gets through to b of a blow, how much of that it has to lose, and whether that is owed.
func (f *Fight) strikeInLoop(source, b *Body, value int32) (through, taken int32, owed bool) {
	through = f.gate(b, value)
	if taken, owed = min(through, f.Spare(b)), f.isOwed(source, b); owed && taken > 0 {
		*b.At(b.kind.owed.health) += taken
		*b.At(b.kind.owed.creditor) = int32(source.Index)
	}
	return through, taken, owed
}

// settleDebts lands all that is owed, and then the blows of the triggers that answer it.
func (f *Fight) settleDebts() {
	for more := true; more && f.Fault == nil; f.finishChain() {
		for _, b := range f.order {
			if owed := b.At(b.kind.owed.health); *owed > 0 {
				creditor, before := b.At(b.kind.owed.creditor), b.Health()
				source := f.Bodies[*creditor]
				*b.At(compile.Health), *owed, *creditor = f.Spare(b), 0, 0
				f.healthChanged(source, b, before)
				f.Stir() // all may have decided already
			}
		}
		if more = len(f.queued) > 0; more {
			f.spend(1)
		}
	}
}

// inPhase does what comes before b's phase, and reports whether b may act in this instant.
func (f *Fight) inPhase(b *Body) bool {
	switch phase := b.Kind.Program.Phase; {
	case phase != program.Commands && f.now%f.Period != 0:
		f.Stir()
		return false
	case phase == program.AfterBlows:
		f.settleDebts()
	}
	return !f.over
}

// byPhase puts fight order into the phases of a game loop.
func (f *Fight) byPhase(order []int32) {
	for next := 1; next < len(order); next++ {
		for i := next; i > 0 && f.Bodies[order[i]].Kind.Program.Phase < f.Bodies[order[i-1]].Kind.Program.Phase; i-- {
			order[i], order[i-1] = order[i-1], order[i]
		}
	}
}
