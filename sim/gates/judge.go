package gates

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// outline lists a subject's gates, all undecided.
func (s *subject) outline(ctx context.Context, o Options) (Scenario, error) {
	head, cells := s.saved, 0
	if head != nil {
		cells = len(head.Cells)
	} else {
		head, cells = summary.Header(s.scenario, s.seed(o), result.MonteCarlo), s.scenario.Len()
	}
	slips, err := summary.Slips(ctx, head, head.Expectations, cells, s.metricNames)
	if err != nil {
		return Scenario{}, err
	}
	outcome := Scenario{Name: head.Name, Source: s.source, Seed: head.Seed, RulesHash: head.RulesHash, Saved: s.saved != nil}
	var faults diag.List
	for i, e := range head.Expectations {
		file, line := s.source, 0
		if s.scenario != nil {
			written := s.scenario.Expectations()[i]
			file, line = written.File, written.Line
		}
		if slips[i] != "" {
			faults = append(faults, diag.Diagnostic{File: file, Line: line, Path: "expect", Message: slips[i]})
		}
		for _, gate := range undecided(e, head, cells) {
			gate.File, gate.Line = file, line
			outcome.Gates = append(outcome.Gates, gate)
		}
	}
	return outcome, faults.Err()
}

// undecided returns the gates of an expectation.
func undecided(e result.Expectation, head *result.Result, cells int) (gates []Gate) {
	for _, group := range summary.Groups(e, head.Axes, cells) {
		gates = append(gates, Gate{
			Verdict: Undecided, Metric: e.Metric, Share: head.IsShare(e.Metric), Over: e.Over, AtLeast: e.AtLeast, AtMost: e.AtMost,
			Cells: group.Cells, At: group.At, From: group.From, Before: group.Before,
		})
	}
	return gates
}

func (s *subject) seed(o Options) uint64 { return *cmp.Or(o.Seed, new(s.scenario.Seed())) }

func (s *subject) metricNames(cell int) (names []string, err error) {
	if s.saved == nil {
		names, err = summary.MetricNames(s.scenario, nil, cell)
		return names, summary.InCell(s.cellName(cell), err)
	}
	for _, m := range s.saved.Cells[cell].Metrics {
		names = append(names, m.Name)
	}
	return names, nil
}

func (s *subject) cellName(index int) string {
	if s.scenario.Len() == 1 {
		return s.source
	}
	return fmt.Sprintf("%s: cell %d", s.source, index)
}

// judge decides every gate of the report, each with a chance of at most alpha to be wrong.
func (s *Suite) judge(ctx context.Context, report *Report, alpha float64, o Options) error {
	for i, sub := range s.subjects {
		outcome := &report.Scenarios[i]
		if sub.saved == nil {
			if err := sub.play(ctx, outcome.Gates, alpha, o); err != nil {
				return err
			}
			continue
		}
		for g := range outcome.Gates {
			sub.decide(&outcome.Gates[g], savedCells{sub.saved}, outcome.Seed, alpha)
		}
	}
	return nil
}

// play goes from look to look, in the cells of the gates that are still undecided.
func (s *subject) play(ctx context.Context, gates []Gate, alpha float64, o Options) error {
	first := min(cmp.Or(o.Trials, s.scenario.Trials()), tally.MaxTrials)
	var earlier playedCells
	for _, look := range stats.Looks(first, cmp.Or(o.MaxTrials, max(first, DefaultMaxTrials)), alpha) {
		open, played := []*Gate{}, playedCells{}
		for i := range gates {
			if gates[i].Verdict == Undecided {
				open = append(open, &gates[i])
				for _, cell := range slices.Concat(gates[i].Cells, gates[i].Before) {
					played[cell] = earlier[cell]
				}
			}
		}
		if len(open) == 0 {
			break
		}
		if err := s.playOn(ctx, played, look.Trials, o); err != nil {
			return err
		}
		for _, g := range open {
			s.decide(g, played, s.seed(o), look.Alpha)
		}
		earlier = played
	}
	return nil
}

// playOn brings each cell's tally, which is nil at first, up to so many trials.
func (s *subject) playOn(ctx context.Context, played playedCells, trials int64, o Options) error {
	cells, wanted := slices.Sorted(maps.Keys(played)), inside.Of(s.scenario).Wanted()
	jobs, totals := make([]runner.Job, len(cells)), make([]*tally.Tally, len(cells))
	for i, cell := range cells {
		name, earlier := s.cellName(cell), played[cell]
		jobs[i] = runner.Job{Name: name, Seed: s.seed(o), To: trials, Wanted: wanted}
		if earlier != nil {
			jobs[i].From = earlier.Trials()
		}
		jobs[i].Plan = func() (*play.Plan, error) {
			plan, err := summary.Compile(s.scenario, nil, cell)
			return plan, summary.InCell(name, err)
		}
		jobs[i].Look = func(more *runner.Played) (int64, error) {
			if totals[i] = more.Tally; earlier != nil {
				totals[i].Merge(earlier)
			}
			return 0, nil
		}
	}
	err := runner.Run(ctx, jobs, runner.Options{Workers: o.Workers, Progress: o.Progress})
	for i, cell := range cells {
		played[cell] = totals[i]
	}
	return err
}

// decide weighs a gate and, unless it passes, finds a trial that shows why.
func (s *subject) decide(g *Gate, e evidence, seed uint64, alpha float64) {
	g.Replay = ""
	if g.weigh(e, alpha); g.Verdict != Pass {
		cell := g.culprit(e)
		g.Replay = s.replayCommand(seed, g.Metric, cell, e.notable(cell))
	}
}

// weigh gives a gate the verdict that the evidence bears out, if any.
func (g *Gate) weigh(e evidence, alpha float64) {
	g.Figure, g.Trials = g.figure(e, alpha), e.trials(g.Cells[0])
	switch low, high := g.band(); {
	case low <= g.Figure.Low && g.Figure.High <= high:
		g.Verdict = Pass
	case g.Figure.High < low || high < g.Figure.Low:
		g.Verdict = Fail
	}
}

// Of returns the gates of one expectation as a result shows them. They share no error
// budget: each has an interval that holds at least 95% of the time. A nil result has none.
func Of(r *result.Result, e result.Expectation) []Gate {
	if r == nil {
		return nil
	}
	gates := undecided(e, r, len(r.Cells))
	for i := range gates {
		gates[i].weigh(savedCells{r}, stats.Alpha)
	}
	return gates
}
