// Package lab describes the results of experiments: comparisons, sensitivities and tunings.
package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/tune"
)

// mostRows is how many rows of a long table are shown outside a page.
const mostRows = 20

// A Tuning is a result of tune, and where its override went.
type Tuning struct {
	*tune.Result
	Saved string // the file; empty if there is none
}

// Describe returns the report.
func (t Tuning) Describe() *document.Document {
	doc := &document.Document{Title: t.Name + ": tuning", Data: t.data(), Names: t.names, Facts: document.FactsOf(t.RulesHash, t.Version,
		document.Fact{Name: "settings tried", Value: strconv.Itoa(t.Tried)},
		document.Fact{Name: "intervals", Value: "95% together"},
		document.Fact{Name: "seed", Value: fmt.Sprintf("%d, confirmed on %d", t.Seed, t.FreshSeed)},
	)}
	doc.Add(t.findings(), t.knobs(), t.goals(), t.sweeps(), t.bars(), t.override())
	return doc
}

func (t Tuning) names(g spoken.Glossary) {
	var paths []string
	for _, k := range t.Knobs {
		paths = append(paths, k.Path)
	}
	g.AddPaths(paths...)
	for _, goal := range t.Goals {
		g.AddMetric(goal.Metric)
	}
}

func (t Tuning) changed() []tune.Knob {
	return slices.DeleteFunc(slices.Clone(t.Knobs), func(k tune.Knob) bool { return !k.Changed })
}

func (t Tuning) count(is func(tune.Goal) bool) (n int) {
	for _, g := range t.Goals {
		if is(g) {
			n++
		}
	}
	return n
}

func (t Tuning) findings() document.Notes {
	switch unsure := t.count(func(g tune.Goal) bool { return !g.After.Sure }); {
	case t.Undecided, t.Met && unsure > 0: // version 0.1.0 saved the second as met
		return t.doubt(unsure)
	case !t.Met:
		return t.shortfall()
	}
	verdict := document.Note{Tone: document.Good, Label: "met", Text: "The current rules meet every target."}
	if changed := t.changed(); len(changed) == 1 {
		verdict.Text = fmt.Sprintf("Set %s to %s.", changed[0].Path, result.Label(t.Best[changed[0].Path]))
	} else if len(changed) > 1 {
		verdict.Text = fmt.Sprintf("Change %d of the %d knobs.", len(changed), len(t.Knobs))
	}
	return document.Notes{verdict}
}

// doubt says why there is no verdict, when an edge runs through so many intervals.
func (t Tuning) doubt(unsure int) document.Notes {
	verdict := document.Note{
		Tone: document.Warning, Label: "undecided", Detail: "Raise --trials, or widen the band.",
		Text: fmt.Sprintf("The nearest setting may fit or miss: an edge of the band runs through the interval of %s.", phrase.Counted(unsure, "figure")),
	}
	switch {
	case t.count(func(g tune.Goal) bool { return g.After.Miss > 0 && g.After.Sure }) > 0:
		verdict.Text = "The settings that were confirmed miss, but the trials were too few to rule out others."
	case t.count(func(g tune.Goal) bool { return g.Share && g.After.Estimate == result.Estimate{High: 1} }) > 0:
		verdict.Text, verdict.Detail = "Neither side won a fight.", "Raise max_time, or aim for win.a instead."
	}
	return document.Notes{verdict}
}

func (t Tuning) shortfall() document.Notes {
	verdict := document.Note{Tone: document.Bad, Label: "missed", Text: "The search found no setting that fits"}
	if t.Exhaustive && len(t.Knobs) == 1 {
		verdict.Text = "No value fits"
	} else if t.Exhaustive {
		verdict.Text = "No setting fits"
	}
	if t.RunnerUp != nil {
		verdict.Text += "; these two are nearest"
	}
	verdict.Text += "."
	if len(t.Goals) > 1 {
		verdict.Detail = fmt.Sprintf("Figures outside their bands: %d of %d, from %d before.",
			t.count(func(g tune.Goal) bool { return g.After.Miss > 0 }), len(t.Goals), t.count(func(g tune.Goal) bool { return g.Before.Miss > 0 }))
	}
	notes := document.Notes{verdict}
	var stuck []string
	for _, k := range t.Knobs {
		if k.AtLimit {
			stuck = append(stuck, k.Path)
		}
	}
	if len(stuck) > 0 {
		notes = append(notes, document.Note{Tone: document.Muted, Label: "hint", Text: "A wider range may help: " + some(stuck) + " went to the end."})
	}
	return notes
}

func (t Tuning) header(first ...string) []string {
	if t.RunnerUp != nil {
		return append(first, "before", "nearest", "next")
	}
	return append(first, "before", "after")
}

func (t Tuning) knobs() document.Table {
	table := document.Table{Header: t.header("knob")}
	for _, k := range t.Knobs {
		row := []document.Cell{document.Text(k.Path), phrase.Value(k.Before), phrase.Value(t.Best[k.Path])}
		if t.RunnerUp != nil {
			row = append(row, phrase.Value(t.RunnerUp[k.Path]))
		}
		if k.Changed || row[len(row)-1] != row[2] {
			table.Add(row...)
		}
	}
	return table
}

// goals lists them in order or, if they are many, those that miss or missed most.
func (t Tuning) goals() document.Block {
	goals := slices.Clone(t.Goals)
	if len(goals) > mostRows {
		slices.SortStableFunc(goals, func(a, b tune.Goal) int {
			return cmp.Or(cmp.Compare(b.After.Miss, a.After.Miss), cmp.Compare(b.Before.Miss, a.Before.Miss))
		})
	}
	table := document.Table{Header: t.header("target", "band")}
	for _, g := range goals {
		cell := func(f tune.Figure) document.Cell {
			c := goalUnit(g).Brief(document.Estimate(f.Estimate))
			c.Marked = f.Miss > 0
			return c
		}
		row := []document.Cell{document.Text(goalName(g)), document.Text(band(g).Text(goalUnit(g).Format)), cell(g.Before), cell(g.After)}
		if g.RunnerUp != nil {
			row = append(row, cell(*g.RunnerUp))
		}
		table.Add(row...)
	}
	blocks := shortened(table, "figure")
	if t.count(func(g tune.Goal) bool { return g.Before.Miss+g.After.Miss > 0 }) > 0 {
		blocks = append(blocks, document.Paragraph("Marked (*): outside the band."))
	}
	return blocks
}

// byTarget returns the indexes of the goals of each target.
func (t Tuning) byTarget() (groups [][]int) {
	target := func(g tune.Goal) string { return fmt.Sprint(g.Metric, g.Over, g.From == nil, *band(g)) }
	for i, g := range t.Goals {
		if i == 0 || target(g) != target(t.Goals[i-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	return groups
}

func (t Tuning) sweeps() (figures document.Group) {
	for _, k := range t.Knobs {
		if len(k.Sweep) < 2 {
			continue
		}
		for _, goals := range t.byTarget() {
			first := t.Goals[goals[0]]
			chart := document.Curves{XAxis: k.Path, Unit: goalUnit(first), Target: band(first)}
			for _, point := range k.Sweep {
				chart.X = append(chart.X, result.Label(point.Value))
			}
			for _, i := range goals {
				line := document.Line{Name: goalName(t.Goals[i])}
				for _, point := range k.Sweep {
					line.Points = append(line.Points, document.Estimate(point.Figures[i]))
				}
				chart.Lines = append(chart.Lines, line)
			}
			figures = append(figures, document.Figure{Title: first.Metric + " along " + k.Path, Caption: "From a short run of each value, with 95% intervals.", Chart: chart})
		}
	}
	return figures
}

// bars shows each target before and after, unless it has too many goals.
func (t Tuning) bars() (figures document.Group) {
	const mostGoals = 32
	for _, goals := range t.byTarget() {
		first := t.Goals[goals[0]]
		chart := document.Bars{Axis: "rules", Measure: first.Metric, Unit: goalUnit(first), Target: band(first)}
		for _, i := range goals {
			g := t.Goals[i]
			chart.Rows = append(chart.Rows,
				document.Bar{Label: strings.TrimSpace(g.At.String() + " before"), Estimate: document.Estimate(g.Before.Estimate), Muted: true},
				document.Bar{Label: strings.TrimSpace(g.At.String() + " after"), Estimate: document.Estimate(g.After.Estimate)})
		}
		if len(goals) <= mostGoals {
			figures = append(figures, document.Figure{Title: first.Metric + " before and after", Chart: chart})
		}
	}
	return figures
}

func (t Tuning) override() document.Block {
	code := document.Code(strings.TrimSpace(t.Override))
	switch {
	case t.Applied != nil:
		return written(t.Applied)
	case t.Saved != "":
		return document.Group{document.Paragraph("Saved as an override: add --override " + t.Saved + " to run, diff or check."), document.PageOnly{code}}
	case len(t.changed()) == 0:
		return document.Group{}
	}
	return document.Fold{Title: "As an override", Blocks: document.Group{code}, Instead: document.Group{document.Paragraph("As an override, which --save FILE writes:"), code}}
}

// data has a row for each knob and each goal.
func (t Tuning) data() document.Data {
	var rows [][]document.Cell
	for _, k := range t.Knobs {
		rows = append(rows, []document.Cell{document.Text("knob"), document.Text(k.Path), {}, phrase.Value(k.Before), phrase.Value(t.Best[k.Path]), {}, {}, {}})
	}
	for _, g := range t.Goals {
		rows = append(rows, []document.Cell{
			document.Text("target"), document.Text(g.Metric), document.Text(g.At.String()), document.Number(g.Before.Value),
			document.Number(g.After.Value), document.Number(g.After.Low), document.Number(g.After.High), document.Text(strconv.FormatBool(g.After.Miss == 0 && g.After.Sure)),
		})
	}
	return document.Data{Header: []string{"kind", "name", "at", "before", "after", "low", "high", "met"}, Rows: slices.Values(rows)}
}

func goalName(g tune.Goal) string { return phrase.Figure(g.Metric, g.Over, g.From, g.At) }

func goalUnit(g tune.Goal) document.Unit {
	if g.From != nil {
		return document.UnitOf(g.Share).OfChange()
	}
	return document.UnitOf(g.Share)
}

func band(g tune.Goal) *document.Band { return new(document.BandOf(g.AtLeast, g.AtMost)) }
