package tune

import (
	"cmp"
	"context"
	"slices"
)

// errorBudget is the chance that any interval of a race, or of a confirmation, is wrong.
const errorBudget = 0.05

// firstLook is the number of trials at which a candidate can first be dropped.
const firstLook = 256

// A standing sums up how far a candidate's figures are outside their bands.
type standing struct {
	*candidate
	least, likely, most float64 // by its intervals, its estimates and its intervals
}

func (p *problem) standing(c *candidate) standing {
	return standing{
		c,
		p.norm(func(i int, g *goal) float64 { return g.leastMiss(c.figures[i]) }),
		p.norm(func(i int, g *goal) float64 { return g.likelyMiss(c.figures[i], 0) }),
		p.norm(func(i int, g *goal) float64 { return g.mostMiss(c.figures[i]) }),
	}
}

func (s standing) mayFit() bool     { return s.least == 0 }
func (s standing) surelyFits() bool { return s.most == 0 }

// byMerit puts those that may fit first, then those that miss least, then those least
// in doubt, and so last of all, among those that surely fit, the nearest.
func byMerit(a, b standing) int {
	if a.mayFit() != b.mayFit() {
		return cmp.Compare(a.least, b.least)
	}
	return cmp.Or(cmp.Compare(a.likely, b.likely), cmp.Compare(a.most, b.most), cmp.Compare(a.distance, b.distance))
}

func (p *problem) ranked(field []*candidate) []standing {
	standings := make([]standing, len(field))
	for i, c := range field {
		standings[i] = p.standing(c)
	}
	slices.SortStableFunc(standings, byMerit)
	return standings
}

// finalists are what a race leaves.
type finalists struct {
	positions    []position // in the order in which to confirm them
	othersMayFit bool       // so that if these miss, it does not follow that all do
}

// race returns the best two of some positions, or the only one that can be wanted.
//
// The error budget is split over every candidate, goal and look beforehand. So, but for
// that chance, all intervals hold at once, and no candidate is dropped that is the nearest
// to fit.
func (p *problem) race(ctx context.Context, seed uint64, positions []position) (finalists, error) {
	t := p.racingTable(seed, len(positions))
	field, err := t.seat(ctx, positions...)
	if err != nil {
		return finalists{}, err
	}
	if field, err = t.contest(ctx, field, p.dropBeaten); err != nil {
		return finalists{}, err
	}
	atTheEdge := len(field) > 2 && p.standing(field[2]).mayFit() // more trials would not part them
	switch {
	case len(field) == 1, atTheEdge && p.standing(field[0]).surelyFits():
		return finalists{[]position{field[0].at}, atTheEdge}, nil
	case !atTheEdge && p.standing(field[1]).mayFit() && field[1].distance < field[0].distance:
		return finalists{[]position{field[1].at, field[0].at}, atTheEdge}, nil
	}
	return finalists{[]position{field[0].at, field[1].at}, atTheEdge}, nil
}

func (p *problem) racingTable(seed uint64, candidates int) *table {
	return p.newTable(seed, firstLook, p.mostTrials, errorBudget/float64(candidates*len(p.goals)))
}

// dropBeaten returns the candidates that may yet be wanted, the best first, and whether
// to play on: a confirmation can tell two apart.
func (p *problem) dropBeaten(field []*candidate) (left []*candidate, more bool) {
	standings := p.ranked(field)
	leader := standings[0]
	bounds := make([]float64, len(standings))
	for i, s := range standings {
		bounds[i] = s.most
	}
	slices.Sort(bounds)
	for i, s := range standings {
		beaten := s.least > bounds[min(1, len(bounds)-1)]
		if leader.surelyFits() {
			beaten = i > 0 && (!s.mayFit() || s.distance >= leader.distance)
		}
		if !beaten {
			left = append(left, s.candidate)
		}
	}
	return left, len(left) > 2 && (!leader.mayFit() || p.standing(left[2]).mayFit())
}
