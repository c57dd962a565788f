package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/calculator"
	"github.com/balancelab/balancelab/internal/misread"
	"github.com/balancelab/balancelab/reports"
)

func newRollCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "roll DICE [NAME=VALUE...]",
		Short: "Show the exact odds of dice",
		Long: `Show the chance of each total of some dice, with their mean and percentiles.
Nothing is rolled: the odds are exact. Put -- before dice that start with a minus.`,
		Example: `  balance roll 4d6kh3
  balance roll "max(1d8!, 1d6!)"
  balance roll "2d6 + WITS/2" WITS=5 --at-least 10`,
		Args: cobra.MinimumNArgs(1),
	}
	atLeast := cmd.Flags().IntSlice("at-least", nil, "also state the chance of `N` or more (repeatable)")
	out := addOutputFlags(cmd, reportFormats...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		values, err := calculator.ParseValues(args[1:])
		if err != nil {
			return err
		}
		distribution, notes, err := values.Dice(args[0])
		if err != nil {
			return err
		}
		if f := cmp.Or(misread.Formula(args[0]), misread.TensAndUnits(args[0])); f.Risk != misread.None {
			notes = append(notes, f.Message)
		}
		for _, note := range notes {
			cmd.PrintErrln("warning:", note)
		}
		return out.write(reports.Roll(strings.Join(args, " "), distribution, *atLeast...))
	}
	return cmd
}
