package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/result"
)

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of a run or an audit into its result",
		Long: `Merge joins the files that --shard wrote, in any order, into exactly what the whole
run would have written. It names any shard that is missing, repeated, truncated or
of another run. The shards of an audit give that audit's exit status too.`,
		Example: `  balance run rookery-duel --shard 0/2 --out part0.json
  balance run rookery-duel --shard 1/2 --out part1.json
  balance merge part0.json part1.json --out duel.json`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	out := addOutputFlags(cmd, reports.JSON, reports.Table, reports.CSV, reports.Markdown, reports.HTML, reports.XLSX)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if slices.ContainsFunc(paths, audit.Holds) {
			r, err := during(cmd, "Merging", func() (*audit.Result, error) { return audit.Merge(paths...) })
			if err != nil {
				return err
			}
			return cmp.Or(out.write(reports.Audit(r)), auditStatus(r))
		}
		r, err := during(cmd, "Merging", func() (*result.Result, error) { return batch.Merge(paths...) })
		if err != nil {
			return err
		}
		report, err := reports.Run(r, reports.RunOptions{})
		if err != nil {
			return err
		}
		return out.write(report)
	}
	return cmd
}
