package gates

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tactics"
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
	outcome := Scenario{Name: head.Name, Source: s.source, Seed: head.Seed, RulesHash: head.RulesHash, Saved: s.saved != nil}
	for i, e := range head.Expectations {
		gate := Gate{Verdict: Undecided, Metric: e.Metric, AtLeast: e.Low, AtMost: e.High, File: s.source}
		if s.scenario != nil {
			written := s.scenario.Expectations()[i]
			gate.File, gate.Line = written.File, written.Line
		}
		for cell := range cells {
			if e.Covers(cell) {
				gate.Cell, gate.At = cell, summary.At(head.Axes, cell)
				outcome.Gates = append(outcome.Gates, gate)
			}
		}
	}
	return outcome, s.checkMetrics(ctx, outcome.Gates, cells)
}

func (s *subject) seed(o Options) uint64 {
	if o.Seed != nil {
		return *o.Seed
	}
	return s.scenario.Seed()
}

// checkMetrics refuses gates on a metric that no cell has: as an absent metric is 0,
// a slip in a name would pass any upper bound.
func (s *subject) checkMetrics(ctx context.Context, gates []Gate, cells int) error {
	unknown, known := slices.Clone(gates), map[string]bool{}
	for cell := 0; cell < cells && len(unknown) > 0; cell++ {
		names, err := s.metricNames(cell)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for _, name := range names {
			known[name] = true
		}
		unknown = slices.DeleteFunc(unknown, func(g Gate) bool { return known[g.Metric] })
	}
	var faults diag.List
	names := slices.Sorted(maps.Keys(known))
	for _, g := range slices.CompactFunc(unknown, func(g, h Gate) bool { return g.Metric == h.Metric && g.Line == h.Line }) {
		hint := cmp.Or(diag.Hint(g.Metric, names), "; `balance run --format csv` lists them all")
		faults = append(faults, diag.Diagnostic{File: g.File, Line: g.Line, Path: "expect.metric", Message: fmt.Sprintf("no metric %q%s", g.Metric, hint)})
	}
	return faults.Err()
}

func (s *subject) metricNames(cell int) (names []string, err error) {
	if s.saved != nil {
		for _, m := range s.saved.Cells[cell].Metrics {
			names = append(names, m.Name)
		}
		return names, nil
	}
	plan, err := s.compile(cell)
	if err != nil {
		return nil, err
	}
	for _, m := range plan.Metrics() {
		names = append(names, m.Name)
	}
	return names, nil
}

func (s *subject) compile(index int) (*engine.Plan, error) {
	cell, err := s.scenario.Cell(index)
	if err != nil {
		return nil, err
	}
	plan, err := tactics.Compile(cell.Setup(), engine.Options{})
	return plan, summary.InCell(s.cellName(index), err)
}

func (s *subject) cellName(index int) string {
	if s.scenario.Len() == 1 {
		return s.source
	}
	return fmt.Sprintf("%s: cell %d", s.source, index)
}

// judge decides every gate of the report, each with a chance of at most alpha to be wrong.
func (s *Suite) judge(ctx context.Context, report *Report, alpha float64, o Options) error {
	var jobs []runner.Job
	for i, sub := range s.subjects {
		outcome := &report.Scenarios[i]
		byCell := map[int][]*Gate{}
		for g := range outcome.Gates {
			gate := &outcome.Gates[g]
			byCell[gate.Cell] = append(byCell[gate.Cell], gate)
		}
		for _, cell := range slices.Sorted(maps.Keys(byCell)) {
			if sub.saved != nil {
				sub.judgeSaved(cell, byCell[cell], alpha)
			} else {
				jobs = append(jobs, sub.job(cell, byCell[cell], alpha, o))
			}
		}
	}
	return runner.Run(ctx, jobs, runner.Options{Workers: o.Workers, Progress: o.Progress})
}

// job plays a cell until all its gates are decided. A gate keeps its first verdict.
func (s *subject) job(cell int, gates []*Gate, alpha float64, o Options) runner.Job {
	first := min(cmp.Or(o.Trials, s.scenario.Trials()), tally.MaxTrials)
	looks := stats.Looks(first, cmp.Or(o.MaxTrials, max(first, DefaultMaxTrials)), alpha)
	look := func(played *runner.Played) (int64, error) {
		t := played.Tally
		names, notable := t.Names(), t.Notable()
		for _, g := range gates {
			var figure result.Estimate // exactly 0, if it cannot occur in this cell
			if slices.Contains(names, g.Metric) {
				figure = t.Sample(g.Metric).Strict(stats.LookAt(looks, t.Trials()).Alpha)
			}
			if g.decide(figure, t.Trials()); g.Verdict != Pass {
				g.Replay = s.replayCommand(s.seed(o), g, notable)
			}
		}
		if gates = slices.DeleteFunc(gates, func(g *Gate) bool { return g.Verdict != Undecided }); len(gates) == 0 {
			return 0, nil
		}
		return stats.LookAt(looks, t.Trials()+1).Trials, nil
	}
	return runner.Job{
		Name: s.cellName(cell), Seed: s.seed(o), To: looks[0].Trials, Most: looks[len(looks)-1].Trials,
		Plan: func() (*engine.Plan, error) { return s.compile(cell) }, Look: look,
	}
}

func (s *subject) judgeSaved(index int, gates []*Gate, alpha float64) {
	cell := &s.saved.Cells[index]
	for _, g := range gates {
		if g.decide(strictFigure(s.saved, cell, g.Metric, alpha), cell.Trials); g.Verdict != Pass {
			g.Replay = s.replayCommand(s.saved.Seed, g, cell.Notable)
		}
	}
}

// strictFigure widens a result's 95% interval to one that misses with chance alpha.
func strictFigure(r *result.Result, cell *result.Cell, metric string, alpha float64) result.Estimate {
	figure, present := cell.Metrics.Lookup(metric)
	if !present || r.Method == result.Exact {
		return figure
	}
	if r.Precision != 0 {
		alpha /= stats.MostPrecisionLooks // it might have stopped at any of them
	}
	kind := stats.Amount
	if result.IsShare(metric) {
		kind = stats.Share
	}
	return stats.NewLevel(stats.Alpha, cell.Trials).Recover(figure, cell.Trials, kind).Strict(alpha)
}

func (g *Gate) decide(figure result.Estimate, trials int64) {
	low, high := math.Inf(-1), math.Inf(1)
	if g.AtLeast != nil {
		low = *g.AtLeast
	}
	if g.AtMost != nil {
		high = *g.AtMost
	}
	g.Figure, g.Trials, g.Replay = figure, trials, ""
	switch {
	case low <= figure.Low && figure.High <= high:
		g.Verdict = Pass
	case figure.High < low || high < figure.Low:
		g.Verdict = Fail
	}
}
