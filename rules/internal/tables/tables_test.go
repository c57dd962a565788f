package tables

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

const game = `
attributes = { primary = ["GRIT", "WITS"], resources = ["TIDE"], roles = { pool = "TIDE" } }
combat = { clock = "rounds", kinds = { cold = {} } }
d20.saves = { fortitude = "GRIT", fortune = "WITS", reflex = "WITS" }
conditions = { soaked = {}, off_balance = {} }
classes = { Diver = { pool_name = "Breath" }, Pilot = {} }
`

const declaration = `
[[ability_tables]]
file = "t.csv"
class = "Diver"
`

func parse(t testing.TB, text string) *tree.Node {
	t.Helper()
	n, err := tree.Parse("rules.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// holding is files that all hold the same bytes.
type holding string

func (h holding) ReadFile(string) ([]byte, error) { return []byte(h), nil }

func (holding) ReadDir(string) ([]fs.DirEntry, error) { return nil, fs.ErrInvalid }

func (h holding) Workbook(string) (*workbook.Book, error) { return workbook.Open([]byte(h)) }

// merge reads a table over base. More TOML may follow the keys that declare it.
func merge(t testing.TB, base, table, more string) (Merged, error) {
	t.Helper()
	return Merge(parse(t, base), parse(t, declaration+more), holding(table))
}

func mustMerge(t testing.TB, base, table, more string) Merged {
	t.Helper()
	m, err := merge(t, base, table, more)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, table)
	}
	return m
}

func checkEqual(t *testing.T, got, want *tree.Node) {
	t.Helper()
	if !tree.Equal(got, want) {
		t.Errorf("-want +got:\n%s", cmp.Diff(want.Value(), got.Value()))
	}
}

const clean = `name,unlock level,cost,cast dc,resist dc,resist type,damage,description
Spray,1,0,8,12,reflex,1d6+WITS,"Wet, mostly"
Déluge Call,4,5,13,15,fortitude,2d8-1,"The ""big"" one"
`

const cleanAsTOML = `
[actions.spray]
name = "Spray"
description = "Wet, mostly"
requires.ability = "spray"
d20 = { cast_dc = 8, resist_dc = 12, save = "reflex" }
result.damage = "1d6+WITS"

[actions."déluge_call"]
name = "Déluge Call"
description = 'The "big" one'
requires.ability = "déluge_call"
cost.TIDE = 5
d20 = { cast_dc = 13, resist_dc = 15, save = "fortitude" }
result.damage = "2d8-1"

[classes.Diver.unlocks]
level_1.abilities = ["spray"]
level_4.abilities = ["déluge_call"]
`

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func TestTablesAsPeopleSaveThem(t *testing.T) {
	separated := func(by string) string { return replaced(", ", ", ", ",", by) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(separated("\t"))
	for name, table := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + replaced("\n", "\r\n"),
		"CR":               replaced("\n", "\r"),
		"no last newline":  strings.TrimSpace(clean),
		"semicolons":       separated(";"),
		"UTF-16 tabs":      utf16,
		"sep line":         "sep=|\n" + separated("|"),
		"titles":           "Name, of the \"game\"\n,,,\nDiver; draft 2\n\n" + clean,
		"empty rows":       replaced("\n", "\n\n,,,,,,,\n"),
		"empty columns":    replaced("\n", ",,\n"),
		"row numbers":      replaced("name,", ",name,", "Spray", "1,Spray", "Déluge", "2,Déluge"),
		"spaces":           replaced(",1,0,8,", " , 1 ,\u00a00, 8\t,", `,"Wet`, `, "Wet`),
		"repeated header":  clean + strings.SplitAfter(clean, "\n")[0],
		"bare quotes":      replaced(`"The ""big"" one"`, `The "big" one`),
		"wrapped name":     replaced("Déluge Call", "\"Déluge\u00a0\nCall\""),
		"combining accent": replaced("é", "e\u0301"),
		"aliases":          replaced("name,unlock level,cost,cast dc,resist dc,resist type,damage,description", "Ability,Lvl.,Cost (Breath),CAST_DC,Save DC,Save,Dmg,Notes"),
		"as typed":         replaced(",1,0,8,12,reflex,1d6+WITS", ",1st,—,DC 8,dc12,Ref,wits + D6", ",4,5,", ",Level 4,5.0 breath,", "fortitude,2d8-1", "FORTI save,2D8 − 1"),
	} {
		t.Run(name, func(t *testing.T) {
			m := mustMerge(t, game, table, "")
			checkEqual(t, m.Tree, tree.Merge(parse(t, game), parse(t, cleanAsTOML)))
			if m.Warnings != nil {
				t.Error(m.Warnings)
			}
		})
	}
}

func TestKeysOfTheDeclaration(t *testing.T) {
	legacy, _ := charmap.Windows1252.NewEncoder().String(clean)
	for keys, table := range map[string]string{
		`encoding = "windows-1252"`:                         legacy,
		`encoding = "shift_jis"`:                            "\ufeff" + clean,
		`columns = { name = "Trick", cast_dc = "To Land" }`: replaced("name", "trick", "cast dc", "to land"),
		`ignore_columns = ["Healing"]`:                      replaced("description", "description,healing", `mostly"`, `mostly",maybe`),
	} {
		m := mustMerge(t, game, table, keys)
		checkEqual(t, m.Tree, mustMerge(t, game, clean, "").Tree)
		if m.Warnings != nil {
			t.Errorf("%s: %v", keys, m.Warnings)
		}
	}
}

func TestCells(t *testing.T) {
	for _, c := range [][3]string{
		{"cost", "1,5", "cost.TIDE = 1.5"},
		{"cost", "0,125", "cost.TIDE = 0.125"},
		{"cost", "1,20E+01", "cost.TIDE = 12"},
		{"cost", "Free", ""},
		{"cast dc", "N/A", ""},
		{"cast dc", "0", "d20.cast_dc = 0"},
		{"cast dc", "10 + max(level, target.grit)", `d20.cast_dc = "10 + max(level, target.GRIT)"`},
		{"cooldown", "2 Rounds", "cooldown = 2"},
		{"targets", "3", "targets = 3"},
		{"damage type", "Cold", `result.damage_kind = "cold"`},
		{"damage", "7", "result.damage = 7"},
		{"damage", "Weapon", `result.damage = "weapon"`},
		{"healing", "1 + 4d6k3 - (grit/2)", `result.healing = "4d6kh3-(GRIT/2)+1"`},
		{"condition", "Soaked", `result.apply_condition = "soaked"`},
		{"condition", "soaked, Off Balance", `result.apply_condition = ["soaked", "off_balance"]`},
		{"description", "'=1+1", `description = "=1+1"`},
		{"description", "'Tis", `description = "'Tis"`},
	} {
		got := mustMerge(t, game, "name;target;"+c[0]+"\nX;Enemy;"+c[1], "").Tree.Get("actions", "x")
		checkEqual(t, got, parse(t, "name = 'X'\ntarget = 'hostile_entity'\nrequires.ability = 'x'\n"+c[2]))
	}
}

func TestImpliedTargets(t *testing.T) {
	actions := mustMerge(t, game, "name,save,condition,notes\nHex,ref,soaked,\nSing,,,for show\nWard,,soaked,", "[actions.ward]\ntarget = 'self'").Tree.Get("actions")
	for id, want := range map[string]string{"hex": "hostile_entity", "sing": "self", "ward": "self"} {
		if got := textAt(actions, id, "target"); got != want {
			t.Errorf("%s aims at %q, want %q", id, got, want)
		}
	}
}

func TestValuesArePlacedAtTheirRow(t *testing.T) {
	m := mustMerge(t, game, "Title\n\n"+clean, "")
	want := tree.Origin{File: "t.csv", Line: 5}
	for path, value := range m.Tree.Get("actions", "déluge_call").Leaves() {
		if at := value.Origin(); at.File != want.File || at.Line != want.Line {
			t.Errorf("%s is at %s, want %s", path, value.Origin(), want)
		}
	}
	if diff := cmp.Diff(Row{At: want, Action: "déluge_call", Class: "Diver", Level: 4}, m.Rows[1], cmpopts.IgnoreUnexported(Row{})); diff != "" {
		t.Error(diff)
	}
}

func TestRowsLieBetweenTheBaseAndTheRuleset(t *testing.T) {
	const inherited = `
[actions.spray]
range = 3
cooldown = 2
cost.TIDE = 1
requires.spell = "water"
result = { damage = "1d4", healing = { roll = "1d2" } }
`
	base := strings.Replace(game, `pool_name = "Breath"`, `unlocks.level_1.spells = ["air", "water"]`, 1) + inherited
	m := mustMerge(t, base, "name,level,cost,damage,healing,target,notes\nSpray,2,,1d6,,any,Old", "[actions.spray]\ndescription = 'New'")
	checkEqual(t, m.Tree.Get("actions", "spray"), parse(t, `
name = "Spray"
description = "New"
target = "any_entity"
range = 3
cooldown = 2
requires.spell = "water"
result = { damage = "1d6", healing = { roll = "1d2" } }`))
	checkEqual(t, m.Tree.Get("classes", "Diver", "unlocks"), parse(t, "level_1.spells = ['air']\nlevel_2.spells = ['water']"))
	if m.Warnings != nil {
		t.Error(m.Warnings)
	}
}

func TestClassColumn(t *testing.T) {
	m := mustMerge(t, game, "class,name,level,damage\npilot,Jab,2,d4\n,Jab,3,d4\nPilto,Ram,1,d8", "")
	for class, want := range map[string]string{
		"Pilot": "level_2.abilities = ['jab']", "Diver": "level_3.abilities = ['jab']", "Pilto": "level_1.abilities = ['ram']",
	} {
		checkEqual(t, m.Tree.Get("classes", class, "unlocks"), parse(t, want))
	}
	checkMessages(t, m.Warnings, `t.csv:4: classes.Pilto: only rows define this class, so it has no key stat or attributes of its own; add its table; did you mean "Pilot"?`)
}

func TestWarnings(t *testing.T) {
	m := mustMerge(t, game+"actions.jab.result.damage = 2", "name,damage,icon,description,notes\nJab,3,fist.png,,", "")
	checkMessages(t, m.Warnings,
		"t.csv:1: row 1, column C (icon): this column is not read",
		"t.csv:1: row 1, column E (notes): this column is not read",
		`t.csv:2: row 2, column A (name): this row changes the inherited action "jab"`)
}

func checkMessages(t *testing.T, got diag.List, starts ...string) {
	t.Helper()
	if len(got) != len(starts) {
		t.Errorf("got:\n%v\nwant %q", got, starts)
		return
	}
	for i, start := range starts {
		if !strings.HasPrefix(got[i].Error(), start) {
			t.Errorf("got  %v\nwant %s", got[i], start)
		}
	}
}
