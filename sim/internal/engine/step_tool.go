package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// A swing is the timing of one blow of a tool.
type swing struct {
	*program.Swing
	windup, recovery moment
}

// A windUp step starts a blow that has been paid for.
type windUp struct {
	next step
	blow int
}

func (s stepper) Swing(w *program.Swing) step {
	s.action.deals = true
	return &windUp{s.next, w.Blow}
}

func (w *windUp) run(f *Fight) step {
	b, target := f.actor, f.target
	t := b.kind.tool
	s := &t.swings[w.blow]
	b.count(t.staminaSpent, s.Stamina)
	*b.At(t.combo), *b.At(t.blow), *b.At(t.target) = int32((w.blow+1)%len(t.swings)), int32(w.blow), int32(target.Index)
	b.setTimer(compile.Busy, max(*b.At(compile.Busy), f.now+s.windup+s.recovery))
	if f.turnTo(b, target); s.windup == 0 {
		outer := f.call
		f.strike(b)
		f.call = outer
		return w.next
	}
	b.setTimer(compile.Rooted, f.now+s.windup)
	f.schedule(b, t.strike, f.now+s.windup)
	f.tellOfTool(result.EventWindup, b, target, s.windup)
	return w.next
}

// A lift step keeps its target in the air, where it neither acts nor moves.
type lift struct {
	onward
	lasts moment
}

func (s stepper) Lift(w *program.Lift) step {
	s.Target().Waits(compile.Busy)
	s.Target().Waits(compile.Rooted)
	return s.effect(&lift{lasts: s.plan.ticks(w.Ticks)})
}

func (l *lift) run(f *Fight) step {
	if b, landing := f.target, f.now+l.lasts; b.Stands() {
		b.setTimer(compile.Busy, max(*b.At(compile.Busy), landing))
		b.setTimer(compile.Rooted, landing)
		if f.tellOfTool(result.EventLift, f.actor, b, l.lasts); b.kind.tool != nil {
			f.breakWindup(b)
		}
	}
	return l.next
}
