package writeback

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/balancelab/balancelab/scenarios"
)

func TestACellThatOtherRulesFollowGoesToAnOverride(t *testing.T) {
	for _, c := range []struct {
		sheet, cell string
		read        bool
	}{{"Classes", "B3", true}, {"Abilities", "C2", true}, {"Abilities", "E2", true}, {"Abilities", "F2", false}, {"Classes", "C3", false}} {
		book := excelize.NewFile()
		for sheet, rows := range map[string][][]any{
			"Settings": {{"key", "value"}, {"ruleset.schema_version", `"2"`}, {"combat.clock", "rounds"}, {"attributes.resources", "HP, MAX_HP"},
				{"attributes.roles.health", "HP"}, {"attributes.roles.max_health", "MAX_HP"}},
			"Classes":   {{"id", "MAX_HP", "# half"}, {"Mage", 2}, {"Monk", 1, 1}},
			"Abilities": {{"class", "name", "damage", "cast dc", "unlock level", "# half"}, {"Mage", "Jab", 1, 11, 1, 1}},
		} {
			_, err := book.NewSheet(sheet)
			must(t, err)
			for i, row := range rows {
				must(t, book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
			}
		}
		must(t, book.SetCellFormula(c.sheet, c.cell, "Classes!B2/2"))
		saved, err := book.WriteToBuffer()
		must(t, err)
		src, _ := load(t, files{"game.xlsx": saved.String()}, scenarios.Options{Ruleset: "game.xlsx"})
		edits, err := src.Apply(scenarios.Setting{Path: "rules.classes.Mage.attributes.MAX_HP", Value: 4})
		must(t, err)
		now, err := os.ReadFile("game.xlsx")
		must(t, err)
		if e := edits[0]; e.Override != c.read || slices.Equal(now, saved.Bytes()) != c.read || strings.Contains(e.Why, c.sheet+"!"+c.cell) != c.read {
			t.Errorf("with a formula in %s!%s, wrote %+v", c.sheet, c.cell, e)
		}
	}
}
