package fix

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/sim/internal/knobs"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// What a change must be worth, as a miss, and the limits of a search.
const (
	priceOfChange   = 0.01
	priceOfDistance = 0.03 // for a value that is turned to nothing, or to many times itself
	leastGain       = 0.05 // the part of the miss that another change must remove
	mostChanges     = 24
	finalists       = 5 // of each step, which are polished
	mostLeads       = 4 // goals that a step tries in turn
)

// A search adds one change at a time. It takes the figure that is furthest out, turns each knob that
// bears on it until that figure is in its band, and keeps the turn that leaves the whole game best.
type search struct {
	*forecaster
	rough, fine int64 // trials a cell: to try a knob, and to choose among the best
	progress    func(done, total int64)

	goals []*goal
	// immovable holds the goals, by name, that no free knob moves. They would drown the others.
	immovable map[string]bool
	lenient   bool // the figures will be judged again before it matters whether they are just inside
}

func newSearch(ctx context.Context, v *verdict, locks []tree.Path, seed uint64, o Options) (*search, error) {
	const roughFights, fewest, most = 4000, 200, 512
	fights, metrics := v.fights, map[string]bool{}
	for _, g := range v.goals {
		for _, t := range g.terms {
			metrics[t.metric] = true
		}
	}
	var asked []string
	for _, e := range fights.Expectations() {
		asked = append(asked, e.Metric)
	}
	s := &search{progress: o.Progress, immovable: map[string]bool{}, rough: int64(min(max(roughFights/fights.Len(), fewest), most)), forecaster: &forecaster{
		fights: inside.Of(fights).Asking(asked...), axes: summary.Header(fights, seed, result.MonteCarlo).Axes,
		seed: seed, workers: o.Workers, played: map[batch]map[string]float64{},
		metrics: metrics,
	}}
	s.fine = 8 * s.rough
	casts := make([]knobs.Cast, fights.Len())
	err := runner.SetUp(ctx, len(casts), o.Workers, func(cell int) error {
		plan, err := summary.Compile(fights, s.axes, cell)
		if err != nil {
			return err
		}
		casts[cell] = knobs.Cast{}
		return casts[cell].Add(fights, cell, plan)
	})
	s.knobs = inPlay(numbers(fights), casts)
	for _, k := range s.knobs {
		k.locked = slices.ContainsFunc(locks, func(lock tree.Path) bool { return lock.Matches(k.steps) })
	}
	return s, err
}

// A prospect is a position and its forecast.
type prospect struct {
	at      position
	figures []float64 // by goal
	fits    bool
	miss    float64 // of all goals together, with their margins
	score   float64 // that, and the price of the changes
}

func byMerit(a, b *prospect) int {
	if a.fits != b.fits {
		return map[bool]int{true: -1, false: 1}[a.fits]
	}
	return cmp.Compare(a.score, b.score)
}

// weigh returns nil for a position that the rules do not allow.
func (s *search) weigh(ctx context.Context, at position, trials int64) *prospect {
	figures, err := s.figures(ctx, at, s.goals, trials)
	if err != nil {
		return nil
	}
	p := &prospect{at: at, figures: figures, fits: true}
	for i, g := range s.goals {
		if !s.immovable[g.name] {
			miss := g.miss(figures[i], g.margin)
			p.miss, p.fits = p.miss+float64(miss*miss), p.fits && s.fits(g, figures[i])
		}
	}
	p.miss = math.Sqrt(p.miss)
	p.score = p.miss
	for _, k := range at.turned() {
		p.score += s.knobs[k].price + float64(priceOfDistance*s.knobs[k].Distances[at[k]])
	}
	return p
}

// fits asks more of a figure that has failed than to sit on the edge.
func (s *search) fits(g *goal, figure float64) bool {
	switch {
	case g.wish:
		return true
	case s.lenient:
		return g.miss(figure, -g.margin) == 0
	case g.failing:
		return g.miss(figure, g.margin/3) == 0
	}
	return g.miss(figure, 0) == 0
}

// heed takes up a verdict on a position, and returns that position's prospect.
func (s *search) heed(ctx context.Context, v *verdict, at position) (*prospect, error) {
	s.judged, s.lenient, s.goals = at, v.gross() || !v.sure, nil
	figures, err := s.figures(ctx, at, v.goals, s.rough)
	if err != nil {
		return nil, err
	}
	for i, g := range v.goals {
		if missed := g.miss(figures[i], 0) > 0; !g.spare || !missed {
			g.name = g.says(0)
			g.failing, s.goals = g.failing || missed, append(s.goals, g)
		}
	}
	if p := s.weigh(ctx, at, s.fine); p != nil {
		return p, nil
	}
	_, err = s.figures(ctx, at, s.goals, s.fine)
	return nil, err
}

// propose returns the position to judge next, which is the same if it finds none better.
func (s *search) propose(ctx context.Context, v *verdict, at position) (position, error) {
	start, err := s.heed(ctx, v, at)
	if err != nil {
		return nil, err
	}
	best := s.grow(ctx, s.polish(ctx, start, at.turned()...), mostChanges)
	// If a choice turns out to need several more changes, another may not. One more is safer than a fresh start.
	if len(at) > 0 && len(best.at) > max(len(at), 2) {
		if anew := s.weigh(ctx, nil, s.fine); anew != nil {
			if anew = s.grow(ctx, anew, len(best.at)-1); anew.fits && len(anew.at) > 0 {
				best = anew
			}
		}
	}
	return best.at, ctx.Err()
}

// grow adds changes for as long as the goals are missed and that helps.
func (s *search) grow(ctx context.Context, p *prospect, most int) *prospect {
	for steps := 0; !p.fits && len(p.at) < most && steps < 2*most; steps++ {
		next := s.step(ctx, p, false)
		if next == nil {
			break
		}
		p = s.polish(ctx, next, next.at.turned()...)
	}
	for _, k := range p.at.turned() { // a later change may have made an earlier one needless
		if len(p.at) > 1 {
			fewer := s.with(p.at, k, s.knobs[k].rest)
			if without := s.weigh(ctx, fewer, s.fine); without != nil && p.fits {
				if without = s.polish(ctx, without, fewer.turned()...); without.fits {
					p = without
				}
			}
		}
	}
	return p
}

// step returns the best turn of one knob that is free, or else locked, or nil if none helps.
func (s *search) step(ctx context.Context, p *prospect, locked bool) *prospect {
	var leads []int
	for i, g := range s.goals {
		if !s.fits(g, p.figures[i]) && !s.immovable[g.name] {
			leads = append(leads, i)
		}
	}
	slices.SortStableFunc(leads, func(i, j int) int {
		return cmp.Compare(s.goals[j].miss(p.figures[j], 0), s.goals[i].miss(p.figures[i], 0))
	})
	for _, lead := range leads[:min(len(leads), mostLeads)] {
		g := s.goals[lead]
		var turns []turn
		for k, knob := range s.knobs {
			if knob.locked == locked && knob.bearsOn(g) {
				turns = append(turns, turn{knob: k})
			}
		}
		turns = s.best(turns, finalists, func(t turn) *prospect { return s.aim(ctx, p.at, t.knob, g) })
		if len(turns) == 0 && !locked {
			s.immovable[g.name] = true
			p = cmp.Or(s.weigh(ctx, p.at, s.fine), p)
		}
		turns = s.best(turns, 1, func(t turn) *prospect { return s.polish(ctx, s.weigh(ctx, t.at, s.fine), t.knob) })
		if len(turns) > 0 && (turns[0].fits || turns[0].miss < (1-leastGain)*p.miss) {
			if _, turned := p.at[turns[0].knob]; !turned {
				s.knobs[turns[0].knob].reason = g.says(p.figures[lead])
			}
			return turns[0].prospect
		}
	}
	return nil
}

// bearsOn reports whether a knob takes part in at least half of a goal's fights.
func (k *knob) bearsOn(g *goal) bool {
	if g.about != "" && !slices.Contains(k.steps, g.about) {
		return false
	}
	reached := slices.DeleteFunc(slices.Clone(g.terms), func(t term) bool { return !k.reach[t.cell] })
	return 2*len(reached) >= len(g.terms)
}

// A turn is a knob, and what comes of turning it.
type turn struct {
	knob int
	*prospect
}

// best tries some turns at once, and returns the best few of those that come to anything.
func (s *search) best(turns []turn, few int, try func(turn) *prospect) []turn {
	var group errgroup.Group
	group.SetLimit(cmp.Or(max(s.workers, 0), runtime.GOMAXPROCS(0)))
	for i := range turns {
		group.Go(func() error {
			turns[i].prospect = try(turns[i])
			return nil
		})
		if s.progress != nil {
			s.progress(int64(i), int64(len(turns)))
		}
	}
	_ = group.Wait() // none fails
	turns = slices.DeleteFunc(turns, func(t turn) bool { return t.prospect == nil })
	slices.SortStableFunc(turns, func(a, b turn) int { return byMerit(a.prospect, b.prospect) })
	return turns[:min(len(turns), few)]
}

// aim turns a knob until one goal is well inside its band, or as near as the knob can bring it.
// It returns nil if that is not far.
func (s *search) aim(ctx context.Context, at position, k int, g *goal) *prospect {
	const leastShare, enough = 0.1, 0.9 // of the way to go, and of what the knob can do
	from, err := s.figures(ctx, at, []*goal{g}, s.rough)
	if err != nil {
		return nil
	}
	shortfall := func(value int) (float64, bool) {
		figures, err := s.figures(ctx, s.with(at, k, value), []*goal{g}, s.rough)
		if err != nil {
			return 0, false
		}
		return g.shortfall(from[0], figures[0]), true
	}
	near, whole := s.valueAt(at, k), g.shortfall(from[0], from[0])
	far, least := near, whole
	for _, end := range []int{0, len(s.knobs[k].Values) - 1} {
		left, allowed := shortfall(end)
		for ; !allowed && end != near; left, allowed = shortfall(end) {
			end = near + (end-near)/2
		}
		if allowed && left < least {
			far, least = end, left
		}
		if least <= 0 {
			break
		}
	}
	if least > (1-leastShare)*whole {
		return nil
	}
	wanted, before := 0.0, whole
	if least > 0 {
		wanted = whole - float64(enough*(whole-least))
	}
	for gap := far - near; gap < -1 || gap > 1; gap = far - near {
		// A value that the rules refuse, as Eldiron does 1d6+1, counts as too little.
		if left, allowed := shortfall(near + gap/2); allowed && left <= wanted {
			far, least = near+gap/2, left
		} else if near += gap / 2; allowed {
			before = left
		} else {
			before = open
		}
	}
	if before < -least && near != s.valueAt(at, k) {
		far = near
	}
	return s.weigh(ctx, s.with(at, k, far), s.rough)
}

// polish moves each of some knobs to the value nearby that is best for the whole game.
func (s *search) polish(ctx context.Context, p *prospect, turned ...int) *prospect {
	if p == nil {
		return nil
	}
	for _, k := range turned {
		for _, stride := range []int{2, 1} {
			for _, step := range []int{-stride, stride} {
				start := p
				for value := s.valueAt(p.at, k) + step; value >= 0 && value < len(s.knobs[k].Values); value += step {
					next := s.weigh(ctx, s.with(p.at, k, value), s.fine)
					if next == nil && ctx.Err() == nil && stride == 1 {
						continue // the rules refuse it
					}
					if next == nil || byMerit(next, p) >= 0 {
						break
					}
					p = next
				}
				if p != start {
					break
				}
			}
		}
	}
	return p
}

func (s *search) changes(at position) []Change {
	changes := []Change{}
	for _, k := range at.turned() {
		knob := s.knobs[k]
		changes = append(changes, Change{knob.Path, knob.Current, knob.Values[at[k]], knob.reason})
	}
	return changes
}

// wouldHelp names the locked value, if there is one, that is most in the way.
func (s *search) wouldHelp(ctx context.Context, v *verdict, at position) ([]string, error) {
	clear(s.immovable)
	p, err := s.heed(ctx, v, at)
	if err != nil {
		return nil, err
	}
	if p = s.step(ctx, p, true); p != nil {
		for _, k := range p.at.turned() {
			if knob := s.knobs[k]; knob.locked {
				return []string{fmt.Sprintf("%s is locked at %s, and %s would help.", knob.Path, result.Label(knob.Current), result.Label(knob.Values[p.at[k]]))}, nil
			}
		}
	}
	return nil, ctx.Err()
}
