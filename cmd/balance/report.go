package main

import (
	"fmt"
	"math"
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
		report, err := reports.Run(r, *view)
		if err != nil {
			return err
		}
		return out.write(report)
	}
	return cmd
}

// addViewFlags gives cmd the flags that choose what the report of a run shows.
func addViewFlags(cmd *cobra.Command) *reports.RunOptions {
	options := &reports.RunOptions{}
	cmd.Flags().StringSliceVarP(&options.Metrics, "metric", "m", nil, "show the metric `NAME` in place of the usual ones; * is a wildcard (repeatable)")
	addWholeFlag(cmd, "cell", "show only cell `I`, counted from 0, in detail", 0, math.MaxInt32, func(n uint64) { options.Cell = new(int(n)) })
	return options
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
