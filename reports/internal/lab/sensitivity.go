package lab

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/result"
)

// Sensitivity returns the report on a ranking.
func Sensitivity(r *compare.Ranking) *document.Document {
	doc := &document.Document{Title: r.Name + ": what one point is worth", Data: effectData(r), Facts: document.FactsOf(r.RulesHash, r.Version,
		document.Fact{Name: "trials", Value: printable.Count(r.Trials) + " a change"},
		document.Fact{Name: "intervals", Value: "95%"},
		document.Fact{Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
	)}
	doc.Names = func(g spoken.Glossary) {
		var paths []string
		for _, e := range r.Effects {
			paths = append(paths, e.Path)
		}
		g.AddPaths(paths...)
		g.AddMetric(r.Metric)
	}
	const mostBars, mostTurns = 30, 10
	share := r.Share || result.IsShare(r.Metric)
	unit := document.UnitOf(share).OfChange()
	seen := document.Table{Header: []string{"knob", "from", "to", changeName(r.Metric, share)}}
	unseen := seen
	bars := document.Bars{Axis: "knob", Measure: changeName(r.Metric, share), Unit: unit}
	for _, e := range r.Effects {
		table := &unseen
		if e.Seen {
			table = &seen
		}
		table.Add(document.Text(e.Path), phrase.Value(e.From), phrase.Value(e.To), unit.Estimate(document.Estimate(e.Change)))
		if len(bars.Rows) < mostBars && (e.Change.Value != 0 || len(bars.Rows) == 0) {
			label := fmt.Sprintf("%s → %s", e.Path, result.Label(e.To))
			bars.Rows = append(bars.Rows, document.Bar{Label: label, Estimate: document.Estimate(e.Change), Muted: !e.Seen})
		}
	}
	chart := document.Figure{Title: "The strongest knobs", Caption: greyMeansNoise, Chart: bars}
	doc.Add(strongest(r, document.UnitOf(share)), chart, shortenedTo(mostTurns, seen, "turn"))
	if n := len(unseen.Rows); n > 0 {
		var paths []string
		for _, row := range unseen.Rows {
			paths = append(paths, row[0].Text)
		}
		doc.Add(
			document.Paragraph(fmt.Sprintf("No change seen for %s: %s.", phrase.Counted(n, "turn"), some(slices.Compact(paths)))),
			document.Fold{Title: "Those within noise", Blocks: document.Group{unseen}},
		)
	}
	return doc
}

// strongest names the few knobs that matter most, each once.
func strongest(r *compare.Ranking, unit document.Unit) document.Block {
	const few = 3
	now := fmt.Sprintf("%s is %s now", phrase.Placed(r.Metric, r.At), unit.Format(r.Before.Value))
	if r.Cells > 1 {
		now += fmt.Sprintf(", averaged over %d cells (--cell plays one alone)", r.Cells)
	}
	var paths []string
	var notes document.Notes
	for _, e := range r.Effects {
		if e.Seen && len(paths) < few && !slices.Contains(paths, e.Path) {
			paths, notes = append(paths, e.Path), append(notes, document.Note{
				Label: [few]string{"strongest", "second", "third"}[len(paths)],
				Text: fmt.Sprintf("Turning %s from %s to %s takes %s to %s.",
					e.Path, result.Label(e.From), result.Label(e.To), r.Metric, unit.Format(r.Before.Value+e.Change.Value)),
			})
		}
	}
	if notes == nil {
		notes = document.Notes{{Tone: document.Muted, Label: noChangeSeen, Text: "No knob moved " + r.Metric + " by more than noise."}}
	}
	return document.Group{notes, document.Paragraph(now + ".")}
}

func effectData(r *compare.Ranking) document.Data {
	var rows [][]document.Cell
	for _, e := range r.Effects {
		rows = append(rows, []document.Cell{
			document.Text(e.Path), phrase.Value(e.From), phrase.Value(e.To), document.Text(r.Metric),
			document.Number(e.Change.Value), document.Number(e.Change.Low), document.Number(e.Change.High), document.Text(strconv.FormatBool(e.Seen)),
		})
	}
	return document.Data{Header: []string{"path", "from", "to", "metric", "value", "low", "high", "seen"}, Rows: slices.Values(rows)}
}
