package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/encounter"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
)

func newEncounterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "encounter PARTY FOES",
		Short: "Play a party against some foes, with no file",
		Long: `Encounter plays one fight many times. PARTY and FOES are lists of classes and creatures,
each with a count if there are several. Those listed first stand in front. It reports the
chance to win and to lose somebody, the rounds, and what the party spent. Unless --out or
--format sends that elsewhere, the whole report is also written to ` + defaultPage + `.`,
		Example: `  balance encounter "fighter, cleric, rogue, wizard" "2 ogres, 6 goblins" --level 5
  balance encounter "Wizard, Fighter" cliff_troll --level 8 --ruleset rookery`,
		Args: cobra.ExactArgs(2),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd, reportFormats...)
	play := addPlayFlags(cmd, "play `N` trials (default 10000)")
	source := cmd.Flags().String("ruleset", "srd5", "play by this `RULESET`")
	page := out.addExtra("page", "write the page to share to `FILE`, or with \"\" none (default "+defaultPage+")")
	level := 1
	addWholeFlag(cmd, "level", "give the classes level `N` (default 1)", 1, model.MaxLevel, func(n uint64) { level = int(n) })
	ground := encounter.Table{}
	for _, flag := range [][2]string{{"distance", "start the sides `TILES` apart (default: one move)"}, {"spacing", "leave `TILES` between neighbours (default: half a move)"}} {
		addWholeFlag(cmd, flag[0], flag[1], 0, 1000, func(n uint64) { ground[flag[0]] = n })
	}
	focus := cmd.Flags().String("focus", "weakest", "have the foes go for `WHOM`: weakest, strongest, random, or first for those in front")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ruleset, err := loadRules(out, *source, opts)
		if err != nil {
			return err
		}
		game := inside.Of(ruleset).Model()
		combatants, fight := encounter.Table{}, encounter.Ground(game)
		maps.Copy(fight, ground)
		for i, letter := range []string{"a", "b"} {
			side, err := encounter.ParseSide(game, args[i])
			if err != nil {
				return err
			}
			fight[letter] = encounter.Seat(combatants, side, level)
		}
		for _, name := range fight["b"].([]string) {
			combatants[name].(encounter.Table)["focus"] = *focus
		}
		name := args[0] + " against " + args[1]
		if cmd.Flags().Changed("level") {
			name += fmt.Sprint(", at level ", level)
		}
		text := encounter.Text(encounter.Table{"name": name, "ruleset": *source, "combatants": combatants, "fight": fight})
		s, err := scenarios.Parse("encounter", text, scenarios.Options{Rules: ruleset})
		if err != nil {
			return err
		}
		show, stop := startProgress(cmd, "Playing")
		r, err := batch.Run(cmd.Context(), s, batch.Options{Seed: play.seed, Trials: play.trials, Workers: play.workers, Progress: show})
		if stop(); err != nil {
			return err
		}
		report, err := reports.Run(r, reports.RunOptions{})
		if err != nil {
			return err
		}
		inside.Of(report).DrawAsEncounter(r, string(text), encounter.Limited(game))
		if err := out.write(report); err != nil {
			return err
		}
		switch {
		case page.path != "":
			return writePage(cmd, page.path, report)
		case !cmd.Flags().Changed("page") && !cmd.Flags().Changed("format") && out.path == "":
			if err := writeDefaultPage(cmd, report); err != nil { // the answer stands without it
				fmt.Fprintf(cmd.ErrOrStderr(), "warning: no page was written: %v; name its file with --page\n", err)
			}
		}
		return nil
	}
	return cmd
}

const defaultPage = "encounter.html"

// writeDefaultPage replaces nothing but an earlier report, as nobody has asked for this file.
func writeDefaultPage(cmd *cobra.Command, report *reports.Report) error {
	if old, _ := os.ReadFile(defaultPage); !isAbsent(defaultPage) && !bytes.Contains(old, []byte(" · Balance Lab</title>")) {
		return errors.New(defaultPage + " is there already, and is no report")
	}
	return writePage(cmd, defaultPage, report)
}

func writePage(cmd *cobra.Command, path string, report *reports.Report) error {
	err := atomicfile.Write(path, func(w io.Writer) error { return report.Write(w, reports.HTML) })
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "The page to share is %s.\n", printable.Line(path))
	}
	return err
}
