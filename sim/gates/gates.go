// Package gates judges scenarios against their expectations and their baselines.
//
// Each expectation in each cell, or in each average of cells, is a gate. It passes
// when its interval is inside its band and fails when that is outside; until then more
// trials are played, up to a limit. One error budget is shared out over all gates and
// all looks at them, so a suite that grows does not become flaky.
package gates

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// What Options mean when they are left at zero.
const (
	DefaultErrorBudget = 0.01
	DefaultMaxTrials   = 1_000_000
	DefaultTolerance   = 0.02
)

// Options adjust a check.
type Options struct {
	// ErrorBudget is the most that the chance of any wrong verdict may be.
	ErrorBudget float64
	// Seed, if set, replaces each scenario's.
	Seed *uint64
	// Trials, if not 0, replaces each scenario's number, at which gates are first judged.
	Trials int64
	// MaxTrials is the most that a cell plays to decide its gates. Left at zero, it is
	// never below the first number.
	MaxTrials int64

	// Baseline, if set, is a folder with a NAME.json for each scenario, or a .json file
	// for the only one. Scenarios are played with their baseline's seed and trials.
	Baseline string
	// Tolerance, if set, is how far a figure may drift: a share by that much, and any
	// other by that part of its size or of 1, whichever is more.
	Tolerance *float64
	// Strict fails any figure that differs from the baseline at all.
	Strict bool
	// Update writes the baselines, and so accepts what differs.
	Update bool

	// Workers is how many trials are played at once; 0 means one on each core.
	Workers int
	// Progress, if set, is called a few times a second. It starts again for each look and baseline.
	Progress func(done, total int64)
}

func (o Options) check() error {
	switch {
	case o.ErrorBudget != 0 && !(o.ErrorBudget >= 1e-9 && o.ErrorBudget <= 0.5):
		return fmt.Errorf("the error budget must be from 1e-9 to 0.5, not %v; for 1%%, give 0.01", o.ErrorBudget)
	case o.Tolerance != nil && !(*o.Tolerance >= 0 && *o.Tolerance < 1):
		return fmt.Errorf("the tolerance must be from 0 to below 1, not %v; for 2 points, give 0.02", *o.Tolerance)
	case o.Baseline == "" && (o.Strict || o.Update || o.Tolerance != nil):
		return errors.New("--strict, --tolerance and --update need a baseline; name its folder with --baseline")
	}
	return cmp.Or(tally.CheckTrials(o.Trials), tally.CheckTrials(o.MaxTrials))
}

// Check judges the suite. A suite with nothing to judge is an error, and so is an
// expectation on a metric that no cell of its scenario has.
func (s *Suite) Check(ctx context.Context, o Options) (*Report, error) {
	if err := misuse.Nil(s, ctx); err != nil {
		return nil, err
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	report := &Report{Format: result.Format, Version: version.String(), ErrorBudget: cmp.Or(o.ErrorBudget, DefaultErrorBudget)}
	gates := 0
	for _, sub := range s.subjects {
		outcome, err := sub.outline(ctx, o)
		if err != nil {
			return nil, err
		}
		report.Scenarios, gates = append(report.Scenarios, outcome), gates+len(outcome.Gates)
	}
	if gates == 0 && o.Baseline == "" {
		return nil, errors.New("nothing to check: add an [[expect]] to a scenario, or compare with --baseline")
	}
	baselines, err := s.readBaselines(o)
	if err != nil {
		return nil, err
	}
	if err := s.vet(ctx, baselines, o); err != nil {
		return nil, err
	}
	budget := report.ErrorBudget
	if gates > 0 && len(baselines) > 0 {
		budget /= 2
	}
	if err := s.judge(ctx, report, budget/float64(max(gates, 1)), o); err != nil {
		return nil, err
	}
	if err := s.compare(ctx, report, baselines, budget, o); err != nil {
		return nil, err
	}
	report.Verdict = report.worst()
	return report, nil
}

func (r *Report) worst() Verdict {
	verdict := Pass
	for _, s := range r.Scenarios {
		for _, g := range s.Gates {
			verdict = worse(verdict, g.Verdict)
		}
		if s.Baseline != nil {
			verdict = worse(verdict, s.Baseline.Verdict)
		}
	}
	return verdict
}
