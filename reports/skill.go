package reports

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/odds"
)

// SkillOdds returns a report on the odds of skill checks.
func SkillOdds(r *odds.SkillResult) *Report {
	return newReport(r, func() *document.Document {
		tasks := map[int]string{d20.Easy: "Easy ", d20.Moderate: "Moderate ", d20.Hard: "Hard ", d20.Extreme: "Extreme "}
		chart := document.HeatMap{RowAxis: "rank", ColumnAxis: "DC", Unit: document.Share}
		for _, dc := range r.DCs {
			chart.Columns = append(chart.Columns, tasks[dc]+strconv.Itoa(dc))
		}
		var data [][]document.Cell
		for i, rank := range r.Ranks {
			var tiles []document.Tile
			for j, chance := range r.Chances[i] {
				tiles = append(tiles, document.Tile{Estimate: document.Exactly(chance)})
				data = append(data, []document.Cell{document.Int(rank), document.Int(r.Stat), document.Int(r.DCs[j]), document.Number(chance)})
			}
			chart.Rows, chart.Tiles = append(chart.Rows, strconv.Itoa(rank)), append(chart.Tiles, tiles)
		}
		doc := &document.Document{
			Title: fmt.Sprintf("Skill check: %s + rank + %d", d20.Die(r.Advantage), r.Stat),
			Data:  document.Data{Header: []string{"rank", "stat", "dc", "chance"}, Rows: slices.Values(data)},
		}
		doc.Add(heatFigure("Chance to pass", chart))
		return doc
	})
}
