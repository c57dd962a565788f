package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/result"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Play every cell of a scenario and report the results",
		Long: `Run plays each cell of a scenario's matrix many times. SCENARIO is a file or the
name of a bundled example; "balance list" shows those.`,
		Example: `  balance run rookery-duel
  balance run duel.toml --set combatants.mage.attributes.WITS=5 --precision 0.005
  balance run duel.toml --out duel.html
  balance run duel --exact`,
		Args: cobra.ExactArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	method := addMethodFlags(cmd)
	view := addViewFlags(cmd)
	out := addOutputFlags(cmd, reportFormats...)
	perform := addWatchFlag(cmd, out)
	method.spread = addSpreadFlags(cmd, out)
	for _, sampling := range []string{"trials", "precision", "shard", "checkpoint"} {
		cmd.MarkFlagsMutuallyExclusive("exact", sampling)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if method.maxStates != 0 && !method.exact {
			return errors.New("--max-states limits --exact; give that too")
		}
		if part := method.spread.part; part != nil {
			s, err := scenario.load(args[0])
			if err != nil {
				return err
			}
			if s, err = scenario.vet(cmd.Context(), s, nil, view, false); err != nil {
				return err
			}
			return method.spread.writeShard(s.Files(), func(progress func(done, total int64), w io.Writer) error {
				return batch.RunShard(cmd.Context(), s, *part, method.batchOptions(progress), w)
			})
		}
		return perform(func(ctx context.Context, uses func(...string) error) (*reports.Report, error) {
			s, err := scenario.load(args[0])
			if err != nil {
				return nil, err
			}
			if err := uses(s.Files()...); err != nil {
				return nil, err
			}
			if s, err = scenario.vet(ctx, s, nil, view, method.exact); err != nil {
				return nil, err
			}
			r, err := method.run(ctx, cmd, s)
			if err != nil {
				return nil, err
			}
			if out.format == reports.CSV {
				scenario.warn(inputWarnings(r))
			}
			if view.Scenario = shell.Word(args[0]) + inside.Of(s).Flags(); method.seed != nil {
				view.Scenario += fmt.Sprint(" --seed ", *method.seed)
			}
			return reports.Run(r, *view)
		})
	}
	return cmd
}

// inputWarnings returns, once each, the warnings that a cell was not played as it was written.
func inputWarnings(r *result.Result) []diag.Diagnostic {
	var warnings diag.List
	for _, cell := range r.Cells {
		for _, w := range cell.Warnings {
			if w.Kind == result.WarnNote || w.Kind == result.WarnInput {
				warnings = append(warnings, diag.Diagnostic{Message: w.Message})
			}
		}
	}
	return warnings.Sorted()
}

// methodFlags say how run comes by its figures.
type methodFlags struct {
	*playFlags
	spread    *spreadFlags
	precision float64
	exact     bool
	maxStates int
}

func addMethodFlags(cmd *cobra.Command) *methodFlags {
	f := &methodFlags{playFlags: addPlayFlags(cmd, "play `N` trials a cell, or at most N with --precision (default: the scenario's)")}
	addPositiveFlag(cmd, "precision", "play each cell until its win rates are known to ±`X`, such as 0.005", &f.precision)
	cmd.Flags().BoolVar(&f.exact, "exact", false, "solve each cell exactly, without sampling")
	addWholeFlag(cmd, "max-states", fmt.Sprintf("let --exact give up on a cell past `N` states (default %d)", exact.DefaultMaxStates),
		1, math.MaxInt32/2, func(n uint64) { f.maxStates = int(n) })
	return f
}

func (f *methodFlags) batchOptions(progress func(done, total int64)) batch.Options {
	return batch.Options{
		Seed: f.seed, Trials: f.trials, Precision: f.precision,
		Workers: f.workers, Progress: progress, Checkpoint: f.spread.checkpoint,
	}
}

func (f *methodFlags) run(ctx context.Context, cmd *cobra.Command, s *scenarios.Scenario) (*result.Result, error) {
	show, stop := startProgress(cmd, "Playing")
	defer stop()
	if f.exact {
		return exact.Solve(ctx, s, exact.Options{Workers: f.workers, MaxStates: f.maxStates, Progress: show})
	}
	return batch.Run(ctx, s, f.batchOptions(show))
}
