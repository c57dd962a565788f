package tune

import (
	"cmp"
	"context"
	"slices"
)

// Limits on a search that keeps finding small gains.
const (
	mostSurveys = 8
	mostStrides = 10 // on one survey
	mostRivals  = 3  // that race the best at the end
)

// An explorer walks from the current rules towards the targets, when there are too many
// settings to race them all. It surveys what each knob does, lets that model propose
// moves, plays them, and keeps the best; when the model stops helping, it surveys again.
// It claims nothing: what it finds is raced and confirmed on other dice.
type explorer struct {
	*table
	model *model // of the last survey
	best  *candidate
	tried map[string]bool
	// rivals are those that came closest to the best, the latest last.
	rivals []position
}

// explore returns the positions that are worth a race, and how many it tried.
func (p *problem) explore(ctx context.Context, seed uint64) (finalists []position, tried int, err error) {
	const mostTrials, alpha = 1 << 16, 0.01 // of each interval by itself
	e := &explorer{table: p.newTable(seed, 2*firstLook, mostTrials, 1), tried: map[string]bool{}}
	for i := range e.looks {
		e.looks[i].Alpha = alpha
	}
	if _, err := e.challenge(ctx, []position{p.start()}); err != nil {
		return nil, 0, err
	}
	for survey, moved := uint64(1), true; moved && survey <= mostSurveys && e.score(e.best) > 0; survey++ {
		if e.model, err = p.survey(ctx, seed+survey, e.best.at); err != nil {
			return nil, 0, err
		}
		if moved, err = e.follow(ctx); err != nil {
			return nil, 0, err
		}
	}
	finalists = append([]position{e.best.at}, e.rivals[max(len(e.rivals)-min(mostRivals, e.breadth()-1), 0):]...)
	return unseen(map[string]bool{}, finalists), len(e.tried), nil
}

// breadth is how many proposals to play at a time: more when each costs less.
func (p *problem) breadth() int { return min(max(128/len(p.cells), 2), 16) }

// follow takes the model's advice for as long as that helps, and reports whether it did.
func (e *explorer) follow(ctx context.Context) (moved bool, err error) {
	for range mostStrides {
		route := e.model.from(e.best).descend(ctx)
		var proposals []position
		for n := len(route); n > 0 && len(proposals) < e.breadth(); n /= 2 {
			proposals = append(proposals, route[n-1])
		}
		better, err := e.challenge(ctx, proposals)
		if err == nil && !better {
			better, err = e.challenge(ctx, e.model.from(e.best).neighbours(e.breadth()))
		}
		if err != nil || !better {
			return moved, err
		}
		moved = true
	}
	return moved, nil
}

// challenge plays new positions against the best so far, halving them at each look, and
// reports whether one took its place.
func (e *explorer) challenge(ctx context.Context, positions []position) (bool, error) {
	positions = slices.DeleteFunc(positions, func(at position) bool { // too far to win, however well it fits
		return e.best != nil && e.priceOfDistance()*e.distance(at) >= e.score(e.best)
	})
	field, err := e.seat(ctx, unseen(e.tried, positions)...)
	if e.best != nil {
		if len(field) == 0 {
			return false, ctx.Err()
		}
		for _, c := range field {
			c.twin, c.apart = e.best, e.model.apart(e.best.at, c.at)
		}
		field = append([]*candidate{e.best}, field...)
	} else if err != nil {
		return false, err
	}
	field, err = e.contest(ctx, field, func(field []*candidate) ([]*candidate, bool) {
		slices.SortStableFunc(field, func(a, b *candidate) int { return cmp.Compare(e.score(a), e.score(b)) })
		left := field[:min(len(field), max(len(field)/2, 2))]
		if e.best != nil && !slices.Contains(left, e.best) {
			left[len(left)-1] = e.best
		}
		return left, !e.clearLead(left)
	})
	if err != nil {
		return false, err
	}
	if len(field) > 1 {
		e.rivals = append(e.rivals, field[1].at)
	}
	better := field[0] != e.best
	e.best = field[0]
	e.best.twin = nil
	return better, nil
}

// clearLead reports whether the first of a field leads by more than any figure that it
// misses is in doubt. While it misses none, only more trials can show that it truly fits.
// A candidate alone is measured against a perfect score.
func (e *explorer) clearLead(field []*candidate) bool {
	lead, doubt := e.score(field[0]), 0.0
	if len(field) > 1 {
		lead = e.score(field[1]) - lead
	}
	for i, figure := range field[0].figures {
		if g := &e.goals[i]; g.likelyMiss(figure, g.margin) > 0 {
			doubt = max(doubt, (figure.High-figure.Low)/2/g.scale)
		}
	}
	return doubt > 0 && lead > doubt
}

func (e *explorer) score(c *candidate) float64 {
	miss := e.norm(func(i int, g *goal) float64 { return g.likelyMiss(c.figures[i], g.margin) })
	return miss + float64(e.priceOfDistance()*c.distance)
}

// priceOfDistance is the miss that turning a knob through its whole range must be worth.
// It is small enough that meeting the targets comes first.
func (p *problem) priceOfDistance() float64 {
	price := 0.01
	for _, g := range p.goals {
		price = min(price, max(2*g.margin/g.scale, 0.001))
	}
	return price
}

// unseen returns the positions that are not in seen, and adds them.
func unseen(seen map[string]bool, positions []position) []position {
	var fresh []position
	for _, at := range positions {
		if !seen[at.key()] {
			fresh, seen[at.key()] = append(fresh, at), true
		}
	}
	return fresh
}
