package page

import (
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// mostLabelled is how many columns have room for their figures. Past it, tiles are only colour.
const mostLabelled = 20

type heatMap struct {
	RowAxis, ColumnAxis string
	Columns             []string // empty where there is no room for a label
	Rows                []heatRow
	Dense, LongLabels   bool
	Low, High           string
	Ramp                []rgb
}

type heatRow struct {
	Label string
	Tiles []*tile // nil where empty
}

type tile struct {
	document.Cell
	Colour rgb
	Tip    string
}

func newHeatMap(h document.HeatMap) *heatMap {
	low, high, colours := heatRange(h)
	view := &heatMap{
		RowAxis: h.RowAxis, ColumnAxis: h.ColumnAxis,
		Columns: slices.Clone(h.Columns),
		Dense:   len(h.Columns) > mostLabelled,
		Low:     h.Unit.Format(low), High: h.Unit.Format(high),
	}
	view.LongLabels = view.Dense || len(strings.Join(h.Columns, "")) > 80
	for i := range view.Columns {
		if stride := 1 + (len(h.Columns)-1)/mostLabelled; i%stride != 0 {
			view.Columns[i] = ""
		}
	}
	for i := range 11 {
		view.Ramp = append(view.Ramp, colours.at(float64(i)/10))
	}
	for i, tiles := range h.Tiles {
		row := heatRow{Label: h.Rows[i], Tiles: make([]*tile, len(tiles))}
		for j, t := range tiles {
			if t.Empty {
				continue
			}
			share := 0.5
			if high > low {
				share = (t.Value - low) / (high - low)
			}
			place := h.RowAxis + " " + h.Rows[i] + ", " + h.ColumnAxis + " " + h.Columns[j]
			row.Tiles[j] = &tile{h.Unit.Brief(t.Estimate), colours.at(share), tip(place, h.Unit, t.Estimate)}
			row.Tiles[j].Marked = t.Marked
		}
		view.Rows = append(view.Rows, row)
	}
	return view
}

// heatRange returns the figures at the two ends of the colours.
func heatRange(h document.HeatMap) (low, high float64, colours ramp) {
	if h.Even {
		return 0, 1, diverging
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, t := range slices.Concat(h.Tiles...) {
		if !t.Empty {
			low, high = min(low, t.Value), max(high, t.Value)
		}
	}
	switch {
	case low > high:
		return 0, 0, sequential
	case h.Unit == document.Points || h.Unit == document.Change:
		reach := max(-low, high)
		return -reach, reach, diverging
	}
	return low, high, sequential
}

// tip is what shows when the pointer rests on a figure.
func tip(name string, unit document.Unit, e document.Estimate) string {
	return strings.TrimSpace(name + ": " + unit.Format(e.Value) + " " + unit.Interval(e))
}
