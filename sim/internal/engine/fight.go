package engine

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// maxWork ends a fight that would keep a worker busy for minutes.
const maxWork = 20_000_000

// A Fight plays the arenas of a plan, one at a time. It is built once and reset for each trial.
//
// Between two verbs, its state is its slots, its clock and its dice, and all that it has
// counted is its tally. The rest is worked out from those, or is scratch space.
type Fight struct {
	expr.Memory
	clock
	Tally []int64 // a sample of each metric

	Plan   *Plan
	*Arena        // the present one
	Bodies Roster // side a, then side b
	Sides  [2]Roster

	// Chance, if set, takes over the dice. Watcher and Gauge, which need one, are told what happens.
	Chance  Chance
	Watcher Watcher
	Gauge   Gauge

	policies []Policy // by kind

	traits
	registers    []int32 // among the slots
	over         bool
	work         int
	order        []*Body // fight order
	overhearers  []*Body // those in it who may hear the events of others
	regenerators []*Body // and those who regenerate
	alarms               // the earliest of all bodies
	due          moment  // no instant before it has anything to open with; 0 while turns are heard
	layout       int     // rises whenever somebody moves, goes down or stands up

	call
	scratch
}

// scratch keeps play from allocating. Most are stacks, as one action can interrupt another.
type scratch struct {
	targets   []*Body
	waiting   []waiting
	queued    []queued
	urgent    []queued // triggers that interrupt
	snapshots []int32  // of the registers, for queued events
	saved     []int32  // of the registers, for interrupted actions
	held      []int32  // of the roll, for each of waiting
	values    []int32
	limits    []float64
	growing   []trickle
	keys      []int64
	walking   []*Body
	pending   pending
	landing   *waiting
	judging   judging
	beside    dice.Stream
	front     *Body // the foremost foe of whoever decides,
	frontBy   int32 // and the weight that it was found by
	depth     int   // of the trigger or the used action that is running
	using     int   // how much of that is used actions
}

// MakeRoom grows the scratch space well past what has been needed so far, so that it is unlikely to move again.
func (f *Fight) MakeRoom() {
	f.targets, f.waiting, f.queued, f.urgent = roomier(f.targets), roomier(f.waiting), roomier(f.queued), roomier(f.urgent)
	f.snapshots, f.saved, f.held, f.values = roomier(f.snapshots), roomier(f.saved), roomier(f.held), roomier(f.values)
	f.limits, f.growing, f.walking = roomier(f.limits), roomier(f.growing), roomier(f.walking)
}

func roomier[T any](s []T) []T { return slices.Grow(s, 4*cap(s)+32) }

// NewFight returns a fight in the plan's first arena, with a policy for each kind. It is not safe for concurrent use.
func (p *Plan) NewFight(policies []Policy) *Fight {
	slots, samples, n := 0, 0, 0
	for _, a := range p.Arenas {
		if a != nil {
			slots, samples, n = max(slots, len(a.Initial)), max(samples, a.Samples), max(n, len(a.seats))
		}
	}
	f := &Fight{Memory: p.Tables.NewMemory(slots), Plan: p, policies: policies, traits: p.traits, Tally: make([]int64, samples), order: make([]*Body, n)}
	f.registers = f.Slots[compile.FirstRegister:p.Globals]
	f.targets, f.keys = make([]*Body, 0, n), make([]int64, n)
	bodies := make([]Body, n)
	for i := range bodies {
		f.Bodies = append(f.Bodies, &bodies[i])
	}
	f.Reset(p.Arenas[0])
	return f
}

// Reset puts the fight before the start of an arena.
func (f *Fight) Reset(a *Arena) {
	if a != f.Arena {
		f.Arena, f.Slots, f.Tally = a, f.Slots[:len(a.Initial)], f.Tally[:a.Samples]
		f.takeSeats()
	}
	f.ClearFault()
	f.restart()
}

func (f *Fight) restart() {
	copy(f.Slots, f.Initial)
	clear(f.Tally)
	f.clock, f.over, f.work = clock{}, false, 0
	f.settleDown()
}

// ClearFault recovers from one, if there is one.
func (f *Fight) ClearFault() {
	if f.Fault != nil {
		f.Recover()
	}
}

// Recover drops all that was under way when play was cut short, at any point.
func (f *Fight) Recover() {
	f.Memory.Recover()
	f.call, f.pending, f.depth, f.using = call{}, pending{}, 0, 0
	f.targets, f.waiting, f.queued, f.urgent, f.walking = f.targets[:0], f.waiting[:0], f.queued[:0], f.urgent[:0], f.walking[:0]
	f.snapshots, f.saved, f.values = f.snapshots[:0], f.saved[:0], f.values[:0]
	for _, b := range f.Bodies {
		b.walker = walker{}
	}
}

// settleDown forgets all that was worked out from the slots.
func (f *Fight) settleDown() {
	f.alarms, f.due, f.layout = alarms{never, never}, 0, f.layout+1
	for _, b := range f.Bodies {
		b.alarms, b.readiness, b.lacks, b.hears = alarms{never, never}, readiness{}, lacksUnknown, b.kind.hears
		if *b.At(compile.Applied) > 0 || b.kind.tool != nil {
			b.alarms, f.alarms = alarms{}, alarms{}
			b.listenAfresh()
		}
	}
}

// Begin deals a trial's dice, draws fight order and runs what precedes the first instant.
func (f *Fight) Begin(trial dice.Stream) {
	f.Deal(trial)
	for _, b := range f.Bodies {
		if b.Stands() {
			*f.global(compile.StandingA + slot(b.Side))++
		}
		if f.Watcher != nil && b.Summoner < 0 {
			f.tellEntry(b, nil)
		}
	}
	f.drawOrder()
	if f.opens {
		for _, b := range f.order {
			f.open(b, b)
		}
		for i := 0; f.budgeted && i < len(f.order); i++ {
			f.refillBudget(f.order[i])
		}
		for _, b := range f.order {
			if b.Summoner < 0 {
				f.raise(onStart, b, b, 0)
			}
		}
		f.finishChain()
	}
	f.judge()
}

// On reports whether there is more to play.
func (f *Fight) On() bool { return !f.over && f.now < f.Horizon && f.Fault == nil }

// Over reports whether a side has nobody standing.
func (f *Fight) Over() bool { return f.over }

// judge ends the fight if a side has nobody standing. A trigger may yet undo that.
func (f *Fight) judge() {
	f.over = *f.global(compile.StandingA) == 0 || *f.global(compile.StandingA + 1) == 0
}

// Work returns the actions and instants so far.
func (f *Fight) Work() int { return f.work }

func (f *Fight) spend(work int) {
	if f.work += work; f.work > maxWork {
		f.failTooLong()
	}
}

func (f *Fight) failTooLong() {
	cure := "lower fight.max_time, or lengthen cooldowns"
	if f.budgeted && f.action != nil {
		cure += "; if " + f.action.Name + " gives its own budget back, give it a cooldown or charges"
	}
	f.Fail(fmt.Errorf("a fight passed the limit of %d actions and instants; %s", maxWork, cure))
}

func (f *Fight) global(s slot) *int32 { return unchecked.Of(f.Slots).At(s) }

// note sets a register that only formulas and drivers read.
func (f *Fight) note(r slot, v int32) {
	if !prelude.Specialising || f.Plan.Reads(r) {
		*f.global(r) = v
	}
}

// MaxHealth returns b's.
func (f *Fight) MaxHealth(b *Body) int { return f.Of(b, &b.kind.maxHealth) }

// Of returns a number that was bound by [compile.Compiler.Alone].
func (f *Fight) Of(b *Body, n *expr.Number) int {
	f.Frames[expr.Own] = b.Frame
	return f.Get(n)
}

// Read returns a state of b's that is no timer.
func (f *Fight) Read(b *Body, s *compile.State) float64 { return f.Plan.Decode(s, *b.At(s.Slot)) }

// Write sets a state of b's, and draws no consequences. A value past the limit stops the run.
func (f *Fight) Write(b *Body, s *compile.State, v float64) {
	if v > expr.Limit {
		f.Fail(expr.PastLimit(b.Kind.Place(s.Name), v))
		v = expr.Limit
	}
	*b.At(s.Slot) = s.Encode(v)
}

// lotSides are those of the die that settles ties of initiative.
const lotSides = 1 << 30

// drawOrder seats everybody in fight order. A summon acts right after its summoner.
func (f *Fight) drawOrder() {
	order := f.Slots[f.Order:f.Order]
	if f.Listed {
		first := 0
		if f.Ambush == "b" {
			first = 1
		}
		for _, side := range [...]int{first, 1 - first} {
			for _, b := range f.Sides[side] {
				if b.Summoner < 0 {
					order = append(order, int32(b.Index))
				}
			}
		}
	} else {
		order = f.rollInitiative(order)
	}
	if f.looped {
		f.byPhase(order)
	}
	for i := 0; f.summons && i < len(order); i++ {
		summons := f.Bodies[order[i]].summons
		order = order[:len(order)+len(summons)]
		copy(order[i+1+len(summons):], order[i+1:])
		for j, summon := range summons {
			order[i+1+j] = int32(summon)
		}
	}
	f.readOrder()
}

func (f *Fight) readOrder() {
	f.overhearers, f.regenerators = f.overhearers[:0], f.regenerators[:0]
	for place, index := range f.Slots[f.Order:] {
		b := f.Bodies[index]
		if f.order[place] = b; f.overhears && b.kind.overhears != 0 {
			f.overhearers = append(f.overhearers, b)
		}
		if f.regenerates && b.kind.regens != nil {
			f.regenerators = append(f.regenerators, b)
		}
	}
}

func (f *Fight) rollInitiative(order []int32) []int32 {
	if f.Chance != nil {
		if drawn := f.Chance.Order(f); drawn != nil {
			return append(order, drawn...)
		}
	}
	for _, b := range f.Bodies {
		if b.Summoner >= 0 {
			continue
		}
		s := &b.choices
		natural := f.rollDie(s, 20)
		key := int64(natural+f.Initiative(b))<<31 + int64(f.Face(s, lotSides))
		i := len(order)
		for order = append(order, 0); i > 0 && f.keys[i-1] < key; i-- {
			f.keys[i], order[i] = f.keys[i-1], order[i-1]
		}
		f.keys[i], order[i] = key, int32(b.Index)
	}
	if f.Watcher != nil {
		f.tellInitiative(order)
	}
	return order
}

// Initiative returns what b adds to its d20. An ambusher's beats any roll.
func (f *Fight) Initiative(b *Body) int {
	if f.Ambush != "" && f.Ambush[0] == b.Name[0] {
		return f.Of(b, &b.kind.initiative) + 4*expr.Limit
	}
	return f.Of(b, &b.kind.initiative)
}
