package engine

import (
	"slices"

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
			lanes[i] = append(d.blocks[i], expr.Const(laneFlag-barred))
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
	for i, b := range f.bodies {
		f.express[i] = expressBody{
			body: b, health: &f.Slots[b.health], held: &f.Slots[b.held], busy: &f.Slots[b.busy],
			turns: &f.tally[b.counters.turns], dice: &f.seats[i].actions,
		}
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
	x.blocks, x.apart = f.Bind(&x.sieve.blocks), x.sieve.apart
	for i := range min(len(x.body.entries), sieveLength) {
		e := &x.body.entries[i]
		x.flags |= flagOf(i)
		if e.ready != zeroSlot {
			x.timers = append(x.timers, expressTimer{&f.Slots[e.ready], flagOf(i)})
		}
		bound := &x.entries[i]
		if bound.entry = e; e.only != nil {
			bound.only = f.bindAim(e.only.aim)
			continue
		}
		bound.aims = make([]*expressAim, len(f.bodies))
		for _, o := range e.options {
			if e.single {
				bound.aims[o.target.index] = f.bindAim(o.aim)
			}
		}
	}
}

// bindAim returns nil unless a is the common action.
func (f *fight) bindAim(a *aim) *expressAim {
	m := a.move
	extraDice, constant := a.extraDice.Constant()
	if !constant || extraDice > maxExtraDice || m.swing != nil || a.damage != nil && a.healing != nil {
		return nil
	}
	of := &a.target.triggers
	x := &expressAim{
		aim: a, needs: f.Bind(&a.needs), casts: m.casts, resists: a.resists,
		direct: a.healing == nil && len(m.actor.triggers.hit)+len(of.beingHit)+len(of.resisting)+len(of.below) == 0,
		life:   &f.Slots[a.target.health], dealt: &f.tally[m.counters.damage], damageTaken: &f.tally[a.target.counters.damageTaken],
	}
	for grade, counter := range m.counters.resists {
		x.grades[grade] = &f.tally[counter]
	}
	f.bindCost(x)
	if a.damage != nil && !x.bindAmount(a.damage, a.damageShare, extraDice) ||
		a.healing != nil && !x.bindAmount(a.healing, effectShare, 0) {
		return nil
	}
	return x
}

// bindAmount reports whether the dice are all alike, and all count.
func (x *expressAim) bindAmount(a *amount, shares [3]share, extraDice int) bool {
	x.amount = a
	copy(x.shares[:], shares[:])
	flat, constant := a.flat.Constant()
	if x.irregular = !constant || a.stages != nil || x.move.freeZero; !x.irregular {
		x.flat = flat
	}
	if len(a.dice) == 0 {
		return true
	}
	term := a.dice[0]
	x.count, x.sides = max(term.Count+extraDice, 0), term.Sides
	return len(a.dice) == 1 && term == dice.Term{Count: term.Count, Sides: term.Sides}
}

func (f *fight) bindCost(x *expressAim) {
	m := x.move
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
