package audits

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/audit"
)

func (v View) growth() document.Group {
	if len(v.Growth) == 0 {
		return nil
	}
	blocks := document.Group{document.Heading("Levels")}
	if len(v.Gaps) > 0 {
		curve := document.Curves{XAxis: "levels ahead", Unit: document.Share, Lines: []document.Line{{Name: "wins"}}}
		for _, gap := range v.Gaps {
			curve.X = append(curve.X, fmt.Sprint(gap.Level-gap.Against))
			curve.Lines[0].Points = append(curve.Lines[0].Points, document.Estimate(gap.Wins))
		}
		table := curve.Numbers()
		table.Title = fmt.Sprint("A gap in levels, against level ", v.Gaps[0].Against)
		blocks = append(blocks,
			document.Figure{Title: table.Title, Caption: "Each " + v.Roster + " against itself, all taken together.", Chart: curve, Instead: []document.Block{table}},
			document.Fold{Title: "The same for each " + v.Roster, Blocks: []document.Block{
				document.Figure{Chart: v.byLevel(func(g audit.Growth) []audit.Gap { return g.Gaps })},
			}})
	}
	steps := v.byLevel(func(g audit.Growth) []audit.Gap { return g.Steps })
	return append(blocks, document.Figure{Title: "What each level is worth", Caption: "How often a level beats the one before it.", Chart: steps})
}

// byLevel has a row for each fighter, and a column for each level of some of its gaps.
func (v View) byLevel(gaps func(audit.Growth) []audit.Gap) document.HeatMap {
	h := document.HeatMap{RowAxis: v.Roster, ColumnAxis: "level", Unit: document.Share, Even: true}
	var levels []int
	for _, g := range v.Growth {
		for _, gap := range gaps(g) {
			levels = append(levels, gap.Level)
		}
	}
	levels = slices.Compact(slices.Sorted(slices.Values(levels)))
	for _, level := range levels {
		h.Columns = append(h.Columns, fmt.Sprint(level))
	}
	for _, g := range v.Growth {
		row := slices.Repeat([]document.Tile{{Empty: true}}, len(levels))
		for _, gap := range gaps(g) {
			row[slices.Index(levels, gap.Level)] = tile(gap.Wins, 1)
		}
		h.Rows, h.Tiles = append(h.Rows, g.Name), append(h.Tiles, row)
	}
	return h
}
