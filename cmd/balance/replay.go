package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/result"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay SCENARIO",
		Short: "Tell one trial blow by blow",
		Long: `Replay plays one trial alone, exactly as a run with the same seed plays it, and shows
each die, modifier and outcome. Tables, Markdown and HTML show a very long trial in parts;
CSV and JSON hold all of it.`,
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
	out := addOutputFlags(cmd, reports.Table, reports.JSONLines, reports.JSON, reports.CSV, reports.Markdown, reports.HTML, reports.XLSX)
	from := addFromFlag(cmd, out)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		options.Seed = *cmp.Or(seed, new(s.Seed()))
		_, stop := startProgress(cmd, "Setting up")
		head, play, err := sim.Watch(s, options)
		if stop(); err != nil {
			return err
		}
		var failure error // a trial that fails is shown up to the failure
		events := func(yield func(result.Event) bool) {
			if !out.isStreamed() {
				_, stop := startProgress(cmd, "Playing")
				defer stop()
			}
			failure = play(func(e result.Event) bool { return cmd.Context().Err() == nil && yield(e) })
		}
		err = out.write(reports.ReplayStream(head, events, *from))
		return cmp.Or(err, failure)
	}
	return cmd
}

// addFromFlag gives cmd --from, which chooses a part of a long replay. It must have out already.
func addFromFlag(cmd *cobra.Command, out *output) *int {
	from := new(int)
	addWholeFlag(cmd, "from", "tell a replay from event `N`, counted from 0", 0, math.MaxInt32, func(n uint64) { *from = int(n) })
	checkOutput := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		err := checkOutput(cmd, args)
		if err == nil && *from != 0 && out.isStreamed() {
			err = fmt.Errorf("--from: %s holds every event; leave the flag out, or choose table, markdown or html", out.format)
		}
		return err
	}
	return from
}

// isStreamed reports whether a replay is written while it is played.
func (o *output) isStreamed() bool {
	return o.format == reports.JSON || o.format == reports.JSONLines || o.format == reports.CSV
}
