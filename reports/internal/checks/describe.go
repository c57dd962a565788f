package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/gates"
	"github.com/balancelab/balancelab/sim/result"
)

var looks = map[gates.Verdict]struct {
	title, label string
	tone         document.Tone
	level        float64
}{
	gates.Pass:      {"Check passed", "pass", document.Good, 0},
	gates.Undecided: {"Check undecided", "UNDECIDED", document.Warning, 1},
	gates.Fail:      {"Check failed", "FAIL", document.Bad, 2},
}

// Describe returns the document of a check: for each scenario its expectations, the
// gates that did not pass, and its baseline.
func Describe(r *gates.Report) *document.Document { return describe(r, screenful) }

// describe explains at most so many gates of each scenario.
func describe(r *gates.Report, most int) *document.Document {
	doc := &document.Document{Title: looks[r.Verdict].title, Data: data(r)}
	doc.Add(document.Paragraph(summary(r)))
	var skipped document.Notes
	for _, s := range r.Scenarios {
		if len(s.Gates) == 0 && s.Baseline == nil {
			skipped = append(skipped, document.Note{Tone: document.Muted, Label: "skipped", Text: s.Source + " expects nothing"})
			continue
		}
		doc.Add(document.Heading(s.Source), expectations(s.Gates))
		doc.Add(troubles(s, most)...)
		if s.Baseline != nil {
			doc.Add(baseline(s.Baseline)...)
		}
		doc.Readings = append(doc.Readings, readings(s)...)
	}
	doc.Add(skipped)
	return doc
}

func verdictCell(v gates.Verdict) document.Cell {
	return document.Cell{Text: looks[v].label, Tone: looks[v].tone}
}

// expectations has a row for each expectation, however many cells it covers.
func expectations(all []gates.Gate) document.Table {
	table := document.Table{Header: []string{"metric", "expected", "found", "gates passed", "verdict"}}
	for len(all) > 0 {
		first, n := all[0], 1
		for n < len(all) && all[n].Cells[0] > all[n-1].Cells[0] && metricOf(all[n]) == metricOf(first) && all[n].Line == first.Line && band(all[n]) == band(first) {
			n++
		}
		least, most, worst, passed := first.Figure.Value, first.Figure.Value, gates.Pass, 0
		for _, g := range all[:n] {
			least, most = min(least, g.Figure.Value), max(most, g.Figure.Value)
			if g.Verdict == gates.Pass {
				passed++
			} else if worst != gates.Fail {
				worst = g.Verdict
			}
		}
		found := strings.Join(slices.Compact([]string{figure(isShare(first), least), figure(isShare(first), most)}), " to ")
		table.Add(document.Text(metricOf(first)), document.Text(band(first)), document.Text(found),
			document.Text(fmt.Sprint(passed, " of ", n)), verdictCell(worst))
		all = all[n:]
	}
	return table
}

// troubles explains the gates that did not pass, failures first.
func troubles(s gates.Scenario, most int) []document.Block {
	var notes document.Notes
	for _, verdict := range []gates.Verdict{gates.Fail, gates.Undecided} {
		for _, g := range s.Gates {
			if g.Verdict == verdict {
				c := gateCase(s, g)
				notes = append(notes, document.Note{
					Tone: looks[verdict].tone, Label: looks[verdict].label,
					Text:   diag.Diagnostic{File: c.file, Line: c.line, Message: c.text}.Error(),
					Detail: strings.Join(c.details, " "), Command: c.command,
				})
			}
		}
	}
	if len(notes) > most {
		return []document.Block{notes[:most], document.Paragraph(andMore(len(notes) - most))}
	}
	return []document.Block{notes}
}

func head[S ~[]T, T any](items S) S { return items[:min(len(items), screenful)] }

func rest[T any](items []T) document.Paragraph {
	if len(items) <= screenful {
		return ""
	}
	return document.Paragraph(andMore(len(items) - screenful))
}

func baseline(b *gates.Comparison) []document.Block {
	notes := document.Notes{{Tone: looks[b.Verdict].tone, Label: looks[b.Verdict].label, Text: comparison(b)}}
	for _, mismatch := range head(b.Mismatches) {
		notes = append(notes, document.Note{Text: mismatch})
	}
	changes := document.Table{Header: []string{"rule", "before", "after"}}
	for _, c := range head(b.Changes) {
		changes.Add(document.Text(c.Path), document.Text(ruleValue(c.Before)), document.Text(ruleValue(c.After)))
	}
	drifts := document.Table{Header: []string{"figure", "before", "after"}}
	for _, d := range head(b.Drifts) {
		drifts.Add(document.Text(d.Metric+inCell(d.Cell, d.At)),
			document.Cell{Text: figure(result.IsShare(d.Metric), d.Before), Numeric: true},
			document.Cell{Text: figure(result.IsShare(d.Metric), d.After), Aside: strings.TrimSpace(doubt(d)), Numeric: true})
	}
	return []document.Block{notes, rest(b.Mismatches), changes, rest(b.Changes), drifts, rest(b.Drifts)}
}

func readings(s gates.Scenario) []document.Reading {
	var all []document.Reading
	for i, c := range casesOf(s) {
		reading := document.Reading{Name: s.Source + ": " + c.name, Cell: verdictCell(c.verdict), Level: looks[c.verdict].level}
		if i < len(s.Gates) {
			reading.Cell.Text += ", " + figure(isShare(s.Gates[i]), s.Gates[i].Figure.Value)
		}
		all = append(all, reading)
	}
	return all
}

// data has a row for each gate and for each drift.
func data(r *gates.Report) document.Data {
	text, number := document.Text, document.Number
	optional := func(x *float64) document.Cell {
		if x == nil {
			return document.Cell{}
		}
		return number(*x)
	}
	return document.Data{
		Header: []string{"scenario", "cell", "at", "metric", "verdict", "value", "low", "high", "trials", "at_least", "at_most", "baseline"},
		Rows: func(yield func([]document.Cell) bool) {
			for _, s := range r.Scenarios {
				for _, g := range s.Gates {
					var cell document.Cell // an average or a step has none
					if len(g.Over) == 0 && g.From == nil {
						cell = document.Int(g.Cells[0])
					}
					if !yield([]document.Cell{
						text(s.Source), cell, text(g.At.String()), text(metricOf(g)), text(string(g.Verdict)), number(g.Figure.Value),
						number(g.Figure.Low), number(g.Figure.High), document.Int(g.Trials), optional(g.AtLeast), optional(g.AtMost), {},
					}) {
						return
					}
				}
				for _, d := range cmp.Or(s.Baseline, &gates.Comparison{}).Drifts {
					if !yield([]document.Cell{
						text(s.Source), document.Int(d.Cell), text(d.At.String()), text(d.Metric), text(string(d.Verdict)), number(d.After),
						{}, {}, {}, {}, {}, number(d.Before),
					}) {
						return
					}
				}
			}
		},
	}
}
