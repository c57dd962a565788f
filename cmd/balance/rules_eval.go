package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/calculator"
	"github.com/balancelab/balancelab/internal/formula"
)

func newRulesEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [--schema 1] -- FORMULA [NAME=VALUE...]",
		Short: "Work out a formula",
		Long:  "Work out a formula as a fight would, and print its value.",
		Example: `  balance rules eval -- "floor((STR - 10) / 2)" STR=15
  balance rules eval --schema 1 -- "ceil(0.3 * 50)"`,
		Args:                  cobra.MinimumNArgs(1),
		DisableFlagsInUseLine: true,
	}
	schema := cmd.Flags().Int("schema", 2, "use the language and arithmetic of schema `N`: 1 is exactly Eldiron's")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dialect, known := map[int]formula.Dialect{1: formula.Eldiron, 2: formula.Extended}[*schema]
		if !known {
			return fmt.Errorf("--schema: no schema %d; choose 1 or 2", *schema)
		}
		values, err := calculator.ParseValues(args[1:])
		if err != nil {
			return err
		}
		value, err := values.Formula(args[0], dialect)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strconv.FormatFloat(value, 'f', -1, 64))
		return err
	}
	return cmd
}
