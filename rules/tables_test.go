package rules_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// withTable loads a ruleset whose folder holds a table named t.csv.
func withTable(t testing.TB, toml string, table []byte) (*rules.Ruleset, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "t.csv"), table, 0o600); err != nil {
		t.Fatal(err)
	}
	return rules.Parse(filepath.Join(dir, "rules.toml"), []byte(toml), rules.Options{})
}

const tableRules = `
ruleset.schema_version = "2"
attributes = { primary = ["WITS"], resources = ["POOL"], roles.pool = "POOL" }
d20.saves.will = "WITS"
classes.Seer.key_stat = "WITS"
ability_tables = [{ file = "t.csv", class = "Seer" }]
`

func TestTableRowsAreActionsThatOverridesReach(t *testing.T) {
	r, err := withTable(t, tableRules, []byte("name,level,cost,cast dc,resist dc,save,damage,healing\nGlimpse,2,3,9,12,will,2d20kh1-wits+1,\nSoothe,1,,,,,,2d4"))
	if err != nil {
		t.Fatal(err)
	}
	over, _ := tree.Parse("--set", []byte("actions.glimpse.d20.cast_dc = 11"))
	if r, err = inside.Of(r).Override(over); err != nil {
		t.Fatal(err)
	}
	file := r.Files()[0]
	want := []rules.TableRow{
		{
			File: file, Line: 2, Action: "glimpse", Class: "Seer", Level: 2, Cost: 3, CastDC: "11", ResistDC: "12", Save: "will",
			Damage: &rules.TableRoll{Text: "2d20kh1-WITS+1", Min: 2, Mean: 14.825, Max: 21, Plus: "-WITS"},
		},
		{File: file, Line: 3, Action: "soothe", Class: "Seer", Level: 1, Healing: &rules.TableRoll{Text: "2d4", Min: 2, Mean: 5, Max: 8}},
	}
	if diff := cmp.Diff(want, r.TableRows()); diff != "" {
		t.Error(diff)
	}
}

func TestTheRulesetsOwnChecksPointAtTheRow(t *testing.T) {
	_, err := withTable(t, tableRules, []byte("name,save,damage\nA,,1\nB,will,1"))
	if want := "t.csv:3: actions.b.d20.save: a save needs a resist_dc"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want %q", err, want)
	}
}

func TestEveryBundledClassSurvivesAnExport(t *testing.T) {
	for _, name := range rules.BundledNames() {
		original, err := rules.Load("bundled:"+name, rules.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for class, definition := range inside.Of(original).Tree().Get("classes").Entries() {
			var table bytes.Buffer
			if _, err := original.WriteTable(&table, class, ','); err != nil {
				if !strings.Contains(err.Error(), "unlocks no actions") {
					t.Errorf("%s, with unlocks %v: %v", class, definition.Get("unlocks"), err)
				}
				continue
			}
			const derived = "ruleset = { schema_version = '2', extends = %q }\nability_tables = [{ file = 't.csv', class = %q }]"
			again, err := withTable(t, fmt.Sprintf(derived, original.ID(), class), table.Bytes())
			if err != nil {
				t.Fatalf("%s: %v", class, err)
			}
			if removed, changed := tree.Diff(inside.Of(original).Tree().Delete("ruleset"), inside.Of(again).Tree().Delete("ruleset")); removed != nil || changed.Len() > 0 {
				t.Errorf("%s: the table removes %v and changes %v", class, removed, changed)
			}
		}
	}
}

func BenchmarkTable(b *testing.B) {
	for _, rows := range []int{100, 1000} {
		table := []byte("class,name,level,cost,cast dc,resist dc,save,damage\n")
		for i := range rows {
			table = fmt.Appendf(table, "Class %d,Trick %d,%d,2,10,14,will,2d6+WITS\n", i/10, i, 1+i%10)
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := withTable(b, tableRules, table); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
