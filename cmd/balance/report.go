package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/result"
)

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Draw a saved result again, in any format",
		Example: `  balance run rookery-duel --out duel.json
  balance report duel.json --out duel.html
  balance report duel.json --metric 'uses.a1.*'`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	out := addOutputFlags(cmd, reportFormats...)
	view := addViewFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r, err := readResult(args[0])
		if err != nil {
			return err
		}
		report, err := reports.Run(r, view())
		if err != nil {
			return err
		}
		return out.write(report)
	}
	return cmd
}

// addViewFlags gives cmd the flags that choose what the report of a run shows.
func addViewFlags(cmd *cobra.Command) func() reports.RunOptions {
	metrics := cmd.Flags().StringSliceP("metric", "m", nil, "show the metric `NAME` in place of the usual ones; * is a wildcard (repeatable)")
	cell := cmd.Flags().Int("cell", 0, "show only cell `I`, counted from 0, in detail")
	return func() reports.RunOptions {
		options := reports.RunOptions{Metrics: *metrics}
		if cmd.Flags().Changed("cell") {
			options.Cell = cell
		}
		return options
	}
}

func readResult(path string) (*result.Result, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := result.Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}
