package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/compare"
)

func newSensitivityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sensitivity SCENARIO",
		Short: "Rank what one point of each DC, cost, die, duration and stat is worth",
		Long: `Sensitivity turns each knob by one point, plays the same dice with and without the turn,
and ranks the knobs by what happens to the win rate, averaged over the cells. It finds the
knobs of whatever takes part in the fights, unless --vary names some.`,
		Example: `  balance sensitivity rookery-duel --cell 0
  balance sensitivity duel.toml --vary 'rules.actions.*.d20.*' --metric duration`,
		Args: cobra.ExactArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	play := addPlayFlags(cmd, "play `N` trials for each turn, shared among the cells (default: the scenario's)")
	var question compare.Question
	cmd.Flags().StringArrayVar(&question.Paths, "vary", nil, "turn only the knobs at `PATH`; * and ** are wildcards (repeatable)")
	cmd.Flags().StringVarP(&question.Metric, "metric", "m", "", "watch the metric `NAME` (default win.a)")
	addWholeFlag(cmd, "cell", "play only cell `I`, counted from 0", 0, math.MaxInt32, func(n uint64) { question.Cell = new(int(n)) })
	out := addOutputFlags(cmd, reportFormats...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		show, stop := startProgress(cmd, "Turning knobs")
		r, err := compare.Sensitivity(cmd.Context(), s, question, play.compareOptions(show))
		if stop(); err != nil {
			return err
		}
		return out.write(reports.Sensitivity(r))
	}
	return cmd
}
