package engine

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/dice"
)

// unusedTrials is how many trials WhyUnused watches.
const unusedTrials = 16

// An obstacle is what keeps an entry from being taken. One of higher rank comes
// later in the chain of tests, and so says more.
type obstacle struct {
	rank   int
	reason string
	lacks  uint64 // the payments that fall short, a bit each
}

// WhyUnused watches the first trials and returns, by the name of its uses metric,
// why each listed action that none of them used was not.
func (p *Plan) WhyUnused(seed uint64) map[string]string {
	furthest, used := map[string]obstacle{}, map[string]bool{}
	arenas := []*arena{p.arena}
	if p.crawl != nil {
		arenas = nil
		for _, r := range p.crawl.rooms {
			if r.arena != nil {
				arenas = append(arenas, r.arena)
			}
		}
	}
	for _, a := range arenas {
		f := newFight(a, nil)
		watched := f.bodies
		if p.crawl != nil {
			watched = watched[:len(p.arena.bodies)]
		}
		found := make([]obstacle, len(f.tally))
		for trial := range uint64(unusedTrials) {
			f.watch(dice.NewStream(seed).Fork(trial), watched, found)
		}
		for _, b := range watched {
			for _, e := range slices.Concat(b.entries, b.dormant) {
				name, o := a.metrics[e.move.counters.uses-1].Name, found[e.move.counters.uses]
				if e.options == nil && len(e.guards) == 1 && e.guards[0].value.Is(0) {
					o.reason = e.guards[0].name
				}
				used[name] = used[name] || o.rank == wasUsed
				if known, ok := furthest[name]; !ok || o.rank > known.rank {
					furthest[name] = o
				}
			}
		}
	}
	reasons := map[string]string{}
	for name, o := range furthest {
		if !used[name] {
			if reasons[name] = o.reason; o.reason == "" {
				reasons[name] = "the combatant never gets to act"
			}
		}
	}
	return reasons
}

const wasUsed = 100

// watch plays the start of a trial, and between steps raises each counter's
// obstacle in found to the furthest that an entry with that uses counter has come.
func (f *fight) watch(stream dice.Stream, bodies []*body, found []obstacle) {
	const enough = 2000
	f.reset()
	f.deal(stream)
	f.begin()
	for steps := 0; !f.over && f.now < f.horizon && steps < enough; steps++ {
		for _, b := range bodies {
			if !f.stands(b) || f.Slots[b.held] > 0 || !f.realtime && b != f.inOrder(f.turn) {
				continue
			}
			for i := range b.entries {
				m := b.entries[i].move
				if known := &found[m.counters.uses]; known.rank < outranked.rank {
					if o := f.obstacleTo(&b.entries[i]); o.rank > known.rank {
						*known = o
					} else if o.rank == unpaid && known.rank == unpaid {
						*known = shortOf(m, o.lacks&known.lacks)
					}
				}
			}
		}
		f.step()
	}
	for counter, n := range f.tally {
		if n > 0 {
			found[counter].rank = wasUsed
		}
	}
}

var outranked = obstacle{rank: 7, reason: "an earlier entry is always taken first, or the fight ends too soon"}

func (f *fight) obstacleTo(e *entry) obstacle {
	furthest := obstacle{rank: 1, reason: "it never has a target"}
	for i := range e.options {
		if o := f.obstacleToOption(e, &e.options[i]); o.rank > furthest.rank {
			furthest = o
		}
	}
	return furthest
}

func (f *fight) obstacleToOption(e *entry, o *option) obstacle {
	if reason := f.failing(e.guards); reason != "" {
		return obstacle{rank: 2, reason: reason}
	}
	if reason := f.failing(o.guards); reason != "" {
		return obstacle{rank: 3, reason: reason}
	}
	if !f.admits(e, o, anywhere) {
		return obstacle{}
	}
	if !f.admits(e, o, inReach) {
		return obstacle{rank: 4, reason: outOfReach}
	}
	if f.Get(&e.blocks) != 0 {
		var lacks uint64
		for i, p := range e.move.payments {
			if f.read(p.stored) < p.amount && (!e.overdraws || p.slot != e.move.actor.pool.slot) {
				lacks |= 1 << i
			}
		}
		return shortOf(e.move, lacks)
	}
	if f.Slots[e.ready] > f.now {
		return obstacle{rank: 6, reason: "another action always has its shared cooldown running"}
	}
	return outranked
}

const unpaid = 5

// shortOf blames the payments that have fallen short every time.
func shortOf(m *move, lacks uint64) obstacle {
	var names []string
	for i, p := range m.payments {
		if lacks>>i&1 != 0 {
			names = append(names, p.name)
		}
	}
	if names == nil {
		return obstacle{rank: unpaid, reason: "its costs can never all be paid at once"}
	}
	return obstacle{unpaid, "there is never enough " + strings.Join(names, " or ") + " for it", lacks}
}

// failing returns the reason of the first guard that does not hold.
func (f *fight) failing(guards []part) string {
	for _, g := range guards {
		if !f.calc.Holds(f.Eval(g.value)) {
			return g.name
		}
	}
	return ""
}
