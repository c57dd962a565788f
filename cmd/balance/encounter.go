package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/encounter"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
)

func newEncounterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "encounter PARTY FOES",
		Short: "Play a party against some foes, with no file",
		Long: `Encounter plays one fight many times. PARTY and FOES are lists of classes and creatures,
each with a count if there are several. It reports the chance to win and to lose somebody,
the rounds, and all that was used.`,
		Example: `  balance encounter "fighter, cleric, rogue, wizard" "2 ogres, 6 goblins" --level 5 --page fight.html
  balance encounter "Wizard, Fighter" cliff_troll --level 8 --ruleset rookery`,
		Args: cobra.ExactArgs(2),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd, reportFormats...)
	play := addPlayFlags(cmd, "play `N` trials (default 10000)")
	source := cmd.Flags().String("ruleset", "srd5", "play by this `RULESET`")
	page := cmd.Flags().String("page", "", "also write the report to `FILE`, as a page to share")
	level := 1
	addWholeFlag(cmd, "level", "give the classes level `N` (default 1)", 1, model.MaxLevel, func(n uint64) { level = int(n) })
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ruleset, err := loadRules(out, *source, opts)
		if err != nil {
			return err
		}
		if *page != "" {
			if err := (&output{path: *page}).spare(ruleset.Files()...); err != nil {
				return err
			}
		}
		combatants, fight := encounter.Table{}, encounter.Table{}
		for i, letter := range []string{"a", "b"} {
			side, err := encounter.ParseSide(inside.Of(ruleset).Model(), args[i])
			if err != nil {
				return err
			}
			fight[letter] = encounter.Seat(combatants, side, level)
		}
		name := fmt.Sprintf("%s against %s", args[0], args[1])
		s, err := scenarios.Parse("encounter", encounter.Text(encounter.Table{"name": name, "combatants": combatants, "fight": fight}), scenarios.Options{Rules: ruleset})
		if err != nil {
			return err
		}
		show, stop := startProgress(cmd, "Playing")
		r, err := batch.Run(cmd.Context(), s, batch.Options{Seed: play.seed, Trials: play.trials, Workers: play.workers, Progress: show})
		if stop(); err != nil {
			return err
		}
		report, err := reports.Run(r, reports.RunOptions{})
		if err == nil && *page != "" {
			err = atomicfile.Write(*page, func(w io.Writer) error { return report.Write(w, reports.HTML) })
		}
		if err != nil {
			return err
		}
		return out.write(report)
	}
	return cmd
}
