package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
)

func newRulesExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export RULESET --class CLASS",
		Short: "Write a class's abilities as a table for a spreadsheet",
		Long: `Write the actions that a class unlocks as a table that [[ability_tables]] reads back.
Whatever a row cannot hold is listed on standard error.`,
		Example: "  balance rules export rookery --class Wizard --out wizard.csv",
		Args:    cobra.ExactArgs(1),
	}
	class := cmd.Flags().String("class", "", "export `CLASS`")
	_ = cmd.MarkFlagRequired("class") // fails only for a flag that does not exist
	opts := addRulesetFlags(cmd)
	const tsv reports.Format = "tsv"
	out := addOutputFlags(cmd, reports.CSV, tsv)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ruleset, err := loadRules(out, args[0], opts)
		if err != nil {
			return err
		}
		separator := map[reports.Format]rune{reports.CSV: ',', tsv: '\t'}[out.format]
		var notes []rules.Diagnostic
		err = out.stream(func(w io.Writer) (err error) {
			notes, err = ruleset.WriteTable(w, *class, separator)
			return err
		})
		if err != nil || len(notes) == 0 {
			return err
		}
		for _, note := range notes {
			fmt.Fprintln(cmd.ErrOrStderr(), printable.Line(note.Path+": "+note.Message))
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "A ruleset that extends this one and reads the table keeps those keys; any other must write them under [actions].")
		return nil
	}
	return cmd
}
