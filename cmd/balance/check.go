package main

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/gates"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check SCENARIO...",
		Short: "Judge scenarios against their expectations and baselines",
		Long: `Check judges each [[expect]] in each cell. It passes when the figure's interval is inside
the band, fails when it is outside, and otherwise plays more trials, up to --max-trials.
A SCENARIO may also be a folder of them, or a result saved as .json.

Exit status: 0 passed, 1 failed, 2 bad input or nothing to check, 3 undecided.`,
		Example: `  balance check duel.toml
  balance check . --baseline baselines --update
  balance check . --baseline baselines --format junit --out balance.xml`,
		Args: cobra.MinimumNArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	play := addPlayFlags(cmd, "first judge at `N` trials a cell (default: the scenario's)")
	options := addGateFlags(cmd)
	out := addOutputFlags(cmd, withFormats(reports.JUnit, reports.GitHub)...)
	perform := addWatchFlag(cmd, out)
	cmd.MarkFlagsMutuallyExclusive("strict", "tolerance")
	cmd.MarkFlagsMutuallyExclusive("update", "watch")
	cmd.RunE = func(cmd *cobra.Command, sources []string) error {
		options.Seed, options.Trials, options.Workers = play.seed, play.trials, play.workers
		return perform(func(ctx context.Context, uses func(...string) error) (*reports.Report, error) {
			suite, err := during(cmd, "Loading", func() (*gates.Suite, error) { return gates.Load(sources, scenario.Options) })
			if err != nil {
				return nil, err
			}
			if err := uses(suite.Files(*options)...); err != nil {
				return nil, err
			}
			scenario.warn(suite.Warnings())
			show, stop := startProgress(cmd, "Checking")
			defer stop()
			options.Progress = show
			report, err := suite.Check(ctx, *options)
			if err != nil {
				return nil, err
			}
			return reports.Check(report), verdictStatus[report.Verdict]
		})
	}
	return cmd
}

var verdictStatus = map[gates.Verdict]error{gates.Fail: exitFailed, gates.Undecided: exitUndecided}

func addGateFlags(cmd *cobra.Command) *gates.Options {
	o := &gates.Options{}
	addPositiveFlag(cmd, "error-budget",
		fmt.Sprintf("let luck make any verdict wrong with a chance of `P` at most (default %v)", gates.DefaultErrorBudget), &o.ErrorBudget)
	addWholeFlag(cmd, "max-trials", fmt.Sprintf("call a gate undecided after `N` trials (default %d)", gates.DefaultMaxTrials),
		1, math.MaxInt64, func(n uint64) { o.MaxTrials = int64(n) })
	cmd.Flags().StringVar(&o.Baseline, "baseline", "", "compare with the baselines in the folder `PATH`, or with that .json file")
	addDecimalFlag(cmd, "tolerance", fmt.Sprintf("let a figure drift from its baseline by `X` (default %v)", gates.DefaultTolerance),
		func(x float64) error { o.Tolerance = &x; return nil })
	cmd.Flags().BoolVar(&o.Strict, "strict", false, "demand exactly the figures of the baselines")
	cmd.Flags().BoolVar(&o.Update, "update", false, "write the baselines, accepting what differs")
	return o
}
