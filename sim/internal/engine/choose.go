package engine

import "github.com/balancelab/balancelab/internal/model"

// An entry is one line of a priority list.
type entry struct {
	ready slot // the move's cooldown
	// blocks adds up what stands in the entry's way, whoever the target is.
	blocks number
	// only is the target when there is nothing to choose or test.
	only    *option
	move    *move
	options []option // in listed order
	guards  []part   // what must hold, with the reason to give when it does not
}

// The weights in entry.blocks. Each outweighs any number of those before it.
const (
	lacksItems = 1
	lacksCost  = 1 << 7
	barred     = 1 << 14
)

// An option is an entry's action on one target.
type option struct {
	target *body
	blocks number
	reach  int64 // millimetres between centres; 0 needs no test in play
	aim    *aim
	guards []part
}

// takeTurn lets b take its first usable entry, and reports whether it had one.
func (f *fight) takeTurn(b *body) bool {
	if f.Slots[b.health] == 0 || f.Slots[b.held] > 0 || f.Slots[b.busy] > f.now {
		f.waiting = f.waiting || f.realtime && f.Slots[b.busy] <= f.now
		f.starve(b, 0)
		return false
	}
	if b.strategy != nil {
		return f.followStrategy(b)
	}
	if b.sheet.Random {
		return f.takeAny(b)
	}
	wants, waiting := 0, false
	for i := range b.entries {
		e := &b.entries[i]
		if f.Slots[e.ready] > f.now {
			continue
		}
		waiting = true
		blocks := f.Get(&e.blocks)
		if blocks >= barred {
			continue
		}
		first := e.only
		if first == nil {
			if first = f.bestTarget(e, inReach); first == nil {
				continue
			}
		}
		if blocks == 0 {
			if !f.realtime {
				f.starve(b, wants)
			}
			f.use(b, e, first)
			return true
		}
		wants |= blocks
	}
	f.waiting = f.waiting || waiting && f.realtime
	f.starve(b, wants)
	return false
}

// takeAny is takeTurn for a combatant that plays at random.
func (f *fight) takeAny(b *body) bool {
	f.usable = f.usable[:0]
	for i := range b.entries {
		if e := &b.entries[i]; f.isReady(e) && f.bestTarget(e, inReach) != nil {
			f.usable = append(f.usable, e)
		}
	}
	if len(f.usable) == 0 {
		f.waiting = f.realtime
		return false
	}
	e := f.usable[f.pick(b, len(f.usable))]
	f.use(b, e, f.bestTarget(e, inReach))
	return true
}

// isReady reports whether all that e lacks, if anything, is a target.
func (f *fight) isReady(e *entry) bool { return f.Slots[e.ready] <= f.now && f.Get(&e.blocks) == 0 }

// starve records what b wanted and could not pay for: a turn, or a stretch of real time.
func (f *fight) starve(b *body, wants int) {
	if f.realtime {
		f.setStopwatch(b.counters.starved, wants >= lacksCost)
		f.setStopwatch(b.counters.starvedItems, wants%lacksCost != 0)
	} else if wants != 0 {
		f.tally[b.counters.starved.counter] += int64(min(wants/lacksCost, 1))
		f.tally[b.counters.starvedItems.counter] += int64(min(wants%lacksCost, 1))
	}
}

type reachTest bool

const (
	inReach  reachTest = true
	anywhere reachTest = false
)

func (f *fight) admits(e *entry, o *option, test reachTest) bool {
	return (f.stands(o.target) || e.move.revives && o.target.side == e.move.actor.side) &&
		f.Get(&o.blocks) == 0 &&
		(test == anywhere || o.reach == 0 || f.within(e.move.actor, o.target, o.reach))
}

// bestTarget returns the highest ranked option that e admits, or nil.
func (f *fight) bestTarget(e *entry, test reachTest) *option {
	var best *option
	for i := range e.options {
		o := &e.options[i]
		if (best == nil || f.outranks(e.move.actor, o.target, best.target)) && f.admits(e, o, test) {
			best = o
		}
	}
	return best
}

// outranks reports whether actor strictly prefers x to y as a target.
func (f *fight) outranks(actor, x, y *body) bool {
	hx, hy := int64(f.Slots[x.health]), int64(f.Slots[y.health])
	switch {
	case x.side != y.side:
		return x.side != actor.side
	case x.side == actor.side:
		return hx*int64(f.Get(&y.maxHealth)) < hy*int64(f.Get(&x.maxHealth))
	case actor.focus == focusWeakest:
		return hx < hy
	default:
		return actor.focus == focusStrongest && hx > hy
	}
}

type focus uint8

const (
	focusWeakest focus = iota
	focusStrongest
	focusFirst
	focusRandom
)

var focuses = map[model.Focus]focus{model.Strongest: focusStrongest, model.First: focusFirst, model.RandomFocus: focusRandom}

// gatherTargets fills f.targets with as many options as e's action takes, best first.
func (f *fight) gatherTargets(b *body, e *entry) {
	f.targets = f.targets[:0]
	hostile := 0
	for i := range e.options {
		if o := &e.options[i]; f.admits(e, o, inReach) {
			at := len(f.targets)
			f.targets = append(f.targets, o)
			for ; at > 0 && f.outranks(b, o.target, f.targets[at-1].target); at-- {
				f.targets[at], f.targets[at-1] = f.targets[at-1], o
			}
			if o.target.side != b.side {
				hostile++
			}
		}
	}
	if b.focus == focusRandom {
		for i := range min(e.move.targets, hostile-1) {
			j := i + f.pick(b, hostile-i)
			f.targets[i], f.targets[j] = f.targets[j], f.targets[i]
		}
	}
	f.targets = f.targets[:min(e.move.targets, len(f.targets))]
}

// use performs e, whose best target is first.
func (f *fight) use(b *body, e *entry, first *option) {
	if e.only == nil && (e.move.targets > 1 || b.focus == focusRandom) {
		f.gatherTargets(b, e)
	} else {
		f.targets = append(f.targets[:0], first)
	}
	f.perform(b, e.move)
}
