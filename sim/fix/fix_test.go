package fix

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/gates"
)

const trials = 4000

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A flaw replaces some text in a file of a sound game of testdata, or adds it to the end.
type flaw struct{ file, old, new string }

// plant copies the games, and returns their folder.
func plant(t *testing.T, flaws ...flaw) string {
	t.Helper()
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata")))
	for _, f := range flaws {
		path := filepath.Join(dir, f.file)
		data, _ := os.ReadFile(path) // it may be new
		text := string(data) + f.new
		if f.old != "" {
			if text = strings.Replace(string(data), f.old, f.new, 1); text == string(data) {
				t.Fatalf("%s has no %q", f.file, f.old)
			}
		}
		must(0, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

func contents(dir string) map[string]string {
	all := map[string]string{}
	must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return all
}

// Here Rookery has three classes and one level. .ci/fix does the same to the whole of it.
func TestAPlantedFlawIsFixedInItsFilesByFewChanges(t *testing.T) {
	const table, keep, pond, yard = "keep/abilities.csv", "keep/rules.toml", "pond/rules.toml", "yard/yard.eldiron"
	for name, c := range map[string]struct {
		source string
		flaw
		finding audit.Kind
	}{
		"too many dice":      {"keep", flaw{table, "Volley,3,10,2d8", "Volley,3,10,20d8"}, audit.ClassOutOfBand},
		"too hard to cast":   {"keep", flaw{table, "Cleave,3,12", "Cleave,3,21"}, audit.ActionDominated},
		"too dear":           {"keep", flaw{table, "Brew,3", "Brew,30"}, audit.ActionUnaffordable},
		"too frail":          {"keep", flaw{keep, "MAX_HP = 34", "MAX_HP = 14"}, audit.ClassOutOfBand},
		"a cruel condition":  {"keep", flaw{keep, "damage = 2", "damage = 6"}, audit.ClassOutOfBand},
		"a stalemate":        {pond, flaw{pond, "cooldown = 2.0", "cooldown = 200.0"}, audit.Stalemate},
		"a quick creature":   {pond, flaw{pond, "cooldown = 1.0", "cooldown = 0.6"}, audit.ClassOutOfBand},
		"a project's weapon": {yard, flaw{yard, `\"2d6\"`, `\"4d6\"`}, audit.ClassOutOfBand},
		"Rookery": {"isles.toml", flaw{"isles.toml", "",
			"ruleset = { schema_version = \"2\", extends = \"rookery\" }\nactions.firebolt.result.damage = \"9d6+3+POWER\"\n"}, audit.ClassOutOfBand},
		"a flaw that is built on": {"more.toml", flaw{"more.toml", "",
			"ruleset = { schema_version = \"2\", extends = \"test.keep\" }\nactions.shot.d20.cast_dc = 3\n"}, audit.ClassOutOfBand},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := plant(t, c.flaw)
			source, options := filepath.Join(dir, c.source), scenarios.Options{}
			if c.source == "more.toml" {
				options.Bases = []string{filepath.Join(dir, "keep")}
			}
			var levels []int
			var roster []string
			if name == "Rookery" {
				levels, roster = []int{1}, []string{"Wizard", "Fighter", "Dragonrider"}
			}
			before := contents(dir)
			r := must(Run(t.Context(), must(Load(source, options)), Options{Apply: true, Trials: trials, Levels: levels, Roster: roster}))
			t.Logf("%+v", r.Changes)
			if !slices.ContainsFunc(r.Before.Findings, func(f audit.Finding) bool { return f.Kind == c.finding }) {
				t.Errorf("the flaw gave no %s, but %+v", c.finding, r.Before.Findings)
			}
			if !r.Fixed || len(r.Changes) < 1 || len(r.Changes) > 3 {
				t.Fatalf("fixed: %v, by %+v; in the way: %q", r.Fixed, r.Changes, r.Obstacles)
			}
			options.Ruleset = source
			otherSeed := audit.Options{Seed: new(uint64(77)), Trials: trials, Levels: levels, Roster: roster}
			if again := must(audit.Run(t.Context(), must(audit.Load(options)), otherSeed)); again.Verdict != audit.Pass {
				t.Errorf("after %+v, another seed finds %+v", r.Changes, again.Findings)
			}
			for file, text := range contents(dir) {
				if text != before[file] && !strings.HasPrefix(file, source) {
					t.Errorf("%s was written", file)
				}
			}
		})
	}
}

func TestAFixGoesToTheCellOfAWorkbookButNeverOverAFormula(t *testing.T) {
	for _, formula := range []string{"", "7*2"} {
		path := filepath.Join(t.TempDir(), "game.xlsx")
		book := excelize.NewFile()
		for sheet, rows := range map[string][][]any{
			"Settings": {{"key", "value"}, {"ruleset.schema_version", `"2"`}, {"combat.clock", "rounds"}, {"attributes.resources", "HP, MAX_HP"},
				{"attributes.roles.health", "HP"}, {"attributes.roles.max_health", "MAX_HP"}},
			"Classes":   {{"id", "MAX_HP"}, {"Ogre", 14}, {"Troll", 34}},
			"Abilities": {{"class", "name", "cast dc", "damage"}, {"Ogre", "Club", 11, "1d8"}, {"Troll", "Claw", 11, "1d8"}},
		} {
			must(book.NewSheet(sheet))
			for i, row := range rows {
				must(0, book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
			}
		}
		must(0, book.SetCellFormula("Classes", "B2", formula))
		must(0, book.SaveAs(path))
		before := must(os.ReadFile(path))
		r := must(Run(t.Context(), must(Load(path, scenarios.Options{})), Options{Apply: true, Trials: trials, Lock: []string{"rules.actions", "rules.classes.Troll"}}))
		if !r.Fixed || len(r.Edits) != 1 {
			t.Fatalf("fixed: %v, by %+v; in the way: %q", r.Fixed, r.Edits, r.Obstacles)
		}
		options, e := scenarios.Options{Ruleset: path}, r.Edits[0]
		if formula != "" {
			options.Overrides = []string{e.File}
		}
		if untouched := slices.Equal(before, must(os.ReadFile(path))); e.Override != (formula != "") || untouched != e.Override || !e.Override && e.Cell != "Classes!B2" {
			t.Errorf("with the formula %q, wrote %+v", formula, e)
		}
		if again := must(audit.Run(t.Context(), must(audit.Load(options)), audit.Options{Seed: new(uint64(77)), Trials: trials})); again.Verdict != audit.Pass {
			t.Errorf("after %+v, another seed finds %+v", r.Changes, again.Findings)
		}
	}
}

func TestASoundGameIsLeftAlone(t *testing.T) {
	dir := plant(t)
	before := contents(dir)
	for _, source := range []string{"keep", "pond", "yard/yard.eldiron"} {
		r := must(Run(t.Context(), must(Load(filepath.Join(dir, source), scenarios.Options{})), Options{Apply: true, Trials: trials}))
		if !r.Fixed || len(r.Changes) > 0 || r.After.Trials != trials {
			t.Errorf("%s: fixed: %v, by %+v, after %d trials", source, r.Fixed, r.Changes, r.After.Trials)
		}
	}
	if diff := cmp.Diff(before, contents(dir)); diff != "" {
		t.Error(diff)
	}
}

const duel = `ruleset = "keep"
combatants = { guard.class = "Guard", witch.class = "Witch" }
fight = { a = ["guard"], b = ["witch"] }
expect = [{ metric = "win.a", between = [0.62, 0.7] }, { metric = "duration", at_most = 12 }]
`

func TestAScenarioIsFixedToItsExpectationsAlikeOnAnyWorkers(t *testing.T) {
	dir := plant(t, flaw{file: "duel.toml", new: duel})
	source, before := filepath.Join(dir, "duel.toml"), contents(dir)
	g := must(Load(source, scenarios.Options{}))
	shown := must(Run(t.Context(), g, Options{Workers: 1}))
	if diff := cmp.Diff(before, contents(dir)); diff != "" || !shown.Fixed || len(shown.Changes) != 1 || shown.Applied {
		t.Fatalf("got %+v, and the files changed by %s", shown, diff)
	}
	applied := must(Run(t.Context(), g, Options{Workers: 3, Apply: true}))
	shown.Applied = true
	if diff := cmp.Diff(shown, applied); diff != "" {
		t.Error(diff)
	}
	if check := must(must(gates.Load([]string{source}, scenarios.Options{})).Check(t.Context(), gates.Options{Seed: new(uint64(77))})); check.Verdict != gates.Pass {
		t.Errorf("after %+v, the check is %s", applied.Changes, check.Verdict)
	}
}

func TestLocksHoldAndAreNamedWhenTheyAreInTheWay(t *testing.T) {
	dir := plant(t, flaw{"pond/rules.toml", "MAX_LIFE = 42", "MAX_LIFE = 80"})
	before, g := contents(dir), must(Load(filepath.Join(dir, "pond"), scenarios.Options{}))
	r := must(Run(t.Context(), g, Options{Lock: []string{"rules.creatures", "rules.actions.*.cooldown"}, Trials: trials}))
	if !r.Fixed || slices.ContainsFunc(r.Changes, func(c Change) bool {
		return strings.Contains(c.Path, "creatures") || strings.Contains(c.Path, "cooldown")
	}) {
		t.Errorf("fixed: %v, by %+v", r.Fixed, r.Changes)
	}
	r = must(Run(t.Context(), g, Options{Lock: []string{"rules.*"}, Trials: trials, Apply: true}))
	if told := strings.Join(r.Obstacles, " "); r.Fixed || !strings.Contains(told, "newt is too strong") || !strings.Contains(told, "is locked at") {
		t.Errorf("fixed: %v; in the way: %s", r.Fixed, told)
	}
	if diff := cmp.Diff(before, contents(dir)); diff != "" {
		t.Error(diff)
	}
	if _, err := Run(t.Context(), g, Options{Lock: []string{"rules.creatures.nwet.*"}}); err == nil {
		t.Error("a misspelt lock was taken")
	}
}

func TestWhatNoNumberMendsIsNamedAndTheRestIsStillSought(t *testing.T) {
	dir := plant(t, flaw{"keep/rules.toml", "MAX_HP = 34", "MAX_HP = 50"},
		flaw{file: "keep/lost.toml", new: `actions.lost = { requires.ability = "lost", result.damage = 3 }`})
	before := contents(dir)
	r := must(Run(t.Context(), must(Load(filepath.Join(dir, "keep"), scenarios.Options{})), Options{Apply: true, Trials: trials}))
	if r.Fixed || r.Applied || len(r.Changes) != 1 || len(r.Obstacles) != 1 || !strings.Contains(r.Obstacles[0], "No class unlocks lost") {
		t.Errorf("fixed: %v, by %+v; in the way: %q", r.Fixed, r.Changes, r.Obstacles)
	}
	if diff := cmp.Diff(before, contents(dir)); diff != "" {
		t.Error(diff)
	}
}
