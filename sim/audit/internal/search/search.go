// Package search improves a priority list by hill climbing.
//
// Each pass tries every small edit on a few fights, and then the most promising on many
// fresh ones. It keeps the best only if that clearly beats what it had.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
)

const (
	passes    = 3
	finalists = 3
	heatFoes  = 3  // how many of the foes every edit meets
	heatShare = 10 // a heat has this many times fewer trials than a final
)

// A Problem is one combatant and those whom it must beat.
type Problem struct {
	// Fights have the combatant first on side a, and a list for everybody.
	Fights  []*model.Setup
	Actions []string // all that it may use
	Seed    uint64
	Trials  int64 // for each finalist, over all fights
	Workers int   // never changes what is found
}

// Improve returns one list that does better, over all the fights, than the list that the
// combatant has in each. It returns nil if it finds none.
func (p Problem) Improve(ctx context.Context) ([]model.Entry, error) {
	var best []model.Entry
	margin := 1 / math.Sqrt(float64(p.Trials)) // about two standard errors of a paired gain
	for pass := range passes {
		start := best
		if start == nil {
			start = p.Fights[0].Fight.Sides[0][0].Priority
		}
		lists := edits(p.Fights[0].Rules, start, p.Actions)
		scores, err := p.score(ctx, lists, p.heat(pass), p.Trials/heatShare, 2*pass)
		if err != nil {
			return nil, err
		}
		lists = append([][]model.Entry{best}, leaders(lists, scores)...)
		if scores, err = p.score(ctx, lists, p.Fights, p.Trials, 2*pass+1); err != nil {
			return nil, err
		}
		top := slices.Max(scores)
		if top < scores[0]+margin {
			break
		}
		best = lists[slices.Index(scores, top)]
	}
	return best, nil
}

// heat returns a few of the fights, and others in the next pass.
func (p Problem) heat(pass int) (fights []*model.Setup) {
	n := min(heatFoes, len(p.Fights))
	for i := range n {
		fights = append(fights, p.Fights[(pass+i*len(p.Fights)/n)%len(p.Fights)])
	}
	return fights
}

func leaders(lists [][]model.Entry, scores []float64) (best [][]model.Entry) {
	order := make([]int, len(lists))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	for _, i := range order[:min(finalists, len(order))] {
		best = append(best, lists[i])
	}
	return best
}

// score plays all lists on the dice of one round, and returns the lead of each: half of
// its wins less its losses, as a share. The nil list is the one that each fight has.
func (p Problem) score(ctx context.Context, lists [][]model.Entry, fights []*model.Setup, trials int64, round int) ([]float64, error) {
	each := max(trials/int64(len(fights)), 1)
	leads := make([]int64, len(lists)*len(fights))
	jobs := make([]runner.Job, len(leads))
	for i := range jobs {
		list, fight := lists[i/len(fights)], i%len(fights)
		jobs[i] = runner.Job{
			Seed: p.Seed + uint64(1+round*len(p.Fights)+fight), To: each,
			Plan: func() (*play.Plan, error) { return play.Compile(withList(fights[fight], list), play.Options{}) },
			Look: func(played *runner.Played) (int64, error) {
				wins, losses := played.Tally.Wins()
				leads[i] = wins - losses
				return 0, nil
			},
		}
	}
	if err := runner.Run(ctx, jobs, runner.Options{Workers: p.Workers}); err != nil {
		return nil, err
	}
	scores := make([]float64, len(lists))
	for i, lead := range leads {
		scores[i/len(fights)] += float64(lead) / float64(2*each*int64(len(fights)))
	}
	return scores, nil
}

func withList(s *model.Setup, list []model.Entry) *model.Setup {
	if list == nil {
		return s
	}
	changed, combatant := *s, *s.Fight.Sides[0][0]
	combatant.Priority = list
	changed.Fight.Sides[0] = append([]*model.Combatant{&combatant}, s.Fight.Sides[0][1:]...)
	return &changed
}
