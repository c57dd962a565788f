package rules

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/rules/internal/tables"
)

// awkward holds values that a plain cell would give otherwise.
const awkward = `
ruleset = { schema_version = "2", version = "1.0", name = "007", description = "=1+1" }
attributes = { primary = ["A", "B"], resources = ["MP"], roles.pool = "MP", defaults = { A = 2.0, B = -1, MOTTO = "true", KIT = ["a, b"] } }
classes.Total = { description = "  two\nlines\r", traits = [], unlocks.level_2.abilities = ["b", "a", "c"] }
classes.Empty = {}
items.weapons.club = { name = "#1", damage = "1d4", ui = { at = [{ x = 1 }] } }
conditions."n/a" = { name = "—", duration = 1.125 }
actions.a = { requires.ability = "a", cost.MP = 0, result.damage = "d6 + A" }
actions.b = { name = "B  b", requires.ability = "b", target = "self", result.apply_condition = ["n/a"] }
actions.c = { name = "-C", requires.ability = "c", steps = [{ damage = "2d6!" }, { if = "dealt > 3", then = { heal = "max(1, dealt)", recipient = "actor" } }] }
`

func saveWorkbook(t testing.TB, r *Ruleset) string {
	t.Helper()
	var out bytes.Buffer
	if err := r.WriteWorkbook(&out); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(t.TempDir(), "game.xlsx")
	if err := os.WriteFile(name, out.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

func saveAsCSV(t *testing.T, r *Ruleset) string {
	t.Helper()
	dir := t.TempDir()
	for _, table := range tables.Layout(r.written) {
		var out bytes.Buffer
		if err := table.Write(&out, ','); err != nil {
			t.Fatal(err)
		}
		if len(table.Records) == 1 {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, table.Name+".csv"), out.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAWorkbookAndItsSheetsAsCSVAreTheSameRules(t *testing.T) {
	for _, name := range append(BundledNames(), "awkward") {
		t.Run(name, func(t *testing.T) {
			r, err := Load(name, Options{})
			if name == "awkward" {
				r, err = Parse(name, []byte(awkward), Options{})
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, source := range []string{saveWorkbook(t, r), saveAsCSV(t, r)} {
				again, err := Load(filepath.Base(source), Options{FS: os.DirFS(filepath.Dir(source))})
				if err != nil {
					t.Fatal(err)
				}
				if again.Hash() != r.Hash() {
					t.Errorf("%s differs:\n%s", source, Diff(r, again))
				}
			}
		})
	}
}

func TestWhatAWorkbookCannotHoldIsNamed(t *testing.T) {
	r, err := Parse("rules.toml", []byte(`ruleset = { schema_version = "2", name = "e\u0301" }`), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := r.WriteWorkbook(&out); err == nil || !strings.Contains(err.Error(), "rules.toml:1: ruleset.name: would not be read back") || out.Len() > 0 {
		t.Errorf("error %v, and %d bytes", err, out.Len())
	}
}

// BenchmarkLoadWorkbook loads a workbook with a table as long as one may be.
func BenchmarkLoadWorkbook(b *testing.B) {
	var text strings.Builder
	text.WriteString("ruleset.schema_version = '2'\nattributes.primary = ['A', 'B']\n")
	for i := range 10_000 {
		fmt.Fprintf(&text, "creatures.c%d = { name = 'Crab %[1]d', level = 3, attributes = { A = %[1]d, B = 2 }, traits = ['wet'] }\n", i)
	}
	r, err := Parse("rules.toml", []byte(text.String()), Options{})
	if err != nil {
		b.Fatal(err)
	}
	name := saveWorkbook(b, r)
	for b.Loop() {
		if _, err := Load(name, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
