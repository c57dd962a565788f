package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// This file holds what a list does only in a duel, where the race to the last blow can be reckoned.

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
