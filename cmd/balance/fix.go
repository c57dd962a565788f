package main

import (
	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/fix"
)

func newFixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix RULESET|SCENARIO",
		Short: "Find the fewest changes that balance a game, and write them back",
		Long: `Fix audits a ruleset, chooses numbers to turn from what it finds, and searches for the
fewest and smallest changes, in round numbers, with which the audit passes on fresh dice.
Given a scenario, it aims for its [[expect]] instead. Only --apply changes the game's files.

Exit status: 0 fixed or sound, 1 nothing fits, 2 bad input.`,
		Example: `  balance fix rules
  balance fix rules --lock rules.classes.Knight --lock 'rules.actions.*.cost' --apply
  balance fix duel.toml`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRulesets,
	}
	flags := addAuditFlags(cmd)
	cmd.Flags().StringVar(&flags.load.Ruleset, "ruleset", "", "play a scenario by this `RULESET` in place of its own")
	locks := cmd.Flags().StringArray("lock", nil, "change nothing at or below `PATH`, in which * and ** are wildcards (repeatable)")
	apply := addApplyFlag(cmd)
	out := addOutputFlags(cmd, reportFormats...)
	save := addSaveFlag(out)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, err := during(cmd, "Loading", func() (*fix.Game, error) { return fix.Load(args[0], flags.load) })
		if err != nil {
			return err
		}
		if err := out.spare(game.Files()...); err != nil {
			return err
		}
		show, stop := startProgress(cmd, "Fixing")
		r, err := fix.Run(cmd.Context(), game, fix.Options{
			Lock: *locks, Apply: *apply, Levels: flags.scope.Levels, Roster: flags.scope.Roster, Limits: flags.scope.Limits,
			Seed: flags.seed, Trials: flags.trials, Workers: flags.workers, Progress: show,
		})
		if stop(); err != nil {
			return err
		}
		if err := save.write(r.Override); err != nil {
			return err
		}
		if err := out.write(reports.Fix(r)); err != nil || r.Fixed {
			return err
		}
		return exitFailed
	}
	return cmd
}
