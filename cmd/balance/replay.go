package main

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay SCENARIO",
		Short: "Tell one trial blow by blow",
		Long: `Replay plays one trial alone, exactly as a run with the same seed plays it, and shows
each die, modifier and outcome.`,
		Example: `  balance replay rookery-duel --cell 3 --trial 17
  balance replay duel.toml --format jsonl`,
		Args: cobra.ExactArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	var options sim.ReplayOptions
	var seed *uint64
	addSeedFlag(cmd, &seed)
	addCellFlag(cmd, "replay a trial of cell `I`, counted from 0", &options.Cell)
	addWholeFlag(cmd, "trial", "replay trial `K`, counted from 0", 0, math.MaxInt64, func(n uint64) { options.Trial = int64(n) })
	out := addOutputFlags(cmd, reports.Table, reports.JSONLines, reports.JSON, reports.CSV, reports.Markdown, reports.HTML)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		options.Seed = *cmp.Or(seed, new(s.Seed()))
		replay, failure := sim.Replay(s, options)
		if replay == nil {
			return failure
		}
		// A trial that failed is shown up to the failure.
		return cmp.Or(out.write(reports.Replay(replay)), failure)
	}
	return cmd
}
