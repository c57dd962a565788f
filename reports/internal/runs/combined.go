package runs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/gates"
	"github.com/balancelab/balancelab/sim/result"
)

// isCombined reports whether an expectation is about a figure that no cell holds: an
// average over cells, a step of a curve, or a share of the decided fights.
func isCombined(e result.Expectation) bool {
	return len(e.Over) > 0 || e.Along != "" || strings.HasPrefix(e.Metric, "decided.")
}

// A combined is one figure of such an expectation.
type combined struct {
	name   string
	unit   document.Unit
	figure document.Estimate
	band   document.Band
}

func (c combined) inside() bool { return c.band.Holds(c.figure.Value) }

// combined returns those that the cells on show take part in.
func (v View) combined() (all []combined) {
	for _, e := range v.Expectations {
		if !isCombined(e) || v.Metrics != nil || !v.has(e.Metric) && !strings.HasPrefix(e.Metric, "decided.") {
			continue
		}
		band := document.BandOf(e.AtLeast, e.AtMost)
		unit := v.unit(e.Metric)
		if e.Along != "" {
			unit = unit.OfChange()
		}
		for _, g := range gates.Of(v.Result, e) {
			if v.Cell == nil || slices.Contains(g.Cells, *v.Cell) {
				all = append(all, combined{phrase.Figure(g.Metric, g.Over, g.From, g.At), unit, document.Estimate(g.Figure), band})
			}
		}
	}
	return all
}

// combinedTable lists figures in order or, if they are many, starts with those outside their bands.
func combinedTable(all []combined) document.Block {
	const screenful = 20
	outside := slices.DeleteFunc(slices.Clone(all), combined.inside)
	if len(all) > screenful {
		all = append(slices.Clip(outside), slices.DeleteFunc(slices.Clone(all), func(c combined) bool { return !c.inside() })...)
	}
	table := document.Table{Title: "Expected averages, steps and shares of decided fights", Header: []string{"figure", "value", "expected"}}
	for _, c := range all {
		table.Add(document.Text(c.name), c.unit.Estimate(c.figure), standing(c.unit, c.figure.Value, c.band))
	}
	if len(all) <= screenful {
		return table
	}
	top := table
	top.Rows = table.Rows[:screenful]
	return document.Group{
		top,
		document.Paragraph(fmt.Sprintf("And %d more. Outside their bands: %d of all %d.", len(all)-screenful, len(outside), len(all))),
		document.Fold{Title: fmt.Sprintf("All %d figures", len(all)), Blocks: document.Group{table}},
	}
}
