package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/result"
)

// Sensitivity returns the report on a ranking.
func Sensitivity(r *compare.Ranking) *document.Document {
	doc := &document.Document{Title: r.Name + ": what one point is worth", Data: effectData(r), Facts: []document.Fact{
		{Name: "trials", Value: printable.Count(r.Trials) + " a change"},
		{Name: "intervals", Value: "95%"},
		{Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
		{Name: "rules", Value: r.RulesHash, Hash: true},
		{Name: "version", Value: r.Version},
	}}
	const mostBars = 30
	unit := changeUnit(r.Metric)
	seen := document.Table{Header: []string{"knob", "from", "to", changeName(r.Metric)}}
	unseen := seen
	bars := document.Bars{Axis: "knob", Measure: changeName(r.Metric), Unit: unit}
	for _, e := range r.Effects {
		table := &unseen
		if e.Seen {
			table = &seen
		}
		table.Add(document.Text(e.Path), valueCell(e.From), valueCell(e.To), unit.Estimate(document.Estimate(e.Change)))
		if len(bars.Rows) < mostBars && (e.Change.Value != 0 || len(bars.Rows) == 0) {
			label := fmt.Sprintf("%s → %s", strings.TrimPrefix(e.Path, "rules."), result.Label(e.To))
			bars.Rows = append(bars.Rows, document.Bar{Label: label, Estimate: document.Estimate(e.Change), Muted: !e.Seen})
		}
	}
	doc.Add(strongest(r), document.Figure{Title: "The strongest knobs", Caption: greyMeansNoise, Chart: bars}, shortened(seen, "turn"))
	if n := len(unseen.Rows); n > 0 {
		var paths []string
		for _, row := range unseen.Rows {
			paths = append(paths, row[0].Text)
		}
		doc.Add(
			document.Paragraph(fmt.Sprintf("No change seen for %s: %s.", counted(n, "turn"), some(slices.Compact(paths)))),
			document.Fold{Title: "Those within noise", Blocks: document.Group{unseen}},
		)
	}
	return doc
}

func strongest(r *compare.Ranking) document.Notes {
	now := fmt.Sprintf("%s is %s now", placed(r.Metric, r.At), levelUnit(r.Metric).Format(r.Before.Value))
	if r.Cells > 1 {
		now += fmt.Sprintf(", averaged over %d cells; --cell plays one alone", r.Cells)
	}
	note := document.Note{Tone: document.Muted, Label: noChangeSeen, Text: "No knob moved " + r.Metric + " by more than noise.", Detail: now + "."}
	if top := r.Effects[0]; top.Seen {
		note.Tone, note.Label = document.Plain, "strongest"
		note.Text = fmt.Sprintf("Turning %s from %s to %s takes %s to %s.",
			top.Path, result.Label(top.From), result.Label(top.To), r.Metric, levelUnit(r.Metric).Format(r.Before.Value+top.Change.Value))
	}
	return document.Notes{note}
}

func effectData(r *compare.Ranking) document.Data {
	var rows [][]document.Cell
	for _, e := range r.Effects {
		rows = append(rows, []document.Cell{
			document.Text(e.Path), valueCell(e.From), valueCell(e.To), document.Text(r.Metric),
			document.Number(e.Change.Value), document.Number(e.Change.Low), document.Number(e.Change.High), document.Text(strconv.FormatBool(e.Seen)),
		})
	}
	return document.Data{Header: []string{"path", "from", "to", "metric", "value", "low", "high", "seen"}, Rows: slices.Values(rows)}
}
