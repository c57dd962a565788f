package tune

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

func sampleOf(t *tally.Tally, metric string) stats.Sample {
	switch a, b := t.Wins(); metric {
	case summary.DecidedA:
		return stats.ShareOf(a, a+b)
	case summary.DecidedB:
		return stats.ShareOf(b, a+b)
	}
	return t.Sample(metric)
}

// A goal is one figure that must lie in a band: a target in one cell, averaged over several,
// or a step from one such figure to the next.
type goal struct {
	target
	summary.Group
	column int  // of its metric in a reading
	share  bool // it is from 0 to 1
	signed bool // it may be below 0

	// scale makes misses comparable: a point of a share counts as a hundredth of an amount.
	scale float64
	// margin is how far inside the band a search aims, so that luck does not undo it.
	margin float64
}

func newGoal(t target, group summary.Group) goal {
	g := goal{target: t, Group: group, share: t.ofShare && !t.canBeNegative, signed: t.canBeNegative, scale: 1}
	bottom, top := 0.0, math.Inf(1)
	switch bound := max(finite(t.Low), finite(t.High)); {
	case g.share:
		top = 1
	case g.signed:
		bottom, g.scale = math.Inf(-1), max(bound, -finite(t.Low), 1)
	case bound > 0:
		g.scale = bound
	}
	g.margin = min((min(t.High, top)-max(t.Low, bottom))/4, g.scale/100)
	return g
}

// cells returns all that the goal needs played.
func (g *goal) cells() []int { return slices.Concat(g.Cells, g.Before) }

func finite(x float64) float64 {
	if math.IsInf(x, 0) {
		return 0
	}
	return x
}

// miss returns how far a figure is outside the band once that is narrowed by inset. An
// edge that no figure can cross stays where it is.
func (g *goal) miss(figure, inset float64) float64 {
	outside := 0.0
	if g.Low > 0 || g.signed {
		outside = max(outside, g.Low+inset-figure)
	}
	if g.High < 1 || !g.share {
		outside = max(outside, figure-(g.High-inset))
	}
	return outside / g.scale
}

// likelyMiss is the miss of an estimate. A share of no decided fights has no value to go
// by, and misses by as much as it could.
func (g *goal) likelyMiss(e result.Estimate, inset float64) float64 {
	if g.unknown(e) {
		return g.mostMiss(e)
	}
	return g.miss(e.Value, inset)
}

func (g *goal) unknown(e result.Estimate) bool { return g.share && e == result.Estimate{High: 1} }

// leastMiss and mostMiss bound the miss of any figure in an interval.
func (g *goal) leastMiss(e result.Estimate) float64 {
	return max(g.Low-e.High, e.Low-g.High, 0) / g.scale
}

func (g *goal) mostMiss(e result.Estimate) float64 { return max(g.miss(e.Low, 0), g.miss(e.High, 0)) }

// sure reports whether an interval is wholly inside the band, or wholly outside.
func (g *goal) sure(e result.Estimate) bool { return g.mostMiss(e) == 0 || g.leastMiss(e) > 0 }

// settled reports whether more trials would teach little: the interval is inside the band,
// well outside it or narrow beside it, or no fight is ever decided.
func (g *goal) settled(e result.Estimate) bool {
	const finest = 0.0005
	halfWidth := (e.High - e.Low) / 2 / g.scale
	return g.mostMiss(e) == 0 || halfWidth <= max(1.7*g.margin/g.scale, finest, g.miss(e.Value, 0)/2) || g.unknown(e)
}
