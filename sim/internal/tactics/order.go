package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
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

// killingBlows are for a foe whom any hit of theirs would fell: the attacks that would otherwise
// wait behind one that lands less often, or may leave the foe standing. The surest goes first.
func (w *writer) killingBlows(lines []*line) (blows []*line) {
	const surer, likely, steady = 0.09, 0.4, 0.7
	for i, l := range lines {
		worse := func(earlier *line) bool {
			return earlier.harm > 0 && earlier.entry != l.entry && (earlier.lands+surer < l.lands || earlier.least < l.least && earlier.lands < l.lands+surer)
		}
		telling := l.least*10 >= float64(l.target.Kind.Initial[compile.Health]) && l.least*l.lands >= l.harm*steady
		if l.lands > likely && telling && !l.overdraw && len(l.tests) == 0 && slices.ContainsFunc(lines[:i], worse) {
			blows = append(blows, &line{option: l.option, uses: l.uses, tests: []string{fmt.Sprintf("%s <= %.0f", w.targetHealth(), l.least)}})
		}
	}
	slices.SortStableFunc(blows, func(x, y *line) int {
		return cmp.Or(compare(y.lands, x.lands), compare(x.cost, y.cost), compare(y.least, x.least))
	})
	return w.reachable(blows)
}

// keepPace has a duellist rotate to a lighter attack only while its heaviest could still fell the foe in the turns that are left.
func (w *writer) keepPace(lines []*line) {
	size := func(l *line) float64 { return math.Round(l.harm / l.lands) }
	rotates := func(l *line) bool {
		return w.counts(l.option) && w.always(l.option) && l.lands > 0 && !l.lasts && l.tests == nil
	}
	heaviest := 0.0
	for _, l := range lines {
		if rotates(l) && l.uses == 0 {
			heaviest = max(heaviest, size(l))
		}
	}
	health := formula.Spell(w.Plan.Rules.Attributes.Roles.Health)
	for _, l := range lines {
		if rotates(l) && size(l) < heaviest && w.taken >= 1 {
			l.tests = []string{fmt.Sprintf("%s <= %.0f * ceil(%s / %.1f) - %.0f", w.targetHealth(), heaviest, health, w.taken, heaviest-size(l))}
		}
	}
}

// gamble lets a duellist who is behind take a wilder attack than its steady one, or one who is ahead a steadier.
//
// With health H left it has about n = H/taken turns to deal the foe's T. An attack of mean m does that with a chance
// that grows with (nm − T)/(s√n), where s² is its variance and that of the foe's blows. Of a steady and a wild attack,
// the wild one is thus the better when T > n(m₁s₂ − m₂s₁)/(s₂ − s₁).
func (w *writer) gamble(lines []*line) []*line {
	const wilder, leastOdds, mostOdds = 1.25, 0.3, 2.5
	at := slices.IndexFunc(lines, func(l *line) bool {
		return len(l.tests) == 0 && l.uses == 0 && l.harm > 0 && (l.overdraw || w.always(l.option))
	})
	if at < 0 || w.taken <= 0 || w.counts(lines[at].option) {
		return lines
	}
	usual := lines[at]
	scale := usual.worth / w.taken
	spread := func(l *line) float64 {
		return math.Sqrt(l.variance + float64(w.care*w.takenSpread*float64(scale*scale)))
	}
	var best *line
	var steady, wild *line
	odds := math.Inf(1)
	for _, o := range w.known {
		plain := line{option: o, value: o.worth}
		for _, other := range append(w.overdrawing(plain, 0), &plain) {
			x, y := usual, other
			if spread(x) > spread(y) {
				x, y = y, x
			}
			if other.harm <= 0 || !other.overdraw && (!w.always(o) || w.counts(o)) || compare(spread(y)*spread(y), spread(x)*spread(x)*wilder*wilder) <= 0 {
				continue
			}
			k := (float64(x.worth*spread(y)) - float64(y.worth*spread(x))) / (spread(y) - spread(x)) / w.taken
			if k > leastOdds && k < mostOdds && (best == nil || other.worth > best.worth) {
				best, steady, wild, odds = other, x, y, k
			}
		}
	}
	if best == nil {
		return lines
	}
	left := formula.Spell(w.Plan.Rules.Attributes.Roles.Health)
	if w.care < 0.9 { // its turns may end with the time
		left = fmt.Sprintf("min(%s, %.1f * (%.0f - time))", left, w.taken, w.limit+1)
	}
	if factor := strconv.FormatFloat(math.Round(odds*10)/10, 'f', -1, 64); factor != "1" {
		left += " * " + factor
	}
	behind, doubt := *wild, fmt.Sprintf("+ %.0f", steady.worth/2) // a close race goes to the better mean
	if wild.worth > steady.worth {
		doubt = fmt.Sprintf("- %.0f", steady.worth)
	}
	behind.tests = []string{fmt.Sprintf("%s > %s %s", w.targetHealth(), left, doubt)}
	paid := lines[:at:at]
	if usual.overdraw { // it is not a gamble while the pool lasts
		paid = append(paid, &line{option: usual.option})
	}
	return slices.Concat(paid, []*line{&behind, steady}, lines[at+1:])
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
