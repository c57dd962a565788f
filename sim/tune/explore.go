package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
)

// Limits on a search that keeps finding small gains.
const (
	mostSurveys = 8
	mostStrides = 10 // on one survey
)

// An explorer walks from the current rules towards the targets, when there are too many
// settings to race them all. It surveys what each knob does, lets that model propose
// moves, plays them, and keeps the best; when the model stops helping, it surveys again.
// It claims nothing: what it finds is raced and confirmed on other dice.
type explorer struct {
	*table
	best  *candidate
	tried map[string]bool
	trail []position // every best so far
}

// explore returns the positions that are worth a race, and how many it tried.
func (p *problem) explore(ctx context.Context, seed uint64) (finalists []position, tried int, err error) {
	const mostTrials = 1 << 16
	e := &explorer{table: p.newTable(seed, 2*firstLook, mostTrials, 1), tried: map[string]bool{}}
	for i := range e.looks {
		e.looks[i].Alpha = stats.Alpha
	}
	if _, err := e.challenge(ctx, []position{p.start()}); err != nil {
		return nil, 0, err
	}
	var m *model
	for survey, moved := uint64(1), true; moved && survey <= mostSurveys && e.score(e.best) > 0; survey++ {
		if m, err = p.survey(ctx, seed+survey, e.best.at); err != nil {
			return nil, 0, err
		}
		if moved, err = e.follow(ctx, m); err != nil {
			return nil, 0, err
		}
	}
	finalists = e.trail[max(len(e.trail)-2, 0):]
	if m != nil {
		finalists = append(finalists, m.from(e.best).neighbours(e.breadth())...)
	}
	return unseen(map[string]bool{}, finalists), len(e.tried), nil
}

// breadth is how many neighbours to play at a time: more when each costs less.
func (p *problem) breadth() int { return min(max(128/len(p.cells), 2), 24) }

// follow takes a model's advice for as long as that helps, and reports whether it did.
func (e *explorer) follow(ctx context.Context, m *model) (moved bool, err error) {
	for range mostStrides {
		route := m.from(e.best).descend(ctx)
		var proposals []position
		for n := len(route); n > 0; n /= 2 {
			proposals = append(proposals, route[n-1])
		}
		better, err := e.challenge(ctx, proposals)
		if err == nil && !better {
			better, err = e.challenge(ctx, m.from(e.best).neighbours(e.breadth()))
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
	field, err := e.seat(ctx, unseen(e.tried, positions)...)
	if e.best != nil {
		if len(field) == 0 {
			return false, ctx.Err()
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
		return left, true
	})
	if err != nil || field[0] == e.best {
		return false, err
	}
	e.best, e.trail = field[0], append(e.trail, field[0].at)
	return true, nil
}

func (e *explorer) score(c *candidate) float64 {
	miss := e.norm(func(i int, g *goal) float64 { return g.miss(c.figures[i].Value, g.margin) })
	return miss + float64(e.priceOfDistance()*c.distance)
}

// priceOfDistance is the miss that turning a knob through its whole range must be worth.
// It is small enough that meeting the targets comes first.
func (p *problem) priceOfDistance() float64 {
	price := 0.005
	for _, g := range p.goals {
		price = min(price, max(g.margin/g.scale, 0.0005))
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
