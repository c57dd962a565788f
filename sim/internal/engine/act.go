package engine

import (
	"slices"

	"github.com/balancelab/balancelab/d20"
)

// A move is an action, or a trigger's effects, as one body performs it.
type move struct {
	id       string
	actor    *body
	targets  int
	casts    bool
	armed    bool // it is made with a weapon
	revives  bool // it may aim at a downed ally
	freeZero bool // it is taken back when its roll comes to 0

	ready    slot
	cooldown moment
	uses     slot // zeroSlot unless a formula reads it
	payments []payment
	backlash *amount
	own      *effects // on the actor; nil if there are none
	swing    *swing   // set for the blow of a tool

	counters moveCounters
}

// A payment is a cost or a consumed item. What is overdrawn falls to 0.
type payment struct {
	stored
	amount float64
}

// An aim is a move on one target.
type aim struct {
	move   *move
	target *body

	needs       number // the lanes of check
	castDC      number // what of the cast's need is this target's own, if the move has several
	extraDice   number
	resists     bool
	damageShare [3]share // by resist outcome

	damage, healing *amount
	effects         *effects // nil if there are none
	// merged replaces those and the move's own when the actor is its own target, since
	// one body gets both in one order. It is indexed by resist outcome.
	merged *[3]*effects
	check  *checkParts
}

// A hit is what a move will do to one target.
type hit struct {
	grade           d20.ResistOutcome
	damage, healing int32 // −1: none is dealt
	rolledZero      bool
}

// perform plays m on f.targets. Every number is read before anything changes, so
// the cost is paid only after the dice have fallen.
func (f *fight) perform(b *body, m *move) {
	first := f.targets[0].aim
	f.nextDice(&f.seats[b.index].actions)
	if f.log != nil {
		f.log.use(f, first)
	}
	if m.swing != nil {
		f.pay(b, m)
		f.windUp(b, m, first)
	} else if cast := f.castOnAll(); cast >= d20.Landed {
		f.deliver(first, cast == d20.Crit)
	} else {
		f.miscast(b, m, cast)
	}
	f.runTriggers()
}

// castOnAll rolls one cast, with the first target's modifiers, against each target's own
// DC. It lands if it meets any, and leaves in f.targets those whose DC it meets.
func (f *fight) castOnAll() d20.CastOutcome {
	first := f.targets[0].aim
	firstDC := f.Get(&first.castDC)
	if !slices.ContainsFunc(f.targets[1:], func(o *option) bool { return f.Get(&o.aim.castDC) != firstDC }) {
		return f.cast(first)
	}
	need, advantage := f.needed(first, castNeed)
	natural := f.rollNatural(advantage)
	best, met := d20.Misfire, f.targets[:0]
	for _, o := range f.targets {
		outcome := d20.Cast{Need: need - firstDC + f.Get(&o.aim.castDC)}.Judge(natural)
		if best = max(best, outcome); outcome >= d20.Landed {
			met = append(met, o)
		}
		if f.log != nil {
			f.log.castJudged(f, first, o.aim, outcome)
		}
	}
	f.targets = met
	f.tally[first.move.counters.casts[best]]++
	return best
}

func (f *fight) cast(a *aim) d20.CastOutcome {
	if !a.move.casts {
		return d20.Landed
	}
	need, advantage := f.needed(a, castNeed)
	outcome := f.rollCast(d20.Cast{Need: need, Advantage: advantage})
	f.tally[a.move.counters.casts[outcome]]++
	if f.log != nil {
		f.log.castRolled(f, a, outcome)
	}
	return outcome
}

func (f *fight) miscast(b *body, m *move, cast d20.CastOutcome) {
	if cast == d20.Fizzle || m.backlash == nil {
		f.pay(b, m)
		return
	}
	backlash := f.rollAmount(m.backlash, false, 0)
	if f.log != nil {
		f.log.amountRolled(f, damageEvent, b, m.backlash, backlash, false, whole)
	}
	f.pay(b, m)
	f.tally[b.counters.backlash] += int64(min(int32(backlash), f.Slots[b.health]))
	f.hurt(b, b, int32(backlash), cause{name: "backlash"})
}

// deliver lands a move on f.targets, which first need not be among any more.
func (f *fight) deliver(first *aim, crit bool) {
	m, b, extraDice := first.move, first.move.actor, f.Get(&first.extraDice)
	for i, o := range f.targets {
		f.hits[i] = f.weigh(o.aim, crit, extraDice)
	}
	if m.freeZero && f.hits[0].rolledZero {
		f.takeBack(m)
		return
	}
	f.pay(b, m)
	if crit {
		f.raiseBlow(b.triggers.crit, f.targets[0].aim, 0)
	}
	for i, o := range f.targets {
		f.land(o.aim, f.hits[i], byAction)
	}
	if m.own != nil {
		f.affectActor(m)
	}
}

// weigh rolls one target's resist and amounts. It changes nothing but the tally.
func (f *fight) weigh(a *aim, crit bool, extraDice int) hit {
	h := hit{grade: d20.Full, damage: -1, healing: -1}
	damage, healing := whole, whole
	if a.resists {
		r := d20.Resist{Margin: f.margin}
		r.Need, r.Advantage = f.needed(a, resistNeed)
		if crit {
			r.Advantage--
		}
		h.grade = f.rollResist(r)
		f.tally[a.move.counters.resists[h.grade]]++
		if f.log != nil {
			f.log.resistRolled(f, a, crit, h.grade)
		}
		damage, healing = a.damageShare[h.grade], effectShare[h.grade]
	}
	if a.damage != nil && damage != nothing {
		rolled := f.rollAmount(a.damage, crit, extraDice)
		h.damage, h.rolledZero = f.staged(a.damage, f.portion(rolled, crit, damage)), rolled == 0
		if f.log != nil {
			f.log.amountRolled(f, damageEvent, a.target, a.damage, rolled, crit, damage)
		}
	}
	if a.healing != nil && healing != nothing {
		rolled := f.rollAmount(a.healing, crit, 0)
		h.healing, h.rolledZero = int32(f.portion(rolled, crit, healing)), rolled == 0
		if f.log != nil {
			f.log.amountRolled(f, healEvent, a.target, a.healing, rolled, crit, healing)
		}
	}
	return h
}

var effectShare = [...]share{d20.Resisted: nothing, d20.Partial: half, d20.Full: whole}

// pay spends m's cost, items and cooldown, and counts the use.
func (f *fight) pay(b *body, m *move) {
	f.tally[m.counters.uses]++
	if m.uses != zeroSlot {
		f.Slots[m.uses]++
	}
	if m.ready != zeroSlot {
		f.Slots[m.ready] = f.now + m.cooldown
	}
	if b.reaction > 0 {
		f.Slots[b.busy] = f.now + b.reaction
	}
	if f.mobile && f.realtime {
		f.Slots[b.acted] = 1
	}
	health := f.Slots[b.health]
	for i := range m.payments {
		p := &m.payments[i]
		before := f.read(p.stored)
		if p.fraction {
			f.write(p.stored, before-min(p.amount, max(before, 0)))
		} else {
			f.Slots[p.slot] -= min(int32(p.amount), max(f.Slots[p.slot], 0))
		}
		if f.log != nil {
			f.log.pay(f, b, p, before)
		}
	}
	if f.Slots[b.health] != health { // once all is paid, so that the order of costs decides nothing
		f.healthChanged(b, b, health)
	}
}

// takeBack refuses m free of charge. It can be tried again one tick later.
func (f *fight) takeBack(m *move) {
	if f.realtime {
		f.Slots[m.ready] = f.now + f.period
	}
	if f.log != nil {
		f.log.refuse()
	}
}
