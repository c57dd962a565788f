package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/tune"
)

// A tuner judges a scenario by its expectations, which tune confirms for a single setting.
type tuner struct {
	scenario *scenarios.Scenario
	options  Options
}

func (t *tuner) hear(ctx context.Context, settings []scenarios.Setting, seed uint64, _ bool) (*verdict, error) {
	if len(settings) == 0 { // tune needs a knob, if only to hold it still
		all := numbers(t.scenario)
		if len(all) == 0 {
			return nil, errors.New("the scenario has no number that could be changed")
		}
		settings = []scenarios.Setting{{Path: all[0].Path, Value: all[0].Current}}
	}
	o := tune.Options{Seed: new(seed - 1), Trials: t.options.Trials, Workers: t.options.Workers, Progress: t.options.Progress} // it confirms on the next seed
	for _, s := range settings {
		o.Vary = append(o.Vary, s.Path+"="+spelt(s.Value))
	}
	r, err := tune.Run(ctx, t.scenario, o)
	if err != nil {
		return nil, err
	}
	v := &verdict{sure: true, passed: r.Met, seed: seed, fights: t.scenario, record: func(to *Result, _ bool) { to.Goals = r.Goals }}
	axes := summary.Header(t.scenario, seed, result.MonteCarlo).Axes
	for _, e := range t.scenario.Expectations() {
		for _, group := range summary.Groups(summary.Expectation(e, t.scenario.Len()), axes, t.scenario.Len()) {
			judged := r.Goals[len(v.goals)] // tune lists them in this order
			g := expected(judged, group)
			if v.goals = append(v.goals, g); g.failing {
				v.obstacles = append(v.obstacles, obstacle(g, judged, e))
			}
		}
	}
	return v, nil
}

func expected(judged tune.Goal, group summary.Group) *goal {
	g := &goal{low: *cmp.Or(judged.AtLeast, new(-open)), high: *cmp.Or(judged.AtMost, new(open)), judged: judged.After.Value, known: true, scale: 1}
	g.failing = judged.After.Miss > 0 || !judged.After.Sure
	width := g.high - g.low
	if judged.Share {
		width = min(g.high, 1) - max(g.low, 0)
		if g.high >= 1 {
			g.high = open
		}
	} else {
		g.scale = cmp.Or(max(math.Abs(*cmp.Or(judged.AtLeast, new(0.0))), math.Abs(*cmp.Or(judged.AtMost, new(0.0)))), 1)
	}
	if g.low == 0 && group.Before == nil {
		g.low = -open
	}
	g.margin = min(width/4, g.scale/50)
	for _, cell := range group.Cells {
		g.terms = append(g.terms, term{cell, judged.Metric, 1 / float64(len(group.Cells))})
	}
	for _, cell := range group.Before {
		g.terms = append(g.terms, term{cell, judged.Metric, -1 / float64(len(group.Before))})
	}
	name := judged.Metric
	if group.Before != nil {
		name = "the step in " + name
	}
	name = strings.TrimSuffix(name+" at "+judged.At.String(), " at ")
	g.says = func(figure float64) string {
		if judged.Share {
			return fmt.Sprintf("%s is %.1f%%", name, 100*figure)
		}
		return fmt.Sprintf("%s is %.2f", name, figure)
	}
	return g
}

func obstacle(g *goal, judged tune.Goal, e scenarios.Expectation) string {
	where := "outside"
	if !judged.After.Sure {
		where = "at the edge of"
	}
	return fmt.Sprintf("%s, %s the band of %s:%d.", g.says(judged.After.Value), where, e.File, e.Line)
}
