package play

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// WhyUnused watches so many trials, for so many steps each.
const (
	unusedTrials = 16
	unusedSteps  = 2000
)

// A history is how far the entries for one action have come in the chain of tests.
type history struct {
	furthest engine.Obstacle
	seen     bool
	used     bool
}

// WhyUnused watches the first trials and returns, by the name of its uses metric,
// why each listed action that none of them used was not.
func (p *Plan) WhyUnused(seed uint64) map[string]string {
	f, histories := p.newFight(), map[*int64]*history{}
	watched, arenas := f.Bodies, p.engine.Arenas
	for _, b := range watched {
		for _, e := range b.Entries() {
			histories[b.Sample(e.Uses)] = &history{}
		}
	}
	if p.crawl != nil {
		arenas = arenas[1:]
	}
	trials := uint64(max(unusedTrials*8/max(len(arenas)*len(watched)/4, 8), 1)) // so that it stays a glance at a large cell
	for _, arena := range arenas {
		for trial := uint64(0); arena != nil && trial < trials; trial++ {
			f.Reset(arena)
			watch(f, dice.NewStream(seed).Fork(trial), len(watched), histories)
		}
	}
	f.Reset(p.engine.Arenas[0])
	reasons := map[string]string{}
	for _, b := range watched {
		for _, e := range b.Entries() {
			if h := histories[b.Sample(e.Uses)]; !h.used {
				reasons["uses."+b.Name+"."+e.ID] = cmp.Or(e.Unusable, h.reason())
			}
		}
	}
	return reasons
}

// watch plays the start of a trial, and notes what stands in the way of the first so many bodies at each of their decisions.
func watch(f *engine.Fight, stream dice.Stream, bodies int, histories map[*int64]*history) {
	f.Begin(stream)
	for steps := 0; f.On() && steps < unusedSteps; steps++ {
		b := f.Advance()
		if b == nil {
			continue
		}
		for i := 0; b.Index < bodies && i < len(b.Entries()); i++ {
			e := b.Entries()[i]
			if h := histories[b.Sample(e.Uses)]; e.Action != nil && !h.used && h.furthest.Test != engine.NoObstacle {
				for _, target := range f.Bodies {
					h.note(f.ObstacleTo(b, e, target))
				}
			}
		}
		f.Decide(b)
	}
	for uses, h := range histories {
		h.used = h.used || *uses > 0
	}
}

// note keeps the furthest obstacle. Of what cannot be paid, it keeps what has fallen short every time.
func (h *history) note(o engine.Obstacle) {
	switch h.seen = true; {
	case o.Test == engine.TargetDown:
	case o.Test > h.furthest.Test:
		h.furthest = o
	case o.Test == engine.Unpaid && h.furthest.Test == engine.Unpaid:
		h.furthest.Lacks = slices.DeleteFunc(h.furthest.Lacks, func(name string) bool { return !slices.Contains(o.Lacks, name) })
	}
}

func (h *history) reason() string {
	switch o := h.furthest; {
	case !h.seen:
		return "the combatant never gets to act"
	case o.Reason != "":
		return o.Reason
	case o.Test == engine.OutOfReach:
		return "no target is ever in range"
	case o.Test == engine.Unpaid && len(o.Lacks) == 0:
		return "its costs can never all be paid at once"
	case o.Test == engine.Unpaid:
		return "there is never enough " + strings.Join(o.Lacks, " or ") + " for it"
	case o.Test == engine.Cooling:
		return "another action always has its shared cooldown running"
	case o.Test == engine.NoObstacle:
		return "an earlier entry is always taken first, or the fight ends too soon"
	}
	return "it never has a target"
}
