package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/strategy"
)

type (
	slot   = expr.Slot
	number = expr.Number
)

// The first slots of every state hold no part of the fight.
const (
	zeroSlot   slot = iota // always 0: stands in for a timer or flag that a body lacks
	valueSlot              // an amount on its way through the damage stages
	amountSlot             // the amount of the event that a trigger is answering
	reservedSlots
)

type slotRange struct{ from, to slot }

// A moment is a time in a fight: milliseconds in real time, and in rounds the
// number of turns gone, so that a round is as long as the list of combatants.
type moment = int32

const never moment = math.MaxInt32

// An arena is one compiled fight.
type arena struct {
	rules  *model.Rules
	bodies []*body // side a, then side b
	calc   expr.Calc
	tables expr.Tables

	initial  []int32 // the state before the first instant
	carried  [2]slot // the range of the party's slots that outlast a room of a crawl
	standing [2]slot // how many of each side
	order    slot    // the first of len(bodies) slots that hold fight order
	time     slot    // what formulas read as time; zeroSlot if none does
	varying  []slot  // all that play may change

	realtime bool
	plain    bool   // visit every tick, and look at timers even when none is due
	listed   bool   // fight order is not rolled
	mobile   bool   // somebody may move
	period   moment // one tick or one round
	horizon  moment // the first moment that is not played

	crit     critRule
	margin   int // by which a resist may fail and be partial
	halfBias int // 1 if halves round up

	cooldowns   []slot // moments from which something is ready
	deadlines   []slot // moments at which something happens; never when idle
	conditions  []*borne
	expiries    slotRange // of conditions, one for one
	pulsing     []*borne
	pulseTimers slotRange // of pulsing, one for one
	toolTimers  []slot    // all other deadlines
	regens      []*regen
	wielders    bool // somebody holds a tool
	opens       bool // somebody has a starting condition or a start trigger

	measures
}

// A body is one combatant in its seat.
type body struct {
	index, side int
	seat        string
	sheet       *model.Combatant
	diceKey     uint64 // depends on the seat alone, so other seats may come and go

	health       slot
	maxHealth    number
	pool         stored
	ceilings     []ceiling
	regens       []*regen
	tiedToHealth bool // a ceiling moves with its health
	held         slot // how many of its conditions prevent actions
	busy         slot // cooldown shared by all its actions
	reaction     moment
	focus        focus

	entries    []entry
	sieve      sieve
	dormant    []entry  // listed, but never usable
	conditions []*borne // those that can reach it, by id
	opening    []application
	triggers   triggerLists
	initiative number
	headStart  int
	growth     *growth // nil if kills earn nothing

	motion
	tool     *wielding
	strategy strategy.Strategy
	// attributes holds the effective ones, for strategies.
	attributes map[string]*expr.Expr

	counters bodyCounters
}

// A stored value is a slot that holds an integer or the bits of a float.
type stored struct {
	name     string
	slot     slot
	fraction bool
}

// A part is a named piece of a number, kept so that replays can show it.
type part struct {
	name  string
	value *expr.Expr
}

func exprsOf(parts []part) []*expr.Expr {
	values := make([]*expr.Expr, len(parts))
	for i, p := range parts {
		values[i] = p.value
	}
	return values
}

// units converts a length of time to rounds or seconds.
func (a *arena) units(t moment) float64 { return float64(t) / float64(a.unit()) }

// unit returns the length of one round or one second.
func (a *arena) unit() moment {
	if a.realtime {
		return model.Unit
	}
	return a.period
}

// moments converts a span. In rounds, part of a round counts as a whole one.
func (a *arena) moments(s model.Span) moment {
	if a.realtime {
		return moment(s)
	}
	return moment((s+model.Unit-1)/model.Unit) * a.period
}
