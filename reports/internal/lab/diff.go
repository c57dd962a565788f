package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/reports/internal/runs"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/result"
)

const noChangeSeen = "no change seen"

// A Diff is a comparison and the part of it to show.
type Diff struct {
	runs.View
	named []func(metric string) string // by cell
}

// Describe returns the report.
func (d Diff) Describe() *document.Document {
	for i := range d.Cells {
		d.named = append(d.named, runs.Spoken(&d.Cells[i]))
	}
	doc := &document.Document{Title: d.Name + ": what the change does" + d.Averaging(), Facts: runs.Facts(d.Result), Data: d.Data(), Names: d.names}
	if d.BaseRulesHash != d.RulesHash {
		doc.Facts = slices.Insert(doc.Facts, len(doc.Facts)-2, document.Fact{Name: "rules before", Value: d.BaseRulesHash, Hash: true})
	}
	// The metric that was asked about is judged apart, so that a hundred lesser ones do not drown it.
	asked := "win.a"
	if d.Metrics != nil {
		asked = d.Metrics[0]
	}
	moves := d.moves(func(metric string) bool { return metric == asked })
	moves = append(moves, d.moves(func(metric string) bool {
		return metric != asked && (d.Metrics == nil || slices.Contains(d.Metrics, metric))
	})...)
	headline := headlineOf(asked, moves)
	others := slices.DeleteFunc(slices.Clone(moves), func(m compare.Move) bool { return m.Metric == headline })
	main := slices.DeleteFunc(moves, func(m compare.Move) bool { return m.Metric != headline })
	doc.Add(d.findings(asked, main), d.changes(), d.byCell(headline, main), d.Cautions(), d.movers(others))
	for _, metric := range slices.Compact([]string{headline, asked}) {
		for _, cell := range d.shown() {
			change := d.Cells[cell].Metrics.Get(metric)
			doc.Readings = append(doc.Readings, document.Reading{
				Name: phrase.Placed(metric, d.Cells[cell].At), Cell: d.unit(metric).OfChange().Brief(document.Estimate(change)), Level: change.Value,
			})
		}
	}
	return doc
}

func (d Diff) names(g spoken.Glossary) {
	d.Names(g)
	for i, c := range d.Cells {
		for _, m := range c.Metrics {
			g.AddMetric(d.named[i](m.Name))
		}
	}
	var paths []string
	for _, change := range d.Changes {
		path, _, _ := strings.Cut(change, ": ")
		paths = append(paths, path)
	}
	g.AddPaths(paths...)
}

// headlineOf returns the metric to lead with: the one asked about, unless only others moved.
// Of those, how a fight ends and how long it takes go before the greatest move.
func headlineOf(asked string, moves []compare.Move) string {
	for _, metric := range []string{asked, "win.a", "win.b", "timeout", "duration"} {
		if slices.ContainsFunc(moves, func(m compare.Move) bool { return m.Metric == metric }) {
			return metric
		}
	}
	if len(moves) > 0 {
		return moves[0].Metric
	}
	return asked
}

func (d Diff) shown() []int {
	if d.Cell != nil {
		return []int{*d.Cell}
	}
	cells := make([]int, len(d.Cells))
	for i := range cells {
		cells[i] = i
	}
	return cells
}

func (d Diff) moves(keep func(metric string) bool) []compare.Move {
	return compare.Moves(d.Result, func(cell int, metric string) bool {
		return (d.Cell == nil || *d.Cell == cell) && keep(metric) && (d.Metrics != nil || d.named[cell](metric) != "")
	})
}

// name says what moved and where, by combatant unless the metric was asked for by another name.
func (d Diff) name(m compare.Move) string {
	if d.Metrics == nil {
		m.Metric = d.named[m.Cell](m.Metric)
	}
	return phrase.Placed(m.Metric, d.Cells[m.Cell].At)
}

func (d Diff) unit(metric string) document.Unit { return document.UnitOf(d.IsShare(metric)) }

// identical reports whether the two versions are sure to give the same figures.
func (d Diff) identical() bool {
	return !slices.ContainsFunc(d.shown(), func(cell int) bool {
		return slices.ContainsFunc(d.Cells[cell].Metrics, func(m result.Metric) bool { return m.Estimate != result.Estimate{} })
	})
}

// findings tells of the headline's moves, and then of the metric asked about if that is another.
func (d Diff) findings(asked string, main []compare.Move) document.Notes {
	switch {
	case d.identical():
		return document.Notes{{Tone: document.Muted, Label: "no change", Text: "Every figure of every trial was the same, and would be on any dice."}}
	case len(main) == 0:
		subject := "Nothing"
		if d.Metrics != nil {
			subject = "Nothing that --metric names"
		}
		return document.Notes{{Tone: document.Muted, Label: noChangeSeen, Text: subject + " moved by more than noise. More trials can show smaller changes."}}
	}
	top, verb := main[0], "rises"
	if top.Change.Value < 0 {
		verb = "falls"
	}
	unit := d.unit(top.Metric)
	notes := document.Notes{{Label: "moved", Text: fmt.Sprintf("%s %s from %s to %s.",
		d.name(top), verb, unit.Format(top.Before), unit.Format(top.Before+top.Change.Value))}}
	if cells := len(d.shown()); cells > 1 {
		notes[0].Detail = fmt.Sprintf("That is its greatest move. It moved in %d of %d cells.", len(main), cells)
	}
	if top.Metric != asked {
		notes = append(notes, document.Note{Tone: document.Muted, Label: noChangeSeen, Text: d.steady(asked)})
	}
	return notes
}

// steady says where a metric stays that moved in no cell.
func (d Diff) steady(metric string) string {
	var levels []float64
	text := "%s stays at %s."
	for _, cell := range d.shown() {
		if levels = append(levels, d.Cells[cell].Before.Get(metric).Value); d.Cells[cell].Metrics.Get(metric).Value != 0 {
			text = "%s stays within noise of %s."
		}
	}
	format := d.unit(metric).Format
	return fmt.Sprintf(text, metric, strings.Join(slices.Compact([]string{format(slices.Min(levels)), format(slices.Max(levels))}), " to "))
}

func (d Diff) changes() document.Block {
	const few = 8
	if slices.Equal(d.Changes, []string{"nothing"}) {
		return document.Paragraph("No value has changed.")
	}
	first := slices.Clone(d.Changes[:min(len(d.Changes), few)])
	if more := len(d.Changes) - few; more > 0 {
		first = append(first, fmt.Sprintf("and %d more", more))
	}
	lines := func(all []string) document.Group { return document.Group{document.Code(strings.Join(all, "\n"))} }
	return document.Fold{Title: strings.Join(first, "; "), Blocks: lines(d.Changes), Instead: lines(first)}
}

// byCell shows the headline in each cell: those that moved first, and then the rest in order.
func (d Diff) byCell(metric string, moves []compare.Move) document.Block {
	const mostBars = 40
	table := document.Table{Header: []string{"", "before", "after", "change"}}
	bars := document.Bars{Axis: "cell", Measure: changeName(metric, d.IsShare(metric)), Unit: d.unit(metric).OfChange()}
	listed := map[int]bool{}
	add := func(m compare.Move, seen bool) {
		listed[m.Cell] = true
		table.Add(d.row(m, seen)...)
		if len(bars.Rows) < mostBars {
			bars.Rows = append(bars.Rows, document.Bar{Label: d.Cells[m.Cell].At.String(), Estimate: document.Estimate(m.Change), Muted: !seen})
		}
	}
	for _, m := range moves {
		add(m, true)
	}
	for _, cell := range d.shown() {
		if c := d.Cells[cell]; !listed[cell] {
			add(compare.Move{Cell: cell, Metric: metric, Before: c.Before.Get(metric).Value, Change: c.Metrics.Get(metric)}, false)
		}
	}
	if len(table.Rows) == 1 {
		return table
	}
	return document.Group{document.Figure{Title: "Change in " + metric, Caption: greyMeansNoise, Chart: bars}, shortened(table, "cell")}
}

func (d Diff) movers(moves []compare.Move) document.Block {
	const mostOnAPage, mostBars = 1000, 12
	if len(moves) == 0 {
		return document.Group{}
	}
	table := document.Table{Header: []string{"", "before", "after", "change"}}
	bars := document.Bars{Axis: "figure", Measure: "change, in % of the figure before", Unit: document.Points}
	for _, m := range moves[:min(len(moves), mostOnAPage)] {
		table.Add(d.row(m, true)...)
		if len(bars.Rows) < mostBars && m.Before > 0 {
			relative := document.Estimate{Value: m.Change.Value / m.Before, Low: m.Change.Low / m.Before, High: m.Change.High / m.Before}
			bars.Rows = append(bars.Rows, document.Bar{Label: d.name(m), Estimate: relative})
		}
	}
	blocks := document.Group{document.Heading("Biggest movers")}
	if len(bars.Rows) > 1 {
		blocks = append(blocks, document.Figure{Title: "Relative change", Chart: bars})
	}
	return append(blocks, shortened(table, "mover"))
}

func (d Diff) row(m compare.Move, seen bool) []document.Cell {
	unit, change := d.unit(m.Metric), d.unit(m.Metric).OfChange().Estimate(document.Estimate(m.Change))
	if !seen {
		change = document.Cell{Text: noChangeSeen, Tone: document.Muted}
	}
	return []document.Cell{document.Text(d.name(m)), unit.Cell(m.Before), unit.Cell(m.Before + m.Change.Value), change}
}
