package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
)

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Draw the saved JSON of any command again, in any format",
		Long: `Report draws what a command wrote with --format json or jsonl, without playing anything.
Only a check can be drawn as github, a check or an audit as junit, a replay as jsonl,
and ratings as svg.`,
		Example: `  balance run rookery-duel --out duel.json
  balance report duel.json --out duel.html
  balance report duel.json --metric 'uses.a1.*'`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"json", "jsonl"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	out := addOutputFlags(cmd, withFormats(reports.JSONLines, reports.JUnit, reports.GitHub, reports.SVG)...)
	view := addViewFlags(cmd)
	from := addFromFlag(cmd, out)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := during(cmd, "Reading", func() (*reports.Report, error) {
			return reports.Open(args[0], reports.OpenOptions{Metrics: view.Metrics, Cell: view.Cell, Over: view.Over, From: *from})
		})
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
	cmd.Flags().StringSliceVarP(&options.Metrics, "metric", "m", nil, "show the metric `NAME` in place of the usual ones; * and ** stand for any text (repeatable)")
	addWholeFlag(cmd, "cell", "show only cell `I`, counted from 0, in detail", 0, math.MaxInt32, func(n uint64) { options.Cell = new(int(n)) })
	cmd.Flags().StringSliceVar(&options.Over, "over", nil, "show averages over the axis `NAME` (repeatable)")
	cmd.MarkFlagsMutuallyExclusive("cell", "over")
	return options
}
