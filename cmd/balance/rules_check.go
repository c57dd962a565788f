package main

import (
	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
)

func newRulesCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check RULESET",
		Short: "Find every error in a ruleset",
		Long:  "Load a ruleset and list all its errors and warnings, each with its file and line. Errors exit 2.",
		Example: `  balance rules check rules
  balance rules check rookery --format json`,
		Args: cobra.ExactArgs(1),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd, reports.Table, reports.JSON, reports.Markdown, reports.XLSX)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		ruleset, faults := during(cmd, "Loading", func() (*rules.Ruleset, error) { return rules.Load(args[0], *opts) })
		if faults == nil {
			if err := out.spare(ruleset.Files()...); err != nil {
				return err
			}
			faults = ruleset.CheckLayers()
		}
		if faults != nil && out.format != reports.JSON {
			return faults
		}
		if err := out.write(reports.RulesCheck(ruleset, faults)); err != nil || faults == nil {
			return err
		}
		return exitBadInput
	}
	return cmd
}
