package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/compare"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff SCENARIO [CHANGED]",
		Short: "Show what a change does, trial by trial on the same dice",
		Long: `Diff plays SCENARIO as it is written, and again with --set, --override or --ruleset, and
subtracts. With a second scenario, that one is the changed version and takes those flags.
With --rev, the unchanged version is that of a git revision, and the flags apply to both.`,
		Example: `  balance diff rookery-duel --set rules.actions.firebolt.d20.resist_dc=18
  balance diff duel.toml --set rules.classes.Mage.attributes.WITS=5 --out diff.html
  cp -r rules next
  balance diff duel.toml --ruleset next`,
		Args: cobra.RangeArgs(1, 2),
	}
	scenario := addScenarioFlags(cmd)
	play := addPlayFlags(cmd, "play `N` trials a cell (default: the scenario's)")
	view := addViewFlags(cmd)
	out := addOutputFlags(cmd, reportFormats...)
	perform := addWatchFlag(cmd, out)
	rev := addRevFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *rev != "" && len(args) > 1 {
			return errors.New("--rev compares one scenario with its own past; leave out the second")
		}
		return perform(func(ctx context.Context, uses func(...string) error) (*reports.Report, error) {
			changed, err := scenario.load(args[len(args)-1])
			if err != nil {
				return nil, err
			}
			if err := uses(changed.Files()...); err != nil {
				return nil, err
			}
			var base *scenarios.Scenario
			if *rev != "" {
				base, err = loadAt(ctx, *rev, changed, args[0], scenario.Options, scenarios.Load)
			} else if base, err = loadScenario(cmd, args[0], scenarios.Options{Bases: scenario.Bases}); err == nil {
				err = uses(base.Files()...)
			}
			if err != nil {
				return nil, err
			}
			if changed, err = scenario.vet(ctx, changed, base, view, false); err != nil {
				return nil, err
			}
			show, stop := startProgress(cmd, "Comparing")
			defer stop()
			r, err := compare.Diff(ctx, base, changed, play.compareOptions(show))
			if err != nil {
				return nil, err
			}
			return reports.Run(r, *view)
		})
	}
	return cmd
}

func (f *playFlags) compareOptions(progress func(done, total int64)) compare.Options {
	return compare.Options{Seed: f.seed, Trials: f.trials, Workers: f.workers, Progress: progress}
}
