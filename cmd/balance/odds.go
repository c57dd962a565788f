package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/odds"
)

func newOddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "odds SCENARIO [ACTION...]",
		Short: "Show the exact odds of one use of an action",
		Long: `Odds gives the chance of each outcome of an action, and its mean damage for each use
and each pool point, as the fight starts. Without an ACTION it shows all that the caster knows.
VALUES are numbers and ranges, such as 8..16 or 1,5,10.`,
		Example: `  balance odds rookery-duel
  balance odds rookery-duel firebolt --levels 1..10
  balance odds rookery-duel firebolt --cast-dc 8..14 --resist-dc 12..18
  balance odds skill --stat 3`,
		Args: cobra.MinimumNArgs(1),
	}
	cmd.AddCommand(newOddsSkillCommand())
	var options odds.Options
	scenario := addScenarioFlags(cmd)
	addCellFlag(cmd, "look at cell `I`, counted from 0", &options.Cell)
	cmd.Flags().StringVar(&options.Caster, "caster", "", "who acts, by `NAME` or seat (default: a1)")
	addAgainstFlag(cmd, &options.Target)
	addLevelsFlag(cmd, "put everybody at each of these `VALUES` of level", &options.Levels)
	addValuesFlag(cmd, "cast-dc", "try these `VALUES` of the action's Cast DC", -mostSmall, &options.CastDCs)
	addValuesFlag(cmd, "resist-dc", "try these `VALUES` of the action's Resist DC", -mostSmall, &options.ResistDCs)
	cmd.Flags().BoolVar(&options.OutOfCombat, "out-of-combat", false, "cast at leisure, with the Cast DC 3 lower")
	addModifierFlag(cmd, "bonus", "add `N` to the cast roll", &options.Bonus)
	metrics := cmd.Flags().StringSliceP("metric", "m", nil, "show the figure `NAME`, such as damage_per_point, in place of the usual ones (repeatable)")
	out := addOutputFlags(cmd, reportFormats...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// A slip is found before the work, but only the work shows which CHECK.OUTCOME there are.
		builtIn := slices.DeleteFunc(slices.Clone(*metrics), func(name string) bool { return strings.Contains(name, ".") })
		if _, err := reports.Odds(new(odds.Result), builtIn...); err != nil {
			return err
		}
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		options.Actions = args[1:]
		r, err := during(cmd, "Working out", func() (*odds.Result, error) { return odds.Actions(cmd.Context(), s, options) })
		if err != nil {
			return err
		}
		report, err := reports.Odds(r, *metrics...)
		if err != nil {
			return err
		}
		return out.write(report)
	}
	return cmd
}

func newOddsSkillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skill",
		Short: "Show the odds of skill checks",
		Long:  "Skill gives the chance that 1d20 + rank + stat meets a DC. A natural 1 or 20 means nothing special.",
		Example: `  balance odds skill --stat 3
  balance odds skill --rank 2 --stat 1 --dc 10..15 --advantage 1`,
		Args: cobra.NoArgs,
	}
	var options odds.SkillOptions
	addValuesFlag(cmd, "rank", "try these `VALUES` of rank (default: 0..5)", -mostSmall, &options.Ranks)
	addModifierFlag(cmd, "stat", "add a stat of `N`", &options.Stat)
	addValuesFlag(cmd, "dc", "try these `VALUES` of DC (default: 8,12,16,20)", -mostSmall, &options.DCs)
	addModifierFlag(cmd, "advantage", "roll twice, and keep the higher if `N` is above 0 or the lower if it is below", &options.Advantage)
	out := addOutputFlags(cmd, reportFormats...)
	cmd.RunE = func(*cobra.Command, []string) error { return out.write(reports.SkillOdds(odds.Skills(options))) }
	return cmd
}

func addAgainstFlag(cmd *cobra.Command, target *string) {
	cmd.Flags().StringVar(target, "against", "", "whom the action aims at, by `NAME` or seat (default: the first foe, or else a friend)")
}
