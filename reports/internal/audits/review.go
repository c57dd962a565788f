package audits

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/audit"
)

// mostInReview keeps each list of a review short enough for a pull request.
const mostInReview = 30

// review leads a report with what has changed since an earlier game.
func (v View) review(doc *document.Document) {
	r := v.Review
	doc.Title = fmt.Sprintf("%s: what has changed since %s", v.Name, r.Since)
	doc.Facts = slices.Insert(doc.Facts, len(doc.Facts)-2, document.Fact{Name: "rules before", Value: r.RulesHash, Hash: true})
	verdict := v.verdict()
	verdict.Detail = fmt.Sprintf("At %s the verdict was %s.", r.Since, r.Verdict)
	notes := document.Notes{verdict}
	method := "Both versions played the same dice. Changes are in points, with paired 95% intervals; those within noise are left out."
	if r.Baseline != "" {
		method = "Changes are in points, with 95% intervals; those within noise are left out."
		notes = append(notes, document.Note{Tone: tones[r.Baseline], Label: "baseline", Text: baselineTexts[r.Baseline]})
	} else if len(r.Changes) == 0 && r.RulesHash == v.RulesHash {
		doc.Add(append(notes, document.Note{Tone: document.Muted, Label: "no change", Text: "No rule has changed."}))
		return
	}
	fields := slices.DeleteFunc(slices.Clone(r.Shifts), func(s audit.Shift) bool { return !s.Seen || s.Foe != "" })
	matchups := slices.DeleteFunc(slices.Clone(r.Shifts), func(s audit.Shift) bool { return !s.Seen || s.Foe == "" })
	doc.Add(append(notes, headline(slices.Concat(fields, matchups))))
	if changes, rest := shorten(r.Changes); r.Baseline == "" {
		doc.Add(document.Heading("Rules"), document.Code(strings.Join(changes, "\n")), rest)
	}
	doc.Add(findingsUnder("New findings", r.Brought), findingsUnder("Findings that are gone", r.Mended))
	doc.Add(v.shifts("Against the field", fields), v.shifts("Matchups", matchups))
	if len(fields)+len(matchups) > 0 {
		doc.Add(document.Paragraph(method))
	}
}

var baselineTexts = map[audit.Severity]string{
	audit.Pass:      "No finding is new, and no win rate has moved beyond noise.",
	audit.Undecided: "A new finding is within noise of its limit; more trials would tell.",
	audit.Fail:      "The audit differs from its baseline. If that is meant, accept it with --update.",
}

func shorten[T any](items []T) ([]T, document.Paragraph) {
	if len(items) <= mostInReview {
		return items, ""
	}
	return items[:mostInReview], document.Paragraph(fmt.Sprintf("And %d more, which the JSON holds.", len(items)-mostInReview))
}

func headline(seen []audit.Shift) document.Note {
	if len(seen) == 0 {
		return document.Note{Tone: document.Muted, Label: "no change seen", Text: "No win rate moved by more than noise."}
	}
	return document.Note{Label: "moved", Text: told(seen[0])}
}

func told(s audit.Shift) string {
	return fmt.Sprintf("%s goes from %s to %s against %s.",
		at(s.Name, s.Level), document.Share.Format(s.Before), document.Share.Format(s.Before+s.Change.Value), cmp.Or(s.Foe, "the field"))
}

func findingsUnder(heading string, findings []audit.Finding) document.Group {
	if len(findings) == 0 {
		return nil
	}
	findings, rest := shorten(findings)
	var notes document.Notes
	for _, f := range findings {
		notes = append(notes, document.Note{Tone: tones[f.Severity], Label: string(f.Severity), Text: f.Message})
	}
	return document.Group{document.Heading(heading), notes, rest}
}

func (v View) shifts(heading string, shifts []audit.Shift) document.Group {
	if len(shifts) == 0 {
		return nil
	}
	shifts, rest := shorten(shifts)
	table := document.Table{Header: []string{v.Roster, "before", "after", "change"}}
	for _, s := range shifts {
		who := s.Name
		if s.Foe != "" {
			who += " against " + s.Foe
		}
		table.Add(document.Text(at(who, s.Level)), document.Share.Cell(s.Before), document.Share.Cell(s.Before+s.Change.Value),
			document.Points.Estimate(document.Estimate(s.Change)))
	}
	return document.Group{document.Heading(heading), table, rest}
}
