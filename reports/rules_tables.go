package reports

import (
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/rules"
)

// abilityTables echoes how rows were read, with a table for each run of one file and class.
func abilityTables(rows []rules.TableRow) []document.Block {
	var blocks []document.Block
	for len(rows) > 0 {
		first := rows[0]
		table := document.Table{
			Title:  first.Class + ", from " + first.File,
			Header: []string{"action", "level", "cost", "cast", "resist", "amount", "min", "mean", "max", "plus"},
		}
		for ; len(rows) > 0 && rows[0].File == first.File && rows[0].Class == first.Class; rows = rows[1:] {
			addAbility(&table, rows[0])
		}
		blocks = append(blocks, table)
	}
	return blocks
}

func addAbility(table *document.Table, row rules.TableRow) {
	cost := document.Cell{Text: strconv.FormatFloat(float64(row.Cost), 'f', -1, 32), Numeric: true}
	cells := []document.Cell{
		document.Text(row.Action), document.Int(row.Level), cost,
		document.Text(row.CastDC), document.Text(strings.TrimSpace(row.ResistDC + " " + row.Save)),
	}
	if row.Damage != nil && row.Healing != nil {
		table.Add(append(cells, amountCells("", row.Damage)...)...)
		table.Add(append(make([]document.Cell, len(cells)), amountCells("heals ", row.Healing)...)...)
		return
	}
	table.Add(slices.Concat(cells, amountCells("", row.Damage), amountCells("heals ", row.Healing))...)
}

func amountCells(verb string, roll *rules.TableRoll) []document.Cell {
	if roll == nil {
		return nil
	}
	return []document.Cell{
		document.Text(verb + roll.Text),
		document.Int(roll.Min), document.Amount.Cell(roll.Mean), document.Int(roll.Max), document.Text(roll.Plus),
	}
}
