package engine

import (
	"cmp"
	"math"
)

// A Metric is one figure that each trial yields a sample of.
type Metric struct {
	Name  string
	Share bool  // each sample is 0 or 1
	Scale int64 // the figure is the sample divided by this
	// Paced is set if it depends on when things happened, which the exact solver forgets.
	Paced bool

	adds  bool // its samples in the rooms of a crawl add up to the crawl's
	timed bool // it is read off a stopwatch
	side  int  // of the body that it is about
}

// Every plan's first metrics.
const (
	WinA = iota
	WinB
	Draw
	Timeout
	Duration
	firstMoverWins
)

// thousandths is the scale of metrics that are not whole.
const thousandths = 1000

// A counter is an index in a fight's tally: 1 more than that of its metric. The
// zero counter takes whatever nobody measures.
type counter int32

func (f *fight) samples() []int64 { return f.tally[1:] }

// A stopwatch measures how long a slot is above 0. Starting it subtracts the time
// from its counter and stopping it adds the time, so running costs nothing.
type stopwatch struct {
	running slot
	counter counter
}

// A total is a counter that sums others.
type total struct {
	counter counter
	parts   []counter
}

// measures is what an arena counts.
type measures struct {
	metrics     []Metric
	stopwatches []stopwatch
	totals      []total
}

type bodyCounters struct {
	healthLeft, poolLeft, survival, timeAlive        counter
	damage, damageTaken, overkill, backlash, dps, xp counter
	turns, held, idle                                counter
	starved, starvedItems                            stopwatch // in rounds, only their counters are used
}

type moveCounters struct {
	uses, damage, healing counter
	casts                 [4]counter // by d20.CastOutcome
	resists               [3]counter // by d20.ResistOutcome
}

func (f *fight) setStopwatch(s stopwatch, running bool) {
	switch was := f.Slots[s.running] > 0; {
	case running && !was:
		f.Slots[s.running] = 1
		f.tally[s.counter] -= int64(f.now)
	case was && !running:
		f.Slots[s.running] = 0
		f.tally[s.counter] += int64(f.now)
	}
}

// credit adds time to every running stopwatch, and brings the totals up to date.
func (f *fight) credit(time moment) {
	for _, s := range f.stopwatches {
		f.tally[s.counter] += int64(min(f.Slots[s.running], 1)) * int64(time)
	}
	for _, t := range f.totals {
		for _, c := range t.parts {
			f.tally[t.counter] += f.tally[c]
		}
	}
}

// outcome returns WinA, WinB, Draw or Timeout.
func (f *fight) outcome() int {
	a, b := f.Slots[f.standing[0]] > 0, f.Slots[f.standing[1]] > 0
	switch {
	case a && b:
		return Timeout
	case a:
		return WinA
	case b:
		return WinB
	}
	return Draw
}

// finish measures the state in which the fight ended.
func (f *fight) finish() {
	outcome := f.outcome()
	f.samples()[outcome] = 1
	if outcome == f.inOrder(0).side {
		f.samples()[firstMoverWins] = 1
	}
	f.credit(f.now)
	f.measureBodies()
	if f.log != nil {
		f.log.end(f, f.metrics[outcome].Name)
	}
}

func (f *fight) measureBodies() {
	for _, b := range f.bodies {
		f.tally[b.counters.healthLeft] = int64(f.Slots[b.health])
		f.tally[b.counters.survival] = int64(min(f.Slots[b.health], 1))
		if b.pool.fraction {
			f.tally[b.counters.poolLeft] = int64(math.Round(max(f.read(b.pool), 0) * thousandths))
		} else {
			f.tally[b.counters.poolLeft] = int64(max(f.Slots[b.pool.slot], 0))
		}
	}
}

// durationAt returns the Duration sample of a fight that ends at t.
func (a *arena) durationAt(t moment) int64 {
	if a.realtime {
		return int64(t)
	}
	return int64(min(t, a.horizon-1)/a.period + 1)
}

// measurePace takes the samples of Duration and the Paced metrics.
func (f *fight) measurePace() {
	f.samples()[Duration] = f.durationAt(f.now)
	if !f.realtime {
		return
	}
	for _, b := range f.bodies {
		f.tally[b.counters.dps] = ratio(f.tally[b.counters.damage]*1000, int64(f.damageTime(b)))
		if b.tool != nil {
			f.measureTool(b.tool)
		}
	}
}

// damageTime returns the time that b's damage took: the fight's, and the wait until b
// could strike again. Without that wait, n blows would count over n−1 cooldowns.
func (f *fight) damageTime(b *body) moment {
	again := never
	for i := range b.entries {
		if m := b.entries[i].move; m.counters.damage != 0 && f.tally[m.counters.uses] > 0 {
			again = min(again, max(f.Slots[m.ready], f.Slots[b.busy]))
		}
	}
	if again == never {
		again = 0
	}
	return cmp.Or(max(f.now, again), f.unit())
}

// ratio returns a/b in thousandths, to the nearest, or 0 if b is 0.
func ratio(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	return (a*thousandths + b/2) / b
}

// shownTime returns the round number or the seconds gone.
func (f *fight) shownTime() float64 {
	if f.realtime {
		return f.units(f.now)
	}
	return float64(f.durationAt(f.now))
}
