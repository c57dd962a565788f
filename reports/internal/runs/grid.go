package runs

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/result"
)

// An axis is one that has several values.
type axis struct {
	name    string
	labels  []string
	numeric bool
	stride  int // between the indexes of neighbouring cells
}

func (a axis) position(cell int) int { return cell / a.stride % len(a.labels) }

func (v View) varying() []axis {
	var axes []axis
	stride := len(v.Cells)
	for _, given := range v.Axes {
		stride /= len(given.Values)
		a := axis{name: given.Name, numeric: true, stride: stride}
		for _, value := range given.Values {
			a.labels, a.numeric = append(a.labels, result.Label(value)), a.numeric && phrase.Value(value).Numeric
		}
		if len(a.labels) > 1 {
			axes = append(axes, a)
		}
	}
	return axes
}

// A grid lays cells out along the two longest axes, once for each combination of the others.
type grid struct {
	view          View
	rows, columns axis
	others        []axis
}

// grid returns false if the cells read better as a list.
func (v View) grid() (grid, bool) {
	const fewestTiles, mostColumns = 9, 7
	axes := v.varying()
	if len(axes) < 2 {
		return grid{}, false
	}
	slices.SortStableFunc(axes, func(a, b axis) int { return len(a.labels) - len(b.labels) })
	n := len(axes)
	g := grid{view: v, rows: axes[n-1], columns: axes[n-2], others: axes[:n-2]}
	if g.rows.stride < g.columns.stride && (len(g.rows.labels) <= mostColumns || len(g.rows.labels) == len(g.columns.labels)) {
		g.rows, g.columns = g.columns, g.rows // as the scenario lists them
	}
	return g, n == 2 || len(g.rows.labels)*len(g.columns.labels) >= fewestTiles
}

// show draws every layer of the grid for one metric.
func (g grid) show(metric string) document.Block {
	const mostCurves = 4
	marked, meaning := g.view.marks(metric)
	var maps, curves document.Group
	for corner := range g.view.Cells {
		if g.rows.position(corner) != 0 || g.columns.position(corner) != 0 {
			continue
		}
		title := g.view.title(metric) + g.layer(corner)
		heat := g.heatMap(metric, corner, marked)
		table := heat.Numbers()
		table.Title = title
		maps = append(maps, document.Figure{
			Title: title, Caption: strings.Replace(meaning, "Marked (*)", "Outlined", 1), Chart: heat, Instead: []document.Block{table},
		})
		if chart, ok := g.curves(metric, corner); ok {
			curves = append(curves, document.Figure{Title: title + " along " + chart.XAxis, Chart: chart})
		}
	}
	// The last map says what the marks mean for them all.
	last := maps[len(maps)-1].(document.Figure)
	last.Instead = append(last.Instead, document.Paragraph(meaning))
	maps[len(maps)-1] = last
	if len(curves) > mostCurves {
		return append(maps, document.Fold{Title: "The same as curves", Blocks: curves})
	}
	return append(maps, curves)
}

// layer names the values of the other axes at a cell.
func (g grid) layer(cell int) string {
	if len(g.others) == 0 {
		return ""
	}
	var values []string
	for _, a := range g.others {
		values = append(values, a.name+"="+a.labels[a.position(cell)])
	}
	return " at " + strings.Join(values, ", ")
}

func (g grid) heatMap(metric string, corner int, marked []bool) document.HeatMap {
	heat := document.HeatMap{
		RowAxis: g.rows.name, Rows: g.rows.labels, ColumnAxis: g.columns.name, Columns: g.columns.labels,
		Unit: g.view.unit(metric), Even: strings.HasPrefix(metric, "win."),
	}
	for row := range g.rows.labels {
		tiles := make([]document.Tile, len(g.columns.labels))
		for column := range tiles {
			cell := corner + row*g.rows.stride + column*g.columns.stride
			tiles[column] = document.Tile{Estimate: g.view.estimate(cell, metric), Marked: marked[cell]}
		}
		heat.Tiles = append(heat.Tiles, tiles)
	}
	return heat
}

// curves runs along the longer numeric axis, with a line for each of a few values of the other.
func (g grid) curves(metric string, corner int) (document.Curves, bool) {
	const mostLines = 7
	along, across := g.rows, g.columns
	if !along.numeric || across.numeric && len(across.labels) > len(along.labels) {
		along, across = across, along
	}
	chart := document.Curves{XAxis: along.name, X: along.labels, Unit: g.view.unit(metric), Target: g.view.target(metric)}
	lines := min(len(across.labels), mostLines)
	for i := range lines {
		position := i * (len(across.labels) - 1) / (lines - 1)
		line := document.Line{Name: across.name + "=" + across.labels[position]}
		for x := range along.labels {
			line.Points = append(line.Points, g.view.estimate(corner+position*across.stride+x*along.stride, metric))
		}
		chart.Lines = append(chart.Lines, line)
	}
	return chart, along.numeric
}
