package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
)

// An option is an entry's action on one target.
type option struct {
	target *body
	index  int  // among its entry's
	health slot // the target's
	open   bool // it has no guard or reach to test
	aim    *aim
	blocks number
	reach  int64 // millimetres between centres; 0 needs no test in play
	guards []part
}

type reachTest bool

const (
	inReach  reachTest = true
	anywhere reachTest = false
)

func (f *fight) admits(e *entry, o *option, test reachTest) bool {
	return (f.stands(o.target) || e.move.revives && o.target.side == e.move.actor.side) && f.passes(e, o, test)
}

func (f *fight) passes(e *entry, o *option, test reachTest) bool {
	return (test == anywhere || o.reach == 0 || f.within(e.move.actor, o.target, o.reach)) && f.Get(&o.blocks) == 0
}

// bestTarget returns the highest ranked option that e admits, or nil.
func (f *fight) bestTarget(e *entry, test reachTest) *option {
	var best *option
	least, weight := int32(math.MaxInt32), e.move.actor.focus.weight()
	for i := range e.foes {
		o := &e.foes[i]
		if health := f.Slots[o.health]; health > 0 && health*weight < least && (o.open || f.passes(e, o, test)) {
			best, least = o, health*weight
		}
	}
	if best != nil {
		return best
	}
	for i := range e.friends {
		if o := &e.friends[i]; f.admits(e, o, test) && (best == nil || f.needier(o.target, best.target)) {
			best = o
		}
	}
	return best
}

// outranks reports whether actor strictly prefers x to y as a target.
func (f *fight) outranks(actor, x, y *body) bool {
	switch {
	case x.side != y.side:
		return x.side != actor.side
	case x.side == actor.side:
		return f.needier(x, y)
	default:
		return f.Slots[x.health]*actor.focus.weight() < f.Slots[y.health]*actor.focus.weight()
	}
}

// needier reports whether x has a smaller share of its health than y.
func (f *fight) needier(x, y *body) bool {
	return int64(f.Slots[x.health])*int64(f.Get(&y.maxHealth)) < int64(f.Slots[y.health])*int64(f.Get(&x.maxHealth))
}

type focus uint8

const (
	focusWeakest focus = iota
	focusStrongest
	focusFirst
	focusRandom
)

var focuses = map[model.Focus]focus{model.Strongest: focusStrongest, model.First: focusFirst, model.RandomFocus: focusRandom}

// weight ranks foes: the least health×weight comes first.
func (f focus) weight() int32 { return [4]int32{focusWeakest: 1, focusStrongest: -1}[f] }

// gatherTargets fills f.targets with as many options as e's action takes, best first.
func (f *fight) gatherTargets(b *body, e *entry) {
	f.targets = f.targets[:0]
	hostile, room := 0, e.move.targets
	if b.focus == focusRandom {
		room = len(e.options) // any of them may be drawn
	}
	for i := range e.options {
		o, at := &e.options[i], len(f.targets)
		if !f.admits(e, o, inReach) || at == room && !f.outranks(b, o.target, f.targets[at-1].target) {
			continue
		}
		at = min(at, room-1)
		f.targets = append(f.targets[:at], o)
		for ; at > 0 && f.outranks(b, o.target, f.targets[at-1].target); at-- {
			f.targets[at], f.targets[at-1] = f.targets[at-1], o
		}
		if o.target.side != b.side {
			hostile++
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
