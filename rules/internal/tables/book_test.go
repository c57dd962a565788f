package tables

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// A kept is a workbook as a designer keeps it.
type kept struct {
	*excelize.File
	t testing.TB
}

func (k kept) must(err error) {
	k.t.Helper()
	if err != nil {
		k.t.Fatal(err)
	}
}

// sheet adds rows in which | parts the cells.
func (k kept) sheet(name string, rows ...string) {
	_, err := k.NewSheet(name)
	k.must(err)
	for i, row := range rows {
		for j, text := range strings.Split(row, "|") {
			k.must(k.SetCellDefault(name, fmt.Sprint(letters(j), i+1), text))
		}
	}
}

func (k kept) format(sheet, cell, code string) {
	style, err := k.NewStyle(&excelize.Style{CustomNumFmt: &code})
	k.must(err)
	k.must(k.SetCellStyle(sheet, cell, cell, style))
}

func newKept(t testing.TB) kept {
	k := kept{excelize.NewFile(), t}
	k.must(k.SetSheetName("Sheet1", "# Scratch"))
	k.sheet("settings", "Our game", "Key|Value|Why", "attributes.primary|GRIT, WITS", "Combat.Clock|rounds|as ever", "d20.level_mod|1, 2")
	return k
}

func (k kept) read() (Merged, error) {
	var out bytes.Buffer
	k.must(k.Write(&out))
	files := holding(out.String())
	book, err := ReadBook("game.xlsx", files)
	if err != nil {
		return book, err
	}
	own, err := Sections(nil, book.Tree, files)
	if err != nil {
		return own, err
	}
	m, err := Merge(nil, own.Tree, files)
	m.Warnings = append(append(book.Warnings, own.Warnings...), m.Warnings...)
	return m, err
}

func TestAWorkbookAsPeopleKeepIt(t *testing.T) {
	k := newKept(t)
	k.sheet("Classes", "Classes, third draft", "", "Class|Key Stat|grit|Traits|# DPS|Notes", "Those who dive", "Diver|WITS|3,0E+00|wet, bold|#DIV/0!|buff?", "Pilot|GRIT|—", "Casters")
	k.must(k.MergeCell("Classes", "A4", "D4"))
	k.must(k.SetRowVisible("Classes", 6, false))
	k.must(k.SetColVisible("Classes", "C", false))
	k.sheet("Conditions", "Name|duration (rounds)|modifiers.attribute|modifiers.percent|modifiers.multiply|prevents actions", "Off Balance|2|GRIT|-0.25|1.125|yes")
	k.format("Conditions", "D2", "0%")
	k.format("Conditions", "E2", "0.0%")
	k.sheet("Abilities", "class|name|level|damage|d20.on_resist|action.range", "Diver|Jab|1|1d4|half|2||try 1d6", "|Kick|2|5", "Total||3", "All of these hit one foe at a time.")
	k.must(k.MergeCell("Abilities", "A2", "A3"))
	k.must(k.SetCellFormula("Abilities", "C4", "SUM(C2:C3)"))
	k.must(k.SetCellFormula("Abilities", "D3", "2+3"))
	k.sheet("Tools", "what|who", "hammer|me")
	k.sheet("Creturs", "id|level")
	m, err := k.read()
	k.must(err)
	checkEqual(t, m.Tree, parse(t, `
ruleset.schema_version = "2"
attributes.primary = ["GRIT", "WITS"]
combat.clock = "rounds"
d20.level_mod = [1, 2]
classes.Pilot.key_stat = "GRIT"
conditions.off_balance = { name = "Off Balance", duration = 2, modifiers = [{ attribute = "GRIT", percent = -25, multiply = 1.125 }], prevents_actions = true }
actions.jab = { name = "Jab", requires.ability = "jab", result.damage = "1d4", d20.on_resist = "half", range = 2 }
actions.kick = { name = "Kick", requires.ability = "kick", result.damage = 5 }
[classes.Diver]
key_stat = "WITS"
attributes.GRIT = 3
traits = ["wet", "bold"]
unlocks = { level_1.abilities = ["jab"], level_2.abilities = ["kick"] }`))
	checkMessages(t, m.Warnings, "game.xlsx:Tools: this table is not read", "game.xlsx:Creturs: this table is not read; did you mean Creatures?",
		`game.xlsx:Classes!A7: Class: "Casters" stands alone`)
	for path, want := range map[string]tree.Origin{
		"classes.Diver.attributes.GRIT": {File: "game.xlsx", Sheet: "Classes", Line: 5, Column: 3},
		"actions.kick.result.damage":    {File: "game.xlsx", Sheet: "Abilities", Line: 3, Column: 4, Formula: true},
	} {
		if got := m.Tree.Get(strings.Split(path, ".")...).Origin(); got != want {
			t.Errorf("%s is at %#v, want %#v", path, got, want)
		}
	}
}

func TestCellsOfAWorkbookThatAreRefused(t *testing.T) {
	k := newKept(t)
	k.sheet("Creatures", "id|level|GRIT|traits", "crab|46061", "eel||#REF!", "ray", "cod|0.5", "gar|1||[a", "gar|2", "dab|1,000")
	k.format("Creatures", "B2", "d-mmm")
	k.format("Creatures", "B5", "0%")
	k.must(k.SetCellFormula("Creatures", "B4", "1+1"))
	k.sheet("Conditions", "id|name|duraton")
	_, err := k.read()
	checkMessages(t, diag.From(err),
		`game.xlsx:Conditions!C1: duraton: no such column; did you mean "duration"?`,
		"game.xlsx:Creatures!B2: level: the cell holds a date", "game.xlsx:Creatures!C3: GRIT: the spreadsheet saved the error #REF!",
		"game.xlsx:Creatures!B4: level: the formula was saved without its value", "game.xlsx:Creatures!B5: level: 50% is a percentage",
		`game.xlsx:Creatures!D6: traits: "[a" is not a list`, "game.xlsx:Creatures!A7: id: this is also given at game.xlsx:Creatures!A6",
		`game.xlsx:Creatures!B8: level: "1,000" could be thousands`)
}

func TestFormulasAndMechanicsInCells(t *testing.T) {
	for _, c := range [][3]string{
		{"damage", "2d6! + wits cold", `result = { damage = "2d6! + WITS", damage_kind = "cold" }`},
		{"healing", "(level)d6", `result.healing = "(level)d6"`},
		{"cost", "1 + level", `cost.TIDE = "1 + level"`},
		{"cooldown", "1d4", `cooldown = "1d4"`},
		{"targets", "wits", `targets = "WITS"`},
		{"area", "3 tiles cone", "area.cone = 3"},
		{"drain", "25%", `steps = [{ heal = "dealt*25/100", recipient = "actor" }]`},
		{"summon", "1d2 Reef Crab for 3 rounds", `steps = [{ summon = "reef_crab", count = "1d2", duration = 3, once = true }]`},
		{"poison", "1d4 cold for 2", `result.apply_condition = ["x_poison"]`},
	} {
		m := mustMerge(t, game+"creatures.reef_crab = {}", "name;target;"+c[0]+"\nX;Enemy;"+c[1], "")
		checkEqual(t, m.Tree.Get("actions", "x"), parse(t, "name = 'X'\ntarget = 'hostile_entity'\nrequires.ability = 'x'\n"+c[2]))
		if c[0] == "poison" {
			checkEqual(t, m.Tree.Get("conditions", "x_poison"), parse(t, "duration = 2\nperiodic = { interval = 1, effects = [{ damage = '1d4', damage_kind = 'cold' }] }"))
		}
	}
}

func TestOnlyASummonAfterSeveralSavesIsRefused(t *testing.T) {
	_, err := merge(t, game+"creatures.rat = {}", "name,damage,save,targets,drain,summon\nX,4,reflex,2,half,rat\nY,4,reflex,1,,rat\nZ,4,reflex,2,half,", "")
	checkMessages(t, diag.From(err), "t.csv:2: row 2: a summon cannot follow")
}

func TestAnAreaInOtherWordsIsRefusedOnlyBesideOurs(t *testing.T) {
	const table = "name,damage,area\nX,1,20 ft radius\n"
	checkMessages(t, mustMerge(t, game, table, "").Warnings, "t.csv:1: row 1, column C (area): this column is not read")
	_, err := merge(t, game, table+"Y,1,radius 2", "")
	checkMessages(t, diag.From(err), `t.csv:2: row 2, column C (area): "ft" is not a unit`)
}

// FuzzSections checks that whatever the table of a section holds is read, or refused with its place.
func FuzzSections(f *testing.F) {
	f.Add("Monsters\nid,level,GRIT,traits,modifiers.0.add\ncrab,2,25%,\"wet, hard\",[1]\n#note\nTotal,2")
	f.Add("group;name;periodic.interval;prevents actions\nweapons;Old Club;1,5;yes")
	base := parse(f, game)
	f.Fuzz(func(t *testing.T, table string) {
		for _, section := range []string{"creatures", "conditions", "items"} {
			_, err := Sections(base, parse(t, "tables = [{ file = 't.csv', section = '"+section+"' }]"), holding(table))
			for _, fault := range diag.From(err) {
				if fault.File == "" {
					t.Errorf("%v has no place", fault)
				}
			}
		}
	})
}
