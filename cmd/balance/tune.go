package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/writeback"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/tune"
)

func newTuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune SCENARIO --vary PATH=VALUES",
		Short: "Find the values that meet a target",
		Long: `Tune turns knobs until the targets are met, changes the rules as little as it can, and
confirms the answer on fresh dice. Without --target it aims for the scenario's [[expect]].

A knob is a path, in which * and ** are wildcards, and its values:
  PATH=8..18   PATH=0.5..2:0.25   PATH=+-3   PATH=+-25%   PATH=d4,d6,d8   PATH=1d8,2d6

A target holds in every cell, unless it says otherwise. decided.a is side a's share of
the fights that either side won.
  win.a=0.5   duration=6..9   timeout=..0.01   'win.a=0.5 where level=1,5'
  'decided.a=0.45..0.55 over foe where class!=foe'

Exit status: 0 met, 1 no setting fits, 2 bad input, 3 undecided within the trials.`,
		Example: `  balance tune duel.toml --vary rules.actions.flame_lance.d20.cast_dc=8..18 --target win.a=0.45..0.55
  balance tune duel.toml --vary 'rules.actions.*.d20.*_dc=+-3' --save tuned.toml`,
		Args: cobra.ExactArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	play := addPlayFlags(cmd, fmt.Sprintf("play a setting for at most `N` trials a cell (default %d)", tune.DefaultTrials))
	addAlias(cmd, "max-trials", "trials")
	var options tune.Options
	cmd.Flags().StringArrayVar(&options.Vary, "vary", nil, "turn the knobs at `PATH=VALUES` (repeatable)")
	cmd.Flags().StringArrayVar(&options.Targets, "target", nil, "aim for `METRIC=VALUE` or METRIC=LOW..HIGH (repeatable)")
	addPositiveFlag(cmd, "tolerance", fmt.Sprintf("let a figure be `X` from a target's value (default %v)", tune.DefaultTolerance), &options.Tolerance)
	apply := addApplyFlag(cmd)
	out := addOutputFlags(cmd, reportFormats...)
	save := addSaveFlag(out)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		sources, err := writeback.Remember(s, args[0])
		if err != nil {
			return err
		}
		show, stop := startProgress(cmd, "Tuning")
		options.Seed, options.Trials, options.Workers, options.Progress = play.seed, play.trials, play.workers, show
		options.Sweeps = out.format == reports.HTML
		r, err := tune.Run(cmd.Context(), s, options)
		if stop(); err != nil {
			return err
		}
		if err := save.write(r.Override); err != nil {
			return err
		}
		if *apply && r.Met {
			if r.Applied, err = sources.Apply(tuned(r)...); err != nil {
				return err
			}
		} else if *apply {
			fmt.Fprintln(cmd.ErrOrStderr(), notApplied)
		}
		if err := out.write(reports.Tune(r, save.path)); err != nil || r.Met {
			return err
		}
		if r.Undecided {
			return exitUndecided
		}
		return exitFailed
	}
	return cmd
}

func addSaveFlag(out *output) *outFile {
	return out.addExtra("save", "write the best setting to `FILE`, as an override")
}

func addApplyFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("apply", false, "write each change where its value came from, if the targets are met")
}

const notApplied = "--apply: nothing is written, as no setting is shown to fit"

// tuned returns the changes of the best setting.
func tuned(r *tune.Result) (settings []scenarios.Setting) {
	for _, k := range r.Knobs {
		if k.Changed {
			settings = append(settings, scenarios.Setting{Path: k.Path, Value: r.Best[k.Path]})
		}
	}
	return settings
}
