package main

import (
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/result"
)

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Draw a saved result or audit again, in any format",
		Example: `  balance run rookery-duel --out duel.json
  balance report duel.json --out duel.html
  balance report duel.json --metric 'uses.a1.*'`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	out := addOutputFlags(cmd, reportFormats...)
	view := addViewFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if audit.Holds(args[0]) {
			return redrawAudit(args[0], *view, out)
		}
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

func redrawAudit(path string, view reports.RunOptions, out *output) error {
	if view.Metrics != nil || view.Cell != nil {
		return fmt.Errorf("%s is an audit, which has no metrics or cells to choose; leave out --metric and --cell", path)
	}
	r, err := readSaved(path, audit.Read)
	if err != nil {
		return err
	}
	return out.write(reports.Audit(r))
}

func readResult(path string) (*result.Result, error) { return readSaved(path, result.Read) }

func readSaved[T any](path string, read func(io.Reader) (*T, error)) (*T, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}
