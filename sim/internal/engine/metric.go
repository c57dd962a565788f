package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// counters are those that every kind has.
type counters struct {
	healthLeft, poolLeft, survival, timeAlive compile.Counter
	damage, damageTaken, overkill, dps        compile.Counter
	turns, held, idle                         compile.Counter
	starved                                   [len(starvations)]starvation // by the bits of Wants
}

func (b *builder) declare(k *kind) {
	k.healthLeft = k.Declare("health_left", "", compile.Metric{})
	if k.pool = k.State(b.Rules.Attributes.Roles.Pool); k.pool != nil {
		left := compile.Metric{}
		if k.pool.Fraction {
			left.Scale = compile.Thousandths
		}
		k.poolLeft = k.Declare("pool_left", "", left)
	}
	k.survival = k.Declare("survival", "", compile.Metric{Share: true})
	k.timeAlive = b.Stopwatch(k.Kind, "time_alive", "")
	k.damage, k.damageTaken, k.overkill = k.Counter("damage", ""), k.Counter("damage_taken", ""), k.Counter("overkill", "")
	if b.Realtime {
		k.dps = k.Declare("dps", "", compile.Metric{Scale: compile.Thousandths, Paced: true})
		return
	}
	k.turns, k.idle = k.Counter("turns", ""), k.Counter("idle", "")
	if slices.ContainsFunc(k.Conditions, func(c *compile.Condition) bool { return c.PreventsActions }) {
		k.held = k.Counter("held", "")
	}
}

// A starvation counts the turns, or the time, for which a body lacks something.
type starvation struct {
	counter compile.Counter
	running slot // in real time
}

const lacksUnknown = ^Wants(0)

var starvations = [...]string{LacksItems >> 1: "starved_items", LacksCost >> 1: "starved"}

func (b *builder) watchStarvation(k *kind, lack Wants) {
	switch s, family := &k.starved[lack>>1], starvations[lack>>1]; {
	case s.counter != 0:
	case b.Realtime:
		*s = starvation{b.Stopwatch(k.Kind, family, ""), k.Variable(0)}
	default:
		s.counter = k.Counter(family, "")
	}
}

// starve counts a turn in which b wanted what it could not pay for, once.
func (f *Fight) starve(b *Body, wants Wants) {
	wants &= lacking &^ Wants(f.progress)
	f.progress |= progress(wants)
	b.count(b.starved[0].counter, int64(wants&1))
	b.count(b.starved[1].counter, int64(wants>>1))
}

// starveFrom starts or stops the time for which b wants what it cannot pay for.
func (f *Fight) starveFrom(b *Body, wants Wants) {
	b.lacks = wants & lacking
	for i, s := range b.starved {
		if running := int32(wants >> i & 1); s.counter != 0 {
			*b.Sample(s.counter) += int64(*b.At(s.running)-running) * int64(f.now)
			*b.At(s.running) = running
		}
	}
}

// credit adds time to every running stopwatch.
func (f *Fight) credit(time moment) {
	for _, b := range f.Bodies {
		*b.Sample(b.timeAlive) += int64(min(b.Health(), 1)) * int64(time)
		for i := *b.At(compile.Applied); i > 0; i-- {
			*b.Sample(b.condition(i).Uptime) += int64(time)
		}
		for i := 0; f.realtime && i < len(b.starved); i++ {
			if s := b.starved[i]; s.running != 0 {
				*b.Sample(s.counter) += int64(*b.At(s.running)) * int64(time)
			}
		}
	}
}

// Outcome returns [compile.WinA], [compile.WinB], [compile.Draw] or [compile.Timeout].
func (f *Fight) Outcome() int {
	a, b := *f.global(compile.StandingA) > 0, *f.global(compile.StandingA + 1) > 0
	switch {
	case a && b:
		return compile.Timeout
	case a:
		return compile.WinA
	case b:
		return compile.WinB
	}
	return compile.Draw
}

// FinishAt measures the state in which the fight ended, at a moment. It leaves out Duration and the Paced metrics.
func (f *Fight) FinishAt(end compile.Moment) {
	f.now = end
	outcome := f.Outcome()
	f.Tally[outcome], f.Tally[compile.FirstMoverWins] = 1, int64(bit(outcome == f.order[0].Side))
	f.credit(end)
	f.MeasureBodies()
}

// Finish takes the last samples of a fight that is no longer [Fight.On].
func (f *Fight) Finish() {
	f.FinishAt(min(f.now, f.Horizon))
	f.Tally[compile.Duration] = f.DurationAt(f.now)
	f.Tally[compile.Comeback] = int64(bit(f.Tally[compile.Comeback] == int64(1+f.Outcome())))
	for _, b := range f.Bodies {
		if f.realtime {
			*b.Sample(b.dps) = ratio(*b.Sample(b.damage)*1000, int64(f.damageTime(b)))
		}
		if b.kind.tool != nil {
			f.measureTool(b)
		}
	}
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventEnd, Outcome: compile.OutcomeNames[f.Outcome()]})
	}
}

// MeasureBodies takes the samples of what each body has left.
func (f *Fight) MeasureBodies() {
	for _, b := range f.Bodies {
		k := b.kind
		*b.Sample(k.healthLeft), *b.Sample(k.survival) = int64(b.Health()), int64(min(b.Health(), 1))
		switch {
		case k.pool == nil:
		case k.pool.Fraction:
			*b.Sample(k.poolLeft) = int64(math.Round(max(f.Read(b, k.pool), 0) * compile.Thousandths))
		default:
			*b.Sample(k.poolLeft) = int64(max(*b.At(k.pool.Slot), 0))
		}
	}
}

// DurationAt returns the Duration sample of a fight that ends at t.
func (f *Fight) DurationAt(t compile.Moment) int64 {
	if f.realtime {
		return int64(t)
	}
	return int64(min(t, f.Horizon-1)/f.Period + 1)
}

// damageTime returns the time that b's damage took: the fight's, and the wait until b
// could strike again. Without that wait, n blows would count over n−1 cooldowns.
func (f *Fight) damageTime(b *Body) moment {
	again := moment(never)
	for _, e := range b.kind.entries {
		if a := e.action; a != nil && a.deals && *b.Sample(a.uses) > 0 {
			ready := *b.At(compile.Busy)
			if a.ready != 0 {
				ready = max(ready, *b.At(a.ready))
			}
			again = min(again, ready)
		}
	}
	if again == never {
		again = 0
	}
	if again = max(f.now, again); again == 0 {
		return f.Unit
	}
	return again
}

// ratio returns a/b in thousandths, to the nearest, or 0 if b is 0.
func ratio(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	return (a*compile.Thousandths + b/2) / b
}
