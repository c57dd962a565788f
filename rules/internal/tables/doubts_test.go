package tables

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/diag"
)

func TestCellsThatSayTwoThings(t *testing.T) {
	for table, want := range map[string]string{
		"damage\n2d6 Cold damage":              `result = { damage = "2d6", damage_kind = "cold" }`,
		"damage,damage type\n2d6 cold,cold":    `result = { damage = "2d6", damage_kind = "cold" }`,
		"damage,damage type\n2d6 cold,—":       `result = { damage = "2d6", damage_kind = "cold" }`,
		"damage\n8 (2d6 + 1)":                  `result.damage = "2d6+1"`,
		"damage\nLevel":                        `result.damage = "level"`,
		"damage,healing\n0d0,+20 HP":           `result.healing = 20`,
		"damage,save\n1,Ref half":              "result.damage = 1\nd20 = { save = 'reflex', on_resist = 'half' }",
		"damage,save\n1,Reflex save (negates)": "result.damage = 1\nd20 = { save = 'reflex', on_resist = 'negate' }",
		"damage,save,cooldown\n1,No,At will":   "result.damage = 1",
		"damage,target\n1,all":                 "result.damage = 1\ntargets = 100",
		"damage,target\n1,Up to 3 foes":        "result.damage = 1\ntargets = 3\ntarget = 'hostile_entity'",
		"damage,target,targets\n1,enemies,all": "result.damage = 1\ntargets = 100\ntarget = 'hostile_entity'",
		"healing,target\n1,Party":              "result.healing = 1\ntargets = 100\ntarget = 'friendly_or_self'",
		"healing,school\n1,":                   "result.healing = 1",
	} {
		m := mustMerge(t, game, "name,"+strings.Replace(table, "\n", "\nX,", 1), "ignore_columns = ['school']")
		checkEqual(t, m.Tree.Get("actions", "x"), parse(t, "name = 'X'\nrequires.ability = 'x'\n"+want))
		checkMessages(t, m.Warnings)
	}
}

func TestCooldownsInRealTime(t *testing.T) {
	for cell, want := range map[string]float64{"1.5 s": 1.5, "250 ms": 0.25, "2 min": 120} {
		m := mustMerge(t, "", "name,cooldown\nX,"+cell, "")
		if got, _ := m.Tree.Get("actions", "x", "cooldown").Number(); got != want {
			t.Errorf("%s is %v seconds, want %v", cell, got, want)
		}
	}
}

func TestACantripIsKnownFromTheStart(t *testing.T) {
	for _, row := range mustMerge(t, game, "name,level,damage\nA,0,1\nB,Cantrip,1\nC,1st level,1\nD,0.0,1", "").Rows {
		if row.Level != 1 {
			t.Errorf("%s is learnt at level %d", row.Action, row.Level)
		}
	}
}

func TestUncertainRowsAreRefused(t *testing.T) {
	for table, want := range map[string]string{
		"name,damage,target\nX,1,party":             "t.csv:2: row 2, column C (target): whose party",
		"name,damage,healing,target\nX,1,1,all":     "t.csv:2: row 2: this could be aimed at friend or foe",
		"name,target,targets,damage\nX,2 foes,3,1":  `t.csv:2: row 2, column B (target): "2 foes" disagrees with column C`,
		"name,damage,dmg type\nX,1 cold,physical":   `t.csv:2: row 2, column B (damage): "1 cold" disagrees with column C`,
		"name,Cast,damage\nX,2,1\nY,3,1":            "t.csv:1: row 1, column B (Cast): numbers this low look like casting times",
		"name,Cast (sec)\nX,12":                     `t.csv:1: row 1, column B (Cast (sec)): a heading cannot say "sec"`,
		"name,Damage (per round)\nX,1":              `t.csv:1: row 1, column B (Damage (per round)): a heading cannot say "per"`,
		"name,Level (spell)\nX,1":                   `t.csv:1: row 1, column B (Level (spell)): a heading cannot say "spell"`,
		"name,damage\nX,a.grit * 4 - b.wits * 2":    `t.csv:2: row 2, column B (damage): "a.grit * 4 - b.wits * 2" names the sides as another tool does; write GRIT * 4 - target.WITS * 2`,
		"name,damage,Targets (radius in ft)\nX,1,9": `t.csv:1: row 1, column C (Targets (radius in ft)): a heading cannot say "radius"`,
	} {
		_, err := merge(t, game, table, "")
		checkMessages(t, diag.From(err), want)
	}
}

func TestUnitsOfCost(t *testing.T) {
	for _, c := range []struct{ pool, other, heading, cell, want string }{
		{"MP", "HP", "cost", "3 mana", ""},
		{"SP", "HP", "SP cost", "3 sp", ""},
		{"POOL", "HP", "mana", "3 mp", ""},
		{"MP", "HP", "cost", "3 sp", `"sp" is not a unit`},
		{"SP", "HP", "cost", "3 mana", `"mana" is not a unit`},
		{"RAGE", "MP", "cost", "3 mp", `"mp" is not a unit`},
		{"RAGE", "MP", "MP cost", "3", "a row pays from the pool, RAGE"},
		{"POOL", "HP", "cost", "3 sp", "sp is read as points of POOL"},
		{"MP", "HP", "SP", "3", "this is read as a cost in MP"},
	} {
		base := "classes.Diver = {}\nattributes = { resources = ['" + c.pool + "', '" + c.other + "'], roles.pool = '" + c.pool + "' }"
		m, err := merge(t, base, "name,damage,"+c.heading+"\nX,1,"+c.cell, "")
		if said := append(diag.From(err), m.Warnings...).Error(); !strings.Contains(said, c.want) || c.want == "" && said != "" {
			t.Errorf("%v: got %q", c, said)
		}
	}
}

func TestDoubtfulRowsGetAWarning(t *testing.T) {
	base := strings.Replace(game, `"WITS"],`, `"WITS", "DEF"],`, 1)
	for table, want := range map[string]string{
		"name,damage\nA,1d6\nB,46028":               "row 3, column B (damage): 46028 may be the date 6 January 2026",
		"name,damage\nA,21000\nB,46028":             "",
		"name,damage\nA,1\nB,50000":                 "",
		"name,damage\nA,D66":                        `row 2, column B (damage): "D66" is one die of 66 sides`,
		"name,damage\nA,1.000":                      `row 2, column B (damage): "1.000" could be thousands`,
		"name,damage\nA,GRIT*2 - def":               "row 2, column B (damage): DEF is the user's own",
		"name,damage\nA,GRIT + DEF - target.DEF":    "",
		"name,cast dc,damage\nA,DEF,1":              "row 2, column B (cast dc): DEF is the user's own",
		"name,cast,damage\nA,12,1":                  "row 1, column B (cast): this is read as the DC to cast",
		"name,cast,damage\nA,DC 3,1":                "",
		"name,level,damage\nA,0,1\nB,3,1":           "row 2, column B (level): this looks like a spell's level",
		"name,unlock level,damage\nA,0,1\nB,3,1":    "",
		"name,damage,notes\nA,1,Restores a friend":  "row 2, column B (damage): the row speaks of healing",
		"name,damage,target\nCure Breaker,1,enemy":  "",
		"name,damage,target\nA,1,ally":              "row 2, column B (damage): this hurts the user's own side",
		"name,damage,healing,target\nA,2,1,enemy":   "row 2, column C (healing): this heals the enemy",
		"name,damage,target\nA,1,Enemies":           "row 2, column C (target): this is read as one target",
		"name,cost,damage\nA,1,1\nB,1,\nC,2,":       "row 3, column A (name): this row and 1 more do nothing",
		"name,damage,dmg\nA,1,2":                    "row 1, column C (dmg): this column is not read, as column B is the damage",
		"name,damage,Power\nA,1,2":                  "row 1, column C (Power): this column is not read",
		"name,Damage (per target),Cost (mp)\nA,1,2": "row 1, column B (Damage (per target)): the remark is not read",
	} {
		got := mustMerge(t, base, table, "").Warnings
		if len(got) != min(len(want), 1) || !strings.Contains(got.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", table, got, want)
		}
	}
}
