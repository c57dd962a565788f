package tune

import (
	"context"
	"slices"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
)

// confirm measures the current rules and the winner of the race on fresh dice, and the
// runner-up too unless the winner surely fits. It fills in the verdict and the goals, and
// returns the best position.
func (p *problem) confirm(ctx context.Context, r *Result, winners finalists) (position, error) {
	t := p.confirmingTable(r.FreshSeed, len(winners.positions))
	field, err := t.seat(ctx, append([]position{nil}, winners.positions...)...)
	if err != nil {
		return nil, err
	}
	before, field := field[0], field[1:]
	for i, c := range field {
		if _, err := t.contest(ctx, []*candidate{c}, keepAll); err != nil {
			return nil, err
		}
		if p.standing(c).surelyFits() {
			field = field[i : i+1]
			break
		}
	}
	if len(field) > 1 && byMerit(p.standing(field[1]), p.standing(field[0])) < 0 {
		slices.Reverse(field)
	}
	best := p.standing(field[0])
	r.Met = best.surelyFits()
	r.Undecided = !r.Met && (best.mayFit() || winners.othersMayFit)
	if r.Met {
		field = field[:1]
	}
	if field[0].distance == 0 {
		before = field[0]
	} else if err := t.advance(ctx, []*candidate{before}, make([]bool, len(p.goals)), 0); err != nil {
		return nil, err
	}
	r.Best = p.values(field[0].at)
	for i := range p.goals {
		g := &p.goals[i]
		described := Goal{
			Metric: g.Metric, Share: g.ofShare, AtLeast: summary.Edge(g.Low), AtMost: summary.Edge(g.High), At: g.At, From: g.From, Over: g.Over,
			Before: p.figure(before, i), After: p.figure(field[0], i),
		}
		if len(field) > 1 {
			described.RunnerUp = new(p.figure(field[1], i))
		}
		r.Goals = append(r.Goals, described)
	}
	if len(field) > 1 {
		r.RunnerUp = p.values(field[1].at)
	}
	return field[0].at, nil
}

// confirmingTable shares the error budget over the goals of the winners and of the current rules.
func (p *problem) confirmingTable(seed uint64, winners int) *table {
	t := p.newTable(seed, p.scenario.Trials(), p.mostTrials, errorBudget/float64((1+winners)*len(p.goals)))
	t.patient = true
	return t
}

func (p *problem) figure(c *candidate, goal int) Figure {
	g, e := &p.goals[goal], c.figures[goal]
	return Figure{Estimate: e, Trials: c.trials[goal], Miss: jsonfile.Round(g.likelyMiss(e, 0), 7), Sure: g.sure(e)}
}

func (p *problem) values(at position) map[string]any {
	values := map[string]any{}
	for i, k := range p.knobs {
		values[k.Path] = k.Values[at[i]]
	}
	return values
}

// describeKnobs fills in the knobs, with sweeps if they would make a few readable charts.
func (p *problem) describeKnobs(ctx context.Context, r *Result, best position, sweeps bool) (err error) {
	const mostSweeps, mostGoals = 4, 7
	changes := len(p.settings(best))
	for i, k := range p.knobs {
		described := Knob{Path: k.Path, Before: k.Current, Changed: k.Changes(best[i])}
		described.AtLimit = described.Changed && (best[i] == 0 || best[i] == len(k.Values)-1)
		if sweeps && len(p.goals) <= mostGoals && (len(p.knobs) == 1 || described.Changed && changes <= mostSweeps) {
			if described.Sweep, err = p.sweep(ctx, r.FreshSeed, best, i); err != nil {
				return err
			}
		}
		r.Knobs = append(r.Knobs, described)
	}
	return nil
}

// sweep plays evenly spaced values of one knob, among them the best.
func (p *problem) sweep(ctx context.Context, seed uint64, best position, knob int) ([]Point, error) {
	const mostPoints, trials = 21, 2000
	values := p.knobs[knob].Values
	gap := (len(values) + mostPoints - 1) / mostPoints
	var positions []position
	for value := best[knob] % gap; value < len(values); value += gap {
		positions = append(positions, best.with(knob, value))
	}
	t := p.newTable(seed, trials, trials, stats.Alpha)
	field, err := t.seat(ctx, positions...)
	if err != nil {
		return nil, err
	}
	if err := t.advance(ctx, field, make([]bool, len(p.goals)), 0); err != nil {
		return nil, err
	}
	points := make([]Point, len(field))
	for i, c := range field {
		points[i] = Point{Value: values[c.at[knob]], Figures: c.figures}
	}
	return points, nil
}
