package engine

import (
	"slices"

	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A borne is one condition as one body may bear it.
type borne struct {
	id     string
	bearer *body

	stacks    slot
	count     *expr.Expr // reads stacks
	rank      slot       // 1 for the oldest condition that its bearer has, and so on; 0 while it is absent
	expiry    slot
	nextPulse slot // zeroSlot, like source, unless it is periodic
	source    slot // the index of the body that applied it last

	maxStacks       int32
	lasts           [whole + 1]moment // by share; never if it is permanent
	delay, interval moment
	ignores         bool // applying it again does nothing
	replaces        bool // applying it again starts it afresh
	prevents        bool

	pulses [][]pulse // by source
	uptime counter
}

// An application names a condition and its place on the recipient, nil if immune.
type application struct {
	id    string
	borne *borne
	share share // the most of it that gets through
}

// A pulse is one periodic effect: damage, healing or a change.
type pulse struct {
	damage, healing *number
	kind            string
	changes         []change
	counter         counter
}

// An ending is why a condition was removed.
type ending string

const (
	expired    ending = "expired"
	removed    ending = "removed"
	bearerDown ending = "down"
)

func (f *fight) apply(source, recipient *body, a *application, s share) {
	c := a.borne
	if c == nil || c.ignores && f.Slots[c.stacks] > 0 {
		if f.log != nil {
			f.log.applyFailed(f, source, recipient, a)
		}
		return
	}
	expiry := never
	if c.lasts[s] != never {
		expiry = f.now + c.lasts[s]
		if c.prevents && recipient == f.acting && f.depth > 0 {
			expiry++ // a trigger's stun came too late for this turn, so it outlasts the last of its own
		}
	}
	stacks := f.Slots[c.stacks]
	if stacks == 0 {
		f.tally[c.uptime] -= int64(f.now)
		if c.prevents {
			f.Slots[recipient.held]++
		}
	}
	fresh := stacks == 0 || c.replaces
	if fresh {
		f.Slots[c.stacks] = 1
		f.Slots[c.rank] = f.unrank(c) + 1
	} else {
		f.Slots[c.stacks] = min(stacks+1, c.maxStacks)
		expiry = max(expiry, f.Slots[c.expiry])
	}
	f.schedule(c.expiry, expiry)
	f.expiryDue = min(f.expiryDue, expiry)
	if c.pulses != nil {
		f.Slots[c.source] = int32(source.index)
		if fresh {
			f.schedule(c.nextPulse, f.now+c.delay)
		}
	}
	if f.log != nil {
		f.log.apply(f, source, c)
	}
	if c.prevents && recipient.tool != nil {
		f.interrupt(recipient)
	}
	if triggers := recipient.triggers.applied; triggers != nil {
		f.raiseAbout(triggers, c, source)
	}
}

func (f *fight) remove(c *borne, by *body, why ending) {
	if triggers := c.bearer.triggers.removed; triggers != nil && why != bearerDown {
		f.raiseAbout(triggers, c, by)
	}
	f.Slots[c.stacks], f.Slots[c.expiry] = 0, never
	f.unrank(c)
	if c.pulses != nil {
		f.Slots[c.nextPulse], f.Slots[c.source] = never, 0
	}
	if c.prevents {
		f.Slots[c.bearer.held]--
	}
	f.tally[c.uptime] += int64(f.now)
	if f.log != nil {
		f.log.remove(f, c, why)
	}
}

// unrank takes c out of its bearer's order of age, and returns how many are left in it.
func (f *fight) unrank(c *borne) (left int32) {
	rank := f.Slots[c.rank]
	f.Slots[c.rank] = 0
	for _, other := range c.bearer.conditions {
		if rank > 0 && f.Slots[other.rank] > rank {
			f.Slots[other.rank]--
		}
		left = max(left, f.Slots[other.rank])
	}
	return left
}

// oldestFirst lists the conditions that b has now, in room.
func (f *fight) oldestFirst(b *body, room *[]*borne) []*borne {
	list := (*room)[:0]
	for _, c := range b.conditions {
		if f.Slots[c.rank] > 0 {
			list = append(list, c)
		}
	}
	slices.SortFunc(list, func(x, y *borne) int { return int(f.Slots[x.rank] - f.Slots[y.rank]) })
	*room = list
	return list
}

// pulse runs c's periodic effects once, with its source's present attributes.
func (f *fight) pulse(c *borne) {
	f.Slots[c.nextPulse] += c.interval
	source := f.bodies[f.Slots[c.source]]
	pulses := c.pulses[source.index]
	for i := 0; i < len(pulses) && f.stands(c.bearer); i++ {
		switch p := &pulses[i]; {
		case p.damage != nil:
			if f.log != nil {
				f.log.pulse(c, p)
			}
			f.hurt(source, c.bearer, int32(f.Get(p.damage)), cause{c.id, p.counter})
		case p.healing != nil:
			f.heal(source, c.bearer, int32(f.Get(p.healing)), cause{c.id, p.counter})
		default:
			f.modify(source, c.bearer, p.changes)
			f.keepUnderCeilings(source, c.bearer)
		}
	}
	f.runTriggers()
}
