package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/audits"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/fix"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/tune"
)

// Fix describes a fix, or the nearest to one.
func Fix(r *fix.Result) *document.Document {
	doc := &document.Document{Title: r.Name + ": fix", Data: fixData(r), Facts: document.FactsOf(r.RulesHash, r.Version,
		document.Fact{Name: "seed", Value: fmt.Sprintf("%d, confirmed on %d", r.Seed, r.ConfirmedOn)},
	)}
	goals := Tuning{Result: &tune.Result{Goals: r.Goals}}
	doc.Names = func(g spoken.Glossary) {
		var paths []string
		for _, c := range r.Changes {
			paths = append(paths, c.Path)
		}
		g.AddPaths(paths...)
		goals.names(g)
	}
	doc.Add(fixVerdict(r))
	var changes document.Notes
	for _, c := range r.Changes {
		changes = append(changes, document.Note{
			Label: "change", Text: fmt.Sprintf("%s: %s → %s", c.Path, result.Label(c.Before), result.Label(c.After)),
			Detail: fmt.Sprintf("In %s. Without it, %s.", placesOf(r, c), c.Reason),
		})
	}
	doc.Add(changes, diverted(r.Edits))
	rates := func(heading string, a *audit.Result) document.Group {
		return audits.View{Result: a}.WinRates(fmt.Sprintf("%s, over %s fights a matchup", heading, printable.Count(a.Trials)))
	}
	switch {
	case r.After == nil:
		doc.Add(goals.goals())
	case len(r.Changes) == 0:
		doc.Add(rates("Win rates", r.After))
	default:
		doc.Add(rates("Before", r.Before), rates("After", r.After))
	}
	if r.Override != "" && !r.Applied {
		const title = "As an override"
		code := document.Code(strings.TrimSpace(r.Override))
		doc.Add(document.Fold{Title: title, Blocks: document.Group{code}, Instead: document.Group{document.Heading(title), code}})
	}
	return doc
}

func fixVerdict(r *fix.Result) document.Notes {
	passes := "passes its audit"
	if r.After == nil {
		passes = "meets its expectations"
	}
	n := phrase.Counted(len(r.Changes), "change")
	switch {
	case r.Fixed && len(r.Changes) == 0:
		return document.Notes{{Tone: document.Good, Label: "sound", Text: fmt.Sprintf("%s %s as it is. Nothing is changed.", r.Name, passes)}}
	case r.Fixed:
		note := document.Note{Tone: document.Good, Label: "fixed", Text: fmt.Sprintf("With %s, %s %s on fresh dice.", n, r.Name, passes)}
		if note.Detail = "Nothing is written yet: run this again with --apply."; r.Applied {
			note.Detail = "The files are written."
		}
		return document.Notes{note}
	}
	notes := document.Notes{{Tone: document.Bad, Label: "not fixed", Text: fmt.Sprintf("No changes were found with which %s %s.", r.Name, passes), Detail: "Nothing is written."}}
	if len(r.Changes) > 0 {
		notes[0].Detail += fmt.Sprintf(" The nearest, of %s, is below, and this is what it leaves.", n)
	}
	for i, obstacle := range r.Obstacles {
		if i < mostRows || i == len(r.Obstacles)-1 { // the last may tell of a lock
			notes = append(notes, document.Note{Tone: document.Warning, Label: "in the way", Text: obstacle})
		} else if i == mostRows {
			notes = append(notes, document.Note{Text: fmt.Sprintf("And %d more, which the JSON holds.", len(r.Obstacles)-1-mostRows)})
		}
	}
	return notes
}

func placesOf(r *fix.Result, c fix.Change) string {
	var places []string
	for _, e := range r.Edits {
		if e.Path == c.Path {
			places = append(places, e.Place())
		}
	}
	return strings.Join(places, " and ")
}

func fixData(r *fix.Result) document.Data {
	var rows [][]document.Cell
	for _, c := range r.Changes {
		rows = append(rows, []document.Cell{document.Text(c.Path), phrase.Value(c.Before), phrase.Value(c.After), document.Text(placesOf(r, c)), document.Text(c.Reason)})
	}
	return document.Data{Header: []string{"path", "before", "after", "place", "reason"}, Rows: slices.Values(rows)}
}
