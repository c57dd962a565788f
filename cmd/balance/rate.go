package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/rate"
)

func newRateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate RULESET [CREATURE...]",
		Short: "Rate creatures by playing each against a party",
		Long: `Rate plays each creature alone against a reference party at three levels, and puts what it
does on the scale of the game's own rated creatures. With no CREATURE it rates them all.`,
		Example: `  balance rate rookery cliff_troll
  balance rate rookery marsh_witch --party "2 Fighters, Wizard, Druid" --format json`,
		Args: cobra.MinimumNArgs(1),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd, withFormats(reports.SVG)...)
	play := addPlayFlags(cmd, fmt.Sprintf("play `N` trials for each creature and level (default %d)", rate.DefaultTrials))
	party := cmd.Flags().String("party", "", "rate against this `LIST` of classes or creatures (default: four of the classes)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ruleset, err := loadRules(out, args[0], opts)
		if err != nil {
			return err
		}
		show, stop := startProgress(cmd, "Rating")
		r, err := rate.Creatures(cmd.Context(), ruleset, rate.Options{
			Creatures: args[1:], Party: *party, Seed: play.seed, Trials: play.trials, Workers: play.workers, Progress: show,
		})
		if stop(); err != nil {
			return err
		}
		return out.write(reports.Ratings(r))
	}
	return cmd
}
