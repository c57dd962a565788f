package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/knobs"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A problem is what may be turned and what must hold.
type problem struct {
	scenario    *scenarios.Scenario
	axes        []result.Axis
	knobs       []knobs.Knob
	goals       []goal
	metrics     []string // of the goals, each once
	cells       []int    // likewise
	wanted      *metric.Wanted
	mostTrials  int64 // for a setting in a cell
	askedTrials int64 // the same, or 0 if it is the default
	workers     int
	progress    progress
}

// A position holds, for each knob, the index of one of its values.
type position []int

func (at position) key() string { return fmt.Sprint([]int(at)) }

func (at position) with(knob, value int) position {
	moved := slices.Clone(at)
	moved[knob] = value
	return moved
}

func newProblem(ctx context.Context, s *scenarios.Scenario, head *result.Result, o Options) (*problem, error) {
	if err := tally.CheckTrials(o.Trials); err != nil {
		return nil, err
	}
	switch {
	case len(o.Vary) == 0:
		return nil, errors.New("nothing to tune; name a knob, as in --vary rules.actions.firebolt.d20.cast_dc=8..18")
	case !(o.Tolerance >= 0 && o.Tolerance <= 1e15):
		return nil, fmt.Errorf("the tolerance must be a number above 0, not %v", o.Tolerance)
	}
	p := &problem{scenario: s, axes: head.Axes, mostTrials: cmp.Or(o.Trials, DefaultTrials), askedTrials: o.Trials, workers: o.Workers, progress: progress{show: o.Progress}}
	targets, err := targetsOf(s, head, o.Targets, cmp.Or(o.Tolerance, DefaultTolerance))
	if err != nil {
		return nil, err
	}
	if err := p.aim(ctx, head, targets); err != nil {
		return nil, err
	}
	if p.knobs, err = knobs.Parse(s, o.Vary); err != nil {
		return nil, fmt.Errorf("vary %w", err)
	}
	return p, nil
}

// aim sets a goal for each cell that a target covers, or each group that it averages.
func (p *problem) aim(ctx context.Context, head *result.Result, targets []target) error {
	var bands []result.Expectation
	for _, t := range targets {
		band := summary.Expectation(t.Expectation, p.scenario.Len())
		bands, t.ofShare, t.canBeNegative = append(bands, band), head.IsShare(t.Metric), summary.Signed(head, band)
		if len(t.Over) > 0 && inside.Of(p.scenario).Wanted().IsPercentile(t.Metric) {
			return fmt.Errorf("%s: tune cannot aim for an average of percentiles; leave out over, or aim for the mean", t.source)
		}
		if !slices.Contains(p.metrics, t.Metric) {
			p.metrics = append(p.metrics, t.Metric)
		}
		for _, group := range summary.Groups(band, p.axes, p.scenario.Len()) {
			g := newGoal(t, group)
			g.column = slices.Index(p.metrics, t.Metric)
			p.goals, p.cells = append(p.goals, g), append(p.cells, g.cells()...)
		}
	}
	slices.Sort(p.cells)
	p.cells = slices.Compact(p.cells)
	if len(p.goals) == 0 {
		return fmt.Errorf("%s: there is no step to aim for, as its axis has one value", targets[0].source)
	}
	p.scenario = inside.Of(p.scenario).Asking(p.metrics...)
	p.wanted = inside.Of(p.scenario).Wanted()
	slips, err := summary.Slips(ctx, head, bands, p.scenario.Len(), func(cell int) ([]string, error) {
		return summary.MetricNames(p.scenario, p.axes, cell)
	})
	for i, slip := range slips {
		if slip != "" {
			return fmt.Errorf("%s: %s", targets[i].source, slip)
		}
	}
	return err
}

// start returns the position nearest to the current rules.
func (p *problem) start() position {
	at := make(position, len(p.knobs))
	for i, k := range p.knobs {
		at[i] = k.Nearest()
	}
	return at
}

// distance adds up each knob's move from the current rules, as a share of its range.
func (p *problem) distance(at position) (sum float64) {
	for i, value := range at {
		sum += p.knobs[i].Distances[value]
	}
	return sum
}

// settings returns those that differ from the current rules.
func (p *problem) settings(at position) []scenarios.Setting {
	var settings []scenarios.Setting
	for i, value := range at {
		if k := p.knobs[i]; k.Changes(value) {
			settings = append(settings, scenarios.Setting{Path: k.Path, Value: k.Values[value]})
		}
	}
	return settings
}

// describe starts an error that only some setting meets.
func (p *problem) describe(at position) string {
	var parts []string
	for _, s := range p.settings(at) {
		parts = append(parts, s.Path+"="+result.Label(s.Value))
	}
	if len(parts) == 0 {
		return ""
	}
	return "with " + strings.Join(parts, ", ")
}

// everyPosition returns them all, or nil if they are too many to try.
func (p *problem) everyPosition() []position {
	const mostOfOneKnob, mostCells = 64, 256
	count := 1
	for _, k := range p.knobs {
		if count *= len(k.Values); count*len(p.cells) > mostCells && (len(p.knobs) > 1 || count > mostOfOneKnob) {
			return nil
		}
	}
	all := make([]position, count)
	for i := range all {
		rest := i
		for _, k := range p.knobs {
			all[i], rest = append(all[i], rest%len(k.Values)), rest/len(k.Values)
		}
	}
	return all
}

// norm returns the root of the summed squares of something about each goal.
func (p *problem) norm(of func(i int, g *goal) float64) float64 {
	sum := 0.0
	for i := range p.goals {
		x := of(i, &p.goals[i])
		sum += float64(x * x)
	}
	return math.Sqrt(sum)
}

// progress shows work of unknown length: each part takes a share of what is left of the bar.
type progress struct {
	show func(done, total int64)
	done float64
}

func (p *progress) part(share float64) func(done, total int64) {
	if p.show == nil {
		return nil
	}
	const steps = 1_000_000
	from, length := p.done, (1-p.done)*share
	p.done += length
	return func(done, total int64) {
		p.show(int64(steps*(from+length*float64(done)/float64(max(total, 1)))), steps)
	}
}
