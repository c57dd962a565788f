package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// order sorts lines by their value less the price of their pool. That price is the highest at which
// the best lines would still spend the whole purse within the fight, or 0 if they never do.
func (w *writer) order(lines []*line) {
	for _, l := range lines {
		timer := l.entry.Action.Timer
		shares := func(o *option) bool { return o.entry != l.entry && o.entry.Action.Timer == timer }
		if l.shutsOut = 1; w.Plan.Realtime && timer != "" && slices.ContainsFunc(w.known, shares) {
			l.shutsOut = max(w.cooldown(l.option), 1)
		} else if l.spends > 0 {
			l.shutsOut = l.spends
		}
	}
	sortAt := func(price float64) (spent float64) {
		net := func(l *line) float64 { return (l.value - float64(price*max(l.cost, 0))) / l.shutsOut }
		rank := func(l *line) int {
			switch {
			case l.urgent:
				return 0
			case w.Plan.Realtime && w.body.Sheet.Reaction == 0 && l.applies != nil: // the attacks of the same instant gain by it
				return 1
			}
			return 2
		}
		slices.SortStableFunc(lines, func(x, y *line) int {
			return cmp.Or(rank(x)-rank(y), compare(net(y), net(x)), compare(x.cost, y.cost), compare(x.variance, y.variance),
				compare(w.cooldown(y.option), w.cooldown(x.option)), len(y.tests)-len(x.tests))
		})
		turns := w.length
		for _, l := range lines {
			times := l.times
			if !w.Plan.Realtime {
				times = min(times, turns)
			}
			if turns -= times; net(l) > 0 {
				spent += float64(times * l.cost)
			}
		}
		return spent
	}
	cheap, dear := 0.0, 0.0
	for _, l := range lines {
		if l.cost > 0 {
			dear = max(dear, l.value/l.cost)
		}
	}
	if sortAt(0) <= w.purse {
		return
	}
	const halvings = 8
	for range halvings {
		if price := (cheap + dear) / 2; sortAt(price) > w.purse {
			cheap = price
		} else {
			dear = price
		}
	}
	sortAt(cheap)
}

// reachable drops the lines that an earlier one always comes before, and joins neighbouring rungs.
func (w *writer) reachable(lines []*line) (kept []*line) {
	for _, l := range lines {
		if slices.ContainsFunc(kept, func(x *line) bool { return w.covers(x, l) || w.always(x.option) && w.precedes(x, l) }) {
			continue
		}
		if n := len(kept) - 1; n >= 0 && w.covers(l, kept[n]) {
			joined := *l
			joined.late, joined.times = kept[n].late, l.times+kept[n].times
			kept[n] = &joined
		} else {
			kept = append(kept, l)
		}
	}
	return kept
}

// covers reports whether x is the action of y, and can be taken whenever y can.
func (w *writer) covers(x, y *line) bool {
	return x.entry == y.entry && (x.overdraw || !y.overdraw) && (x.uses == 0 || y.uses > 0 && x.uses >= y.uses) &&
		(len(x.tests) == 0 || slices.Equal(x.tests, y.tests))
}

// precedes reports whether x, if it can be taken, is taken in any turn that y could be.
func (w *writer) precedes(x, y *line) bool {
	reach, other := x.entry.Action.Aim.Reach, y.entry.Action.Aim.Reach
	nearer := reach == 0 || !y.hostile(w.rehearsal) || other != 0 && other <= reach
	return w.takesTurns() && x.harm > 0 && len(x.tests) == 0 && x.uses == 0 && nearer && !x.entry.Wielded
}

// trimmed drops the further lines of an action that come below one which can be paid for whenever they can.
func (w *writer) trimmed(lines []*line) (kept []*line) {
	pool := w.Plan.Rules.Attributes.Roles.Pool
	price := func(l *line) (cost float32, fixed bool) {
		action := w.Plan.Rules.Actions[l.line.Action]
		if action == nil {
			return 0, true
		}
		return action.Cost[pool].Fixed, !action.Cost[pool].Varies()
	}
	for _, y := range lines {
		listed := slices.ContainsFunc(kept, func(x *line) bool { return x.entry == y.entry }) // or it would lose its metrics
		if !listed || !slices.ContainsFunc(kept, func(x *line) bool {
			cost, fixed := price(x)
			other, alsoFixed := price(y)
			return w.covers(x, y) || w.precedes(x, y) && w.needsOnly(x.option, pool) && (x.overdraw || !y.overdraw && fixed && alsoFixed && cost <= other)
		}) {
			kept = append(kept, y)
		}
	}
	return kept
}

// save keeps pool for a finisher: what comes after it and buys less with a point may spend only the rest.
func (w *writer) save(lines []*line) {
	i := slices.IndexFunc(lines, func(l *line) bool { return l.late && l.cost > 0 })
	if i < 0 {
		return
	}
	yield := func(l *line) float64 { return (l.value - w.fallback) / l.cost }
	for _, l := range lines[i+1:] {
		if l.cost > 0 && !l.overdraw && yield(l) < yield(lines[i]) {
			l.tests = append(slices.Clip(l.tests), own(w.Plan.Rules.Attributes.Roles.Pool, ">=", math.Ceil(l.cost+lines[i].cost-1e-6)))
		}
	}
}

func (w *writer) written(lines []*line) []model.Entry {
	entries := []model.Entry{}
	for i, l := range lines {
		if i+1 < len(lines) && w.covers(lines[i+1], l) && slices.Equal(lines[i+1].tests, l.tests) {
			continue
		}
		for _, later := range lines[i+1:] {
			if l.awaits && later.hostile(w.rehearsal) { // the attacks make the test for it, and stand back
				entries = append(entries, later.written(append(slices.Clip(later.tests), "!("+l.tests[0]+")")...))
			}
		}
		if l.awaits {
			l.tests = nil
		}
		entries = append(entries, l.written(l.tests...))
	}
	return spar.Menu(entries)
}

func (l *line) written(tests ...string) model.Entry {
	if l.uses > 0 {
		tests = append(slices.Clip(tests), fmt.Sprintf("uses < %d", l.uses))
	}
	return spar.When(model.Entry{Action: l.line.Action, Overdraw: l.overdraw}, tests...)
}
