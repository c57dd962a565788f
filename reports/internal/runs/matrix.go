package runs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// mostDetailed is how many cells a page may hold in detail.
const mostDetailed = 64

func (v View) matrix() document.Block {
	var blocks document.Group
	columns := v.Metrics
	if columns == nil {
		columns = appendNew(slices.Concat(outcomes(v.Cells...), []string{"duration"}, v.toolMetrics()), v.ownMetrics()...)
	}
	charted := v.Metrics
	if charted == nil {
		charted = appendNew(v.headline(), v.ownMetrics()...)
	}
	if g, ok := v.grid(); ok {
		for _, metric := range charted {
			blocks = append(blocks, g.show(metric))
		}
		blocks = append(blocks, document.Fold{Title: "All cells as a list", Blocks: v.list(columns)})
	} else {
		for _, metric := range charted {
			blocks = append(blocks, v.sweep(metric))
		}
		blocks = append(blocks, v.list(columns))
	}
	if v.Metrics == nil && v.toolMetrics() != nil {
		blocks = append(blocks, killNote(v.Cells...))
	}
	return blocks
}

func (v View) cellsInDetail() document.Block {
	if v.Metrics != nil || v.whole != nil {
		return document.Group{}
	}
	return document.Group{v.closestInDetail(), v.allInDetail()}
}

// overview says who fights and how far the win rate ranges.
func (v View) overview() string {
	byWins := func(a, b result.Cell) int {
		return cmp.Compare(a.Metrics.Get("win.a").Value, b.Metrics.Get("win.a").Value)
	}
	least, most := slices.MinFunc(v.Cells, byWins), slices.MaxFunc(v.Cells, byWins)
	cells := make([]*result.Cell, len(v.Cells))
	for i := range cells {
		cells[i] = &v.Cells[i]
	}
	seats := sameSeats(cells)
	feat := "beats s" + side(seats, "b")[1:]
	if isCrawl(&v.Cells[0]) {
		feat = "clears the crawl"
	}
	wins := func(c result.Cell) string { return document.Share.Format(c.Metrics.Get("win.a").Value) }
	if wins(least) == wins(most) {
		return fmt.Sprintf("%s %s in %s of trials in every cell.", side(seats, "a"), feat, wins(least))
	}
	return fmt.Sprintf("%s %s in %s (%s) to %s (%s) of trials.", side(seats, "a"), feat, wins(least), least.At, wins(most), most.At)
}

// list has a row for each cell and a column for each metric.
func (v View) list(metrics []string) document.Group {
	table := document.Table{Header: []string{"cell"}, Keys: 1 + len(v.Axes)}
	for _, axis := range v.Axes {
		table.Header = append(table.Header, axis.Name)
	}
	for i, c := range v.Cells {
		table.Add(coordinates(i, c.At)...)
	}
	if v.whole != nil { // an average is of no one cell
		table.Header, table.Keys = table.Header[1:], len(v.Axes)
		for i, row := range table.Rows {
			table.Rows[i] = row[1:]
		}
	}
	var meanings document.Group
	for _, metric := range metrics {
		marked, meaning := v.marks(metric)
		meanings = append(meanings, document.Paragraph(meaning))
		addColumn(&table, metric, func(row int) (document.Cell, bool) {
			cell := v.unit(metric).Brief(v.estimate(row, metric))
			cell.Marked = marked[row]
			return cell, true
		})
	}
	return document.Group{table, meanings}
}

func (v View) estimate(cell int, metric string) document.Estimate {
	return document.Estimate(v.Cells[cell].Metrics.Get(metric))
}

// sweep charts a metric over all cells: as a curve along one numeric axis, or else as bars.
func (v View) sweep(metric string) document.Block {
	const mostBars = 64
	figure := document.Figure{Title: v.title(metric)}
	if axes := v.varying(); len(axes) == 1 && axes[0].numeric {
		line := document.Line{Name: metric}
		for i := range v.Cells {
			line.Points = append(line.Points, v.estimate(i, metric))
		}
		figure.Chart = document.Curves{XAxis: axes[0].name, X: axes[0].labels, Lines: []document.Line{line}, Unit: v.unit(metric), Target: v.target(metric)}
		return figure
	}
	if len(v.Cells) > mostBars {
		return document.Group{}
	}
	bars := document.Bars{Axis: "cell", Measure: metric, Unit: v.unit(metric), Target: v.target(metric)}
	for i, c := range v.Cells {
		bars.Rows = append(bars.Rows, document.Bar{Label: c.At.String(), Estimate: v.estimate(i, metric)})
	}
	figure.Chart = bars
	return figure
}

func (v View) title(metric string) string {
	switch {
	case metric == "duration":
		return "Mean duration in " + v.timeUnit()
	case metric == "win.a" && isCrawl(&v.Cells[0]):
		return "Clear rate (win.a)"
	case metric == "win.a":
		return "Side a's win rate (win.a)"
	}
	if title, ok := toolTitles[metric]; ok {
		return title + " (" + metric + ")"
	}
	return metric
}

func (v View) closestInDetail() document.Block {
	c := v.cell(v.closest())
	return document.Group{
		document.Heading("Nearest to even: " + c.place()),
		document.PageOnly{document.Paragraph(c.verdict())},
		document.Fold{Instead: document.Group{document.Paragraph(fmt.Sprintf("%s Add --cell %d to see all of its figures.", c.verdict(), c.index))}},
		c.rooms(),
		document.PageOnly{c.damageChart(), c.durations(), c.seats(), c.fatesChart()},
		c.notable(),
	}
}

func (v View) allInDetail() document.Block {
	if len(v.Cells) > mostDetailed {
		return document.Group{}
	}
	folds := document.PageOnly{document.Heading("Every cell")}
	for i := range v.Cells {
		c := v.cell(i)
		folds = append(folds, document.Fold{Title: c.place(), Blocks: document.Group{document.Paragraph(c.verdict()), c.outcome(), c.detail()}})
	}
	return folds
}
