package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/explain"
)

func newRulesExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain SCENARIO COMBATANT [ATTRIBUTE | ACTION]",
		Short: "Show how a combatant's attribute or one hit comes about",
		Long: `Explain shows each step to an attribute as the fight starts: base, race, class, level,
items and conditions. For an action it shows each number of its rolls and each stage of
its damage. With neither, it shows every attribute. COMBATANT is a name or a seat.`,
		Example: `  balance rules explain rookery-duel wizard MAX_HP
  balance rules explain rookery-duel wizard firebolt --against fighter`,
		Args: cobra.RangeArgs(2, 3),
	}
	var options explain.Options
	scenario := addScenarioFlags(cmd)
	addCellFlag(cmd, "look at cell `I`, counted from 0", &options.Cell)
	addAgainstFlag(cmd, &options.Target)
	out := addOutputFlags(cmd, reportFormats...)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		options.Combatant, options.Subject = args[1], strings.Join(args[2:], "")
		e, err := during(cmd, "Working out", func() (*explain.Explanation, error) { return explain.Combatant(s, options) })
		if err != nil {
			return err
		}
		return out.write(reports.Explanation(e))
	}
	return cmd
}
