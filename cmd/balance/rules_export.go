package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
)

func newRulesExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export RULESET",
		Short: "Write a ruleset as a workbook, or a class's abilities as a table",
		Long: `Write a whole ruleset as an .xlsx workbook, which every command reads as the same rules.
With --class, write the actions that a class unlocks as a table that [[ability_tables]] reads back.
Whatever a row cannot hold is listed on standard error.`,
		Example: `  balance rules export rookery --out game.xlsx
  balance rules export rookery --class Wizard --out wizard.csv`,
		Args: cobra.ExactArgs(1),
	}
	class := cmd.Flags().String("class", "", "export the abilities of `CLASS` alone, as CSV or TSV")
	opts := addRulesetFlags(cmd)
	const tsv reports.Format = "tsv"
	out := addOutputFlags(cmd, reports.CSV, tsv, reports.XLSX)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (*class == "") != (out.format == reports.XLSX) {
			return errors.New("give --out FILE.xlsx for the whole ruleset, or --class CLASS for its abilities as CSV or TSV")
		}
		ruleset, err := loadRules(out, args[0], opts)
		if err != nil {
			return err
		}
		if *class == "" {
			return out.stream(ruleset.WriteWorkbook)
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
