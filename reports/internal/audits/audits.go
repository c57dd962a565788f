// Package audits describes the audit of a ruleset.
package audits

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/result"
)

// A View is an audit to show.
type View struct{ *audit.Result }

// Describe returns the report.
func (v View) Describe() *document.Document {
	doc := &document.Document{
		Title: "Audit of " + v.Name,
		Facts: document.FactsOf(v.RulesHash, v.Version,
			document.Fact{Name: "trials", Value: printable.Count(v.Trials) + " a matchup"},
			document.Fact{Name: "seed", Value: strconv.FormatUint(v.Seed, 10)},
		),
		Data:     v.data(),
		Readings: v.readings(),
		Names:    v.names,
	}
	whole := document.Group{v.findings(), v.WinRates("Win rates"), v.play(), v.houses(), v.growth(), v.actions()}
	if v.Review != nil {
		v.review(doc)
		whole = document.Group{document.Fold{Title: "The whole audit", Blocks: whole}}
	}
	doc.Add(whole...)
	return doc
}

func (v View) names(g spoken.Glossary) {
	for _, l := range v.Levels {
		for _, a := range l.Actions {
			g.AddIDs(a.Action)
		}
	}
}

var tones = map[audit.Severity]document.Tone{
	audit.Fail: document.Bad, audit.Undecided: document.Warning, audit.Note: document.Muted, audit.Pass: document.Good,
}

func (v View) verdict() document.Note {
	count := func(s audit.Severity) int {
		return len(slices.DeleteFunc(slices.Clone(v.Findings), func(f audit.Finding) bool { return f.Severity != s }))
	}
	note := document.Note{Tone: tones[v.Verdict], Label: "verdict"}
	note.Text = map[audit.Severity]string{
		audit.Fail:      v.Name + " fails its audit.",
		audit.Undecided: v.Name + " may fail its audit; more trials would tell.",
		audit.Pass:      v.Name + " passes its audit.",
	}[v.Verdict] + fmt.Sprintf(" Failures: %d. Undecided: %d. Notes: %d.", count(audit.Fail), count(audit.Undecided), count(audit.Note))
	note.Detail = fmt.Sprintf("Each %s must win %s against the field and %s in each matchup, with at most %s timeouts and no dead action.",
		v.Roster, around(v.Limits.ClassMargin), around(v.Limits.MatchupMargin), percent(v.Limits.MaxTimeouts))
	if v.Verdict == audit.Pass {
		note.Detail += fmt.Sprintf(" A matchup's figure is good to ±%.1f points.", 100*v.widestHalfInterval())
	}
	return note
}

func (v View) widestHalfInterval() (widest float64) {
	for _, level := range v.Levels {
		for _, m := range level.Matchups {
			widest = max(widest, (m.Wins.High-m.Wins.Low)/2)
		}
	}
	return widest
}

// findings shows the worst of each kind in full, and folds the others away.
func (v View) findings() document.Group {
	blocks := document.Group{document.Notes{v.verdict()}}
	if len(v.Findings) > 0 {
		blocks = append(blocks, document.Heading("Findings"))
	}
	for rest := v.Findings; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Kind == rest[0].Kind && rest[n].Severity == rest[0].Severity {
			n++
		}
		blocks, rest = append(blocks, alike(rest[:n])...), rest[n:]
	}
	return blocks
}

// alike draws findings of one kind and severity.
func alike(findings []audit.Finding) []document.Block {
	const mostBrief = 20
	inFull := 3
	if findings[0].Severity == audit.Note {
		inFull = 1
	}
	var full, brief document.Notes
	for i, f := range findings {
		note := document.Note{Tone: tones[f.Severity], Label: string(f.Severity), Text: f.Message}
		if i >= inFull && len(brief) < mostBrief {
			brief = append(brief, note)
		}
		note.Detail, note.Command = f.Evidence, f.Command
		if len(f.Levels) > 1 {
			note.Detail += " Found at levels " + phrase.Numbers(f.Levels) + "."
		}
		full = append(full, note)
	}
	if len(full) <= inFull+1 {
		return []document.Block{full}
	}
	if left := len(full) - inFull - len(brief); left > 0 {
		brief = append(brief, document.Note{Text: fmt.Sprintf("And %d more like these, which the HTML and JSON formats hold.", left)})
	}
	return []document.Block{full[:inFull], document.Fold{
		Title:   fmt.Sprintf("%d more like this", len(full)-inFull),
		Blocks:  []document.Block{full[inFull:]},
		Instead: []document.Block{brief},
	}}
}

// around says the band of a margin either side of even.
func around(margin float64) string {
	return document.Band{Low: 0.5 - margin, High: 0.5 + margin}.Text(percent)
}

func percent(share float64) string {
	return strings.Replace(document.Share.Format(share), ".0%", "%", 1)
}

// tile marks a win rate that is further than a margin from even.
func tile(e result.Estimate, margin float64) document.Tile {
	return document.Tile{Estimate: document.Estimate(e), Marked: math.Abs(e.Value-0.5) > margin, Empty: undecided(e)}
}

// undecided reports whether a win rate is of no fights.
func undecided(e result.Estimate) bool { return e.Low == 0 && e.High == 1 }

func rate(e result.Estimate) document.Cell {
	if undecided(e) {
		return document.Cell{}
	}
	return document.Share.Brief(document.Estimate(e))
}

// at names a level after a title, unless the fighters keep their own.
func at(title string, level int) string {
	if level == 0 {
		return title
	}
	return fmt.Sprint(title, " at level ", level)
}
