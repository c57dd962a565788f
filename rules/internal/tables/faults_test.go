package tables

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/diag"
)

func TestUnreadableCellsAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"level", "", "the level is missing"},
		{"level", "-1", `"-1" is not a level`},
		{"level", "2.5", `"2.5" is not a level`},
		{"cost", "?", `"?" is not a number`},
		{"cost", "-2", `"-2" is not a number`},
		{"cost", "NaN", `"NaN" is not a number`},
		{"cost", "3 HP", `"HP" is not a unit`},
		{"cost", "1,000", `"1,000" could be thousands or a fraction`},
		{"cost", "1.000", `"1.000" could be thousands or a fraction`},
		{"cost", "1000001", "1000001 is above the limit of 1000000"},
		{"cooldown", "6 s", `"s" is not a unit`},
		{"targets", "0", `"0" must be a whole number from 1`},
		{"cast dc", "12-14", `"12-14" is not a DC`},
		{"cast dc", "12.5", `"12.5" is not a DC`},
		{"cast dc", "ask the GM", `"ask the GM" is not a DC`},
		{"cast dc", "varies", `no attribute "varies"`},
		{"save", "Fort", `no save "Fort"`},
		{"save", "Reflex partial", `no save "Reflex partial"`},
		{"damage", "12-2", `"12-2" is a range`},
		{"damage", "(5)", `"(5)" is neither dice nor a number`},
		{"damage", "20/35/50", `"20/35/50" looks like values by rank`},
		{"damage", "3-18+WITS", `"3-18+WITS" looks like a range`},
		{"damage", "WITS+3-18", `"WITS+3-18" may end in a range`},
		{"damage", "1d8+1/level", `"1d8+1/level" looks like an amount for each level`},
		{"damage", "-1d4", `"-1d4" is never above 0`},
		{"damage", "+1d6", `"+1d6" is a bonus`},
		{"damage", "9 (2d6)", "9 is not the mean of 2d6"},
		{"damage", "2d6 or 3d6", `"2d6 or 3d6" is a choice`},
		{"damage", "2d6†", `"2d6†" has the mark of a footnote`},
		{"damage", "x2", `"x2" is a multiple`},
		{"damage", "150%", `"150%" is a percentage`},
		{"damage", "4 per turn", `"4 per turn" is spread over time`},
		{"cost", "+5", `"+5" is a bonus or a gain`},
		{"cost", "5/6/7", `"5/6/7" looks like values by rank`},
		{"cast dc", "+9", `"+9" is a bonus`},
		{"cast dc", "8+GRIT/WITS", `"8+GRIT/WITS" looks like a choice`},
		{"target", "0 allies", `"0 allies" is nobody`},
		{"damage", "2.5", `cannot read "2.5" as dice`},
		{"damage", "2d6 per level", `"2d6 per level" grows with the level`},
		{"damage", "2-Dec", `"2-Dec" looks like a date`},
		{"damage", "1d6+WIST", `no attribute "WIST"; did you mean "WITS"?`},
		{"damage", "1d6+(2 3)", `"(2 3)": expected an operator`},
		{"condition", "soaked, soked", `no condition "soked"; did you mean "soaked"?`},
		{"target", "cone", `no target "cone"`},
		{"notes", "#REF!", "the spreadsheet saved the error #REF!"},
	} {
		_, err := merge(t, game, "name;healing;"+c[0]+"\nX;1;"+c[1], "")
		checkMessages(t, diag.From(err), "t.csv:2: row 2, column C ("+c[0]+"): "+c[2])
	}
}

func TestARemarkThatIsNotUnderstoodIsAWarning(t *testing.T) {
	merged, err := merge(t, game, "name,Cooldown (In Rounds),Cost (mana points),Damage (melee)\nJab,1,1,1", "")
	if err != nil {
		t.Fatal(err)
	}
	checkMessages(t, merged.Warnings, "t.csv:1: row 1, column D (Damage (melee)): the remark is not read")
}

func TestUnreadableTablesAreRefused(t *testing.T) {
	for table, want := range map[string]string{
		"":                                     "t.csv: no header row",
		"name,Cost (HP)\nJab,1":                `t.csv:1: row 1, column B (Cost (HP)): a heading cannot say "HP": these are points of the pool`,
		"name,Cooldown [s]\nJab,1":             `t.csv:1: row 1, column B (Cooldown [s]): a heading cannot say "s": these are rounds`,
		"name,Damage (physical damage)\nJab,1": `t.csv:1: row 1, column B (Damage (physical damage)): a heading cannot say "physical"`,
		"Jab,1,1d4":                            "t.csv: no header row",
		"name,damage\nCaf\xe9,1":               `t.csv: this is not UTF-8 text; save it as "CSV UTF-8", or name its encoding`,
		"n\x00a\x00m\x00e\x00":                 "t.csv: this is not UTF-8 text",
		"name,damage\n":                        "t.csv:1: row 1: there is nothing under the header",
		"name,cost,damgae\nJab,1,1":            `t.csv:1: row 1, column C (damgae): no such column; did you mean "damage"?`,
		"name,cost,DC\nJab,1,1":                `t.csv:1: row 1, column C (DC): this could be "cast dc" or "resist dc"`,
		"name,cost,Cost\nJab,1,2":              "t.csv:1: row 1, column C (Cost): column B is already the cost",
		"name,damage\n,1":                      "t.csv:2: row 2, column A (name): the name is missing",
		"name,damage\nA,1\nTOTAL,1":            `t.csv:3: row 3, column A (name): "TOTAL" looks like a summary`,
		"name,damage\nTier 1,":                 `t.csv:2: row 2, column A (name): "Tier 1" stands alone`,
		"name,notes\nJab,quick, short":         `t.csv:2: row 2, column C: "short" has no heading`,
		"name,notes\nA,\"open\nB,next":         "t.csv:2: row 2: a cell starts with a quote",
		"name,condition\nJab,soaked":           "t.csv:2: row 2: this could be aimed at friend or foe",
		"name,damage\nA B,1\na  b,1":           `t.csv:3: row 3, column A (name): t.csv:2 already defines "a_b"`,
		"name,dmg,class\nA,1\nA,2,Pilot":       `t.csv:3: row 3, column A (name): t.csv:2 defines "a" differently`,

		"name,damage\n" + strings.Repeat("A,1\n", maxRows+1): "t.csv:10002: row 10002: more than the limit of 10000 rows",
		"name,damage" + strings.Repeat(",", maxColumns):      "t.csv:1: row 1: more than the limit of 1024 columns",
	} {
		_, err := merge(t, game, table, "")
		checkMessages(t, diag.From(err), want)
	}
}

func TestFaultsOfTheDeclaration(t *testing.T) {
	for keys, want := range map[string]string{
		`clas = "Diver"`:             `rules.toml:5: ability_tables.0.clas: unknown key; did you mean "class"?`,
		`columns.castdc = "cast dc"`: `rules.toml:5: ability_tables.0.columns.castdc: no column "castdc"; did you mean "cast_dc"?`,
		`columns.healing = "Cure"`:   `t.csv:1: row 1: columns.healing: no heading "Cure"`,
		`encoding = "ansi"`:          `t.csv: no encoding "ansi"`,
	} {
		_, err := merge(t, game, clean, keys)
		checkMessages(t, diag.From(err), want)
	}
	_, err := Merge(parse(t, game), parse(t, "[[ability_tables]]\nfile = 't.csv'"), holding(clean))
	checkMessages(t, diag.From(err), "t.csv:1: row 1: the rows have no class")
	_, err = merge(t, "", "name,cost\nJab,1", "")
	checkMessages(t, diag.From(err), "t.csv:2: row 2, column B (cost): the ruleset has no pool")
}

func TestAllFaultsComeAtOnceWithTheSpreadsheetsRow(t *testing.T) {
	_, err := merge(t, game, "sep=,\nname,cost,damage,notes\nA,x,1,\"two\nlines\"\n\nB,y,z z\n", "")
	checkMessages(t, diag.From(err), "t.csv:3: row 2, column B", "t.csv:6: row 4, column B", "t.csv:6: row 4, column C")
}

func TestLetters(t *testing.T) {
	for i, want := range map[int]string{0: "A", 25: "Z", 26: "AA", 701: "ZZ", 702: "AAA"} {
		if got := letters(i); got != want {
			t.Errorf("column %d is %s, want %s", i, got, want)
		}
	}
}
