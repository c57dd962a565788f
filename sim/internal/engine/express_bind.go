package engine

import (
	"math/bits"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

const (
	laneWidth   = 5
	laneFlag    = 1 << (laneWidth - 1)
	laneGuards  = laneFlag / barred // the most that a lane can count
	sieveLength = expr.PackedBits / laneWidth
)

// A sieve is the blocks of a body's first entries, packed as an expressBody reads them.
type sieve struct {
	blocks number
	apart  uint64
}

func flagOf(entry int) uint64 { return laneFlag << (entry * laneWidth) }

func (c *compiler) compileSieve(d *draft) {
	lanes := make([][]*expr.Expr, min(len(d.blocks), sieveLength))
	for i := range lanes {
		if fitsLane(d.blocks[i]) {
			lanes[i] = slices.Concat(d.blocks[i], []*expr.Expr{expr.Const(laneFlag - barred)})
		} else {
			d.sieve.apart |= flagOf(i)
		}
	}
	d.sieve.blocks = c.tables.Pack(laneWidth, laneFlag, lanes...)
}

// fitsLane reports whether a lane can hold an entry's guards and its two shortfalls.
// What has no table stays apart too, so that it is evaluated only when it is reached.
func fitsLane(blocks []*expr.Expr) bool {
	const shortfalls = 2
	guards := slices.DeleteFunc(slices.Clone(blocks[:len(blocks)-shortfalls]), func(e *expr.Expr) bool { return e.Is(0) })
	return len(guards) <= laneGuards && !slices.ContainsFunc(blocks, func(e *expr.Expr) bool { return !e.Tabled() })
}

// seatBodies gives every body an express record that leads straight to the general path.
func (f *fight) seatBodies() {
	f.express, f.lineUp = make([]expressBody, len(f.bodies)), make([]*expressBody, len(f.bodies))
	always := new(int32(1))
	for i, b := range f.bodies {
		x := &f.express[i]
		x.body, x.health, x.held, x.turns, x.dice = b, &f.Slots[b.health], always, &f.tally[b.counters.turns], &f.seats[i].actions
	}
}

func (f *fight) bindExpress() {
	for i, b := range f.bodies {
		if b.strategy == nil && !b.sheet.Random {
			f.bindList(&f.express[i])
		}
	}
}

func (f *fight) bindList(x *expressBody) {
	x.held, x.blocks = &f.Slots[x.body.held], f.Bind(&x.sieve.blocks)
	x.starved, x.starvedItems = &f.tally[x.counters.starved.counter], &f.tally[x.counters.starvedItems.counter]
	for i := range min(len(x.body.entries), sieveLength) {
		e, flag := &x.body.entries[i], flagOf(i)
		x.flags |= flag
		if e.ready != zeroSlot {
			x.timers = append(x.timers, expressTimer{&f.Slots[e.ready], flag})
		}
		x.entries[i] = f.bindEntry(e)
		if e.only != nil && x.entries[i].options[0].express != nil && x.sieve.apart&flag == 0 {
			x.settled |= flag
			x.only[bits.TrailingZeros64(flag)] = x.entries[i].options[0].express
		}
	}
	if x.busy != zeroSlot {
		x.timers = append(x.timers, expressTimer{&f.Slots[x.busy], x.flags})
	}
}

func (f *fight) bindEntry(e *entry) expressEntry {
	x := expressEntry{entry: e, options: make([]expressOption, len(e.options)), weight: int64(e.move.actor.focus.weight()) << 32}
	for i := range e.options {
		o := &e.options[i]
		x.options[i] = expressOption{option: o, life: &f.Slots[o.health], guards: f.Bind(&o.blocks)}
		if e.single {
			x.options[i].express = f.bindAim(o)
		}
	}
	switch {
	case len(e.foes) == 0:
		x.search = amongFriends
	case len(e.friends) > 0 || slices.ContainsFunc(e.foes, func(o option) bool { return o.reach > 0 }):
	case slices.ContainsFunc(e.foes, func(o option) bool { return !o.open }):
		x.search = amongFoes
	default:
		x.search = amongOpenFoes
	}
	return x
}

// bindAim returns nil unless o is the common action.
func (f *fight) bindAim(o *option) *expressAim {
	a, m, of := o.aim, o.aim.move, &o.target.triggers
	extraDice, constant := a.extraDice.Constant()
	if !constant || extraDice > maxExtraDice || m.swing != nil || a.merged != nil || a.damage != nil && (a.healing != nil || a.target == m.actor) {
		return nil
	}
	x := &expressAim{
		option: o, needs: f.Bind(&a.needs), casts: m.casts, resists: a.resists, own: m.own,
		direct: a.healing == nil && !o.target.tiedToHealth && len(m.actor.triggers.hit)+len(of.beingHit)+len(of.resisting)+len(of.below) == 0,
		life:   &f.Slots[o.health], dealt: &f.tally[m.counters.damage], damageTaken: &f.tally[a.target.counters.damageTaken],
	}
	for outcome, counter := range m.counters.resists {
		x.grades[outcome] = expressGrade{count: &f.tally[counter], outcome: d20.ResistOutcome(outcome), effectShare: effectShare[outcome]}
		if effectShare[outcome] != nothing {
			x.grades[outcome].effects = a.effects
		}
	}
	for outcome, counter := range m.counters.casts {
		x.castCounts[outcome] = &f.tally[counter]
	}
	f.bindCost(x)
	if a.damage != nil && !f.bindAmount(x, a.damage, a.damageShare, extraDice) ||
		a.healing != nil && !f.bindAmount(x, a.healing, effectShare, 0) {
		return nil
	}
	const fewDice = 4
	x.bare = x.direct && !x.irregular && x.paysPlainly && x.count <= fewDice && x.own == nil
	return x
}

// bindAmount reports whether the dice are all alike, and all count.
func (f *fight) bindAmount(x *expressAim, a *amount, shares [3]share, extraDice int) bool {
	x.amount = a
	for outcome, s := range shares {
		x.grades[outcome].halves, x.grades[outcome].bias = int32(s), int32(f.halfBias)
	}
	flat, constant := a.flat.Constant()
	if x.irregular = !constant || a.stages != nil || x.aim.move.freeZero || f.crit == doubleTotal; !x.irregular {
		x.flat = flat
	}
	if len(a.dice) == 0 {
		return true
	}
	term := f.grown(a.dice[0], extraDice)
	if x.count, x.sides = term.Count, term.Sides; f.crit == doubleDice {
		x.critDice = term.Count
	}
	return len(a.dice) == 1 && 2*int64(x.count)*int64(x.sides)+int64(x.flat) <= expr.Limit && term == dice.Term{Count: term.Count, Sides: term.Sides}
}

func (f *fight) bindCost(x *expressAim) {
	m := x.aim.move
	orSpare := func(s slot) *int32 {
		if s == zeroSlot {
			return new(int32)
		}
		return &f.Slots[s]
	}
	var cost payment
	if len(m.payments) > 0 {
		cost = m.payments[0]
	}
	x.paysPlainly = len(m.payments) <= 1 && !cost.fraction && cost.slot != m.actor.health &&
		m.actor.reaction == 0 && m.actor.acted == zeroSlot
	x.used, x.uses, x.ready, x.pool = &f.tally[m.counters.uses], orSpare(m.uses), orSpare(m.ready), orSpare(cost.slot)
	x.cost, x.cooldown = int32(cost.amount), m.cooldown
}
