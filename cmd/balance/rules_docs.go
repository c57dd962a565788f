package main

import (
	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
)

func newRulesDocsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "docs RULESET",
		Short:   "Write a rulebook's tables from the resolved rules",
		Example: "  balance rules docs rookery --out rulebook.md",
		Args:    cobra.ExactArgs(1),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd, reports.Markdown, reports.HTML, reports.Table, reports.XLSX)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		ruleset, err := loadRules(out, args[0], opts)
		if err != nil {
			return err
		}
		return out.write(reports.Rulebook(ruleset))
	}
	return cmd
}
