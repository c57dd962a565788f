package engine

import (
	"fmt"
	"math"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// maxSteps ends a fight that would keep a worker busy for minutes.
const maxSteps = 20_000_000

// A fight is the changing state of one arena. It is built once and reset for each trial.
type fight struct {
	expr.Memory
	arena // a copy, to save a step on the way to each field
	tally []int64
	clock
	due       moment // no deadline or regeneration comes earlier
	expiryDue moment // no condition expires earlier
	over      bool
	acting    *body // in rounds, whose turn is under way
	// These are the slots of arena.pulseTimers and arena.expiries.
	nextPulses, nextExpiries []moment

	express []expressBody  // by body
	lineUp  []*expressBody // in fight order

	luck
	log *recorder // nil unless the trial is being replayed

	// Scratch space, so that play does not allocate.
	targets      []*option
	hits         []hit
	usable       []*entry
	changed      []int32
	timed, ended []*borne
	ranked       []*trigger
	limits       []float64
	events       []event
	depth        int // of the trigger that is running
	keys         []int64
	unspent      []int64 // of each body's stride
	courses      []course
	view         view
}

// newFight returns a fight that log, or the caller, may watch and whose dice it may take over.
func newFight(a *arena, log *recorder) *fight {
	n := len(a.bodies)
	f := &fight{
		Memory:  a.tables.NewMemory(len(a.initial)),
		arena:   *a,
		tally:   make([]int64, len(a.metrics)+1),
		log:     log,
		targets: make([]*option, 0, n),
		hits:    make([]hit, n),
		keys:    make([]int64, n),
		unspent: make([]int64, n),
		courses: make([]course, n),
	}
	f.nextPulses, f.nextExpiries = f.Slots[a.pulseTimers.from:a.pulseTimers.to], f.Slots[a.expiries.from:a.expiries.to]
	f.seats = make([]seatDice, n)
	if log != nil {
		f.chance = log
	}
	f.seatBodies()
	return f
}

// newPlayedFight returns a fight that is only played, and by the express path unless log watches it.
func newPlayedFight(a *arena, log *recorder) *fight {
	f := newFight(a, log)
	if log == nil && !a.plain {
		f.bindExpress()
	}
	return f
}

func (f *fight) reset() {
	copy(f.Slots, f.initial)
	clear(f.tally)
	f.clock, f.due, f.expiryDue, f.over, f.Fault = clock{}, 0, 0, false, nil
}

// play runs a fight that has been reset, and returns its samples.
func (f *fight) play(stream dice.Stream) ([]int64, error) {
	f.deal(stream)
	f.begin()
	if f.run(maxSteps, f.horizon); !f.over {
		if f.now < f.horizon {
			f.Fail(fmt.Errorf("a fight passed the limit of %d actions and instants; lower fight.max_time or lengthen cooldowns", maxSteps))
		}
		f.now = f.horizon
	}
	f.finish()
	f.measurePace()
	return f.samples(), f.Fault
}

// begin draws fight order and runs what precedes the first instant.
func (f *fight) begin() {
	for _, b := range f.bodies {
		if f.stands(b) {
			f.Slots[f.standing[b.side]]++
		}
	}
	if f.log != nil {
		f.log.enter(f)
	}
	if !f.listed {
		f.drawOrder()
	}
	if f.opens {
		f.open()
	}
	f.judge()
}

func (f *fight) open() {
	for turn := range f.bodies {
		b := f.inOrder(int32(turn))
		for i := range b.opening {
			if f.stands(b) {
				f.apply(b, b, &b.opening[i], whole)
			}
		}
		f.keepUnderCeilings(b, b)
	}
	for turn := range f.bodies {
		b := f.inOrder(int32(turn))
		f.raise(b.triggers.start, b, 0)
	}
	f.runTriggers()
}

// judge ends the fight if a side has nobody standing. A trigger may yet undo that.
func (f *fight) judge() {
	f.over = f.Slots[f.standing[0]] == 0 || f.Slots[f.standing[1]] == 0
}

// limited returns v as the next value of b's attribute or item, and stops the run if that is past the limit.
func (f *fight) limited(b *body, name string, v float64) float64 {
	if v > expr.Limit {
		f.Fail(expr.PastLimit(placeOf(b, name), v))
		return expr.Limit
	}
	return v
}

func (f *fight) stands(b *body) bool { return f.Slots[b.health] > 0 }

func (f *fight) inOrder(turn int32) *body { return f.bodies[f.Slots[f.order+slot(turn)]] }

func (f *fight) read(s stored) float64 { return f.decode(s, f.Slots[s.slot]) }

func (f *fight) write(s stored, v float64) { f.Slots[s.slot] = s.encode(v) }

func (a *arena) decode(s stored, v int32) float64 {
	if s.fraction {
		return a.calc.Widen(math.Float32frombits(uint32(v)))
	}
	return float64(v)
}

func (s stored) encode(v float64) int32 {
	if s.fraction {
		return int32(math.Float32bits(float32(v)))
	}
	return int32(v)
}
