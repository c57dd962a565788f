// Package checks puts the verdicts of a suite into words, for people and for CI servers.
package checks

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/gates"
	"github.com/balancelab/balancelab/sim/result"
)

// screenful is the most items of one list that people are shown. JSON has them all.
const screenful = 20

// A testCase is a gate or a comparison with a baseline, in words.
type testCase struct {
	name    string // the same from run to run
	verdict gates.Verdict
	text    string
	details []string
	command string
	file    string
	line    int
}

func casesOf(s gates.Scenario) []testCase {
	var cases []testCase
	for _, g := range s.Gates {
		cases = append(cases, gateCase(s, g))
	}
	if s.Baseline != nil {
		cases = append(cases, baselineCase(s))
	}
	return cases
}

// body returns all that there is to say, as lines of plain text.
func (c testCase) body() string {
	lines := append([]string{c.text}, c.details...)
	return strings.TrimSpace(strings.Join(append(lines, c.command), "\n"))
}

func gateCase(s gates.Scenario, g gates.Gate) testCase {
	subject := metricOf(g) + inCell(g.Cells[0], g.At)
	if len(g.Over) > 0 || g.From != nil {
		subject = phrase.Figure(g.Metric, g.Over, g.From, g.At)
	}
	c := testCase{name: subject + ": " + band(g), verdict: g.Verdict, command: g.Replay, file: g.File, line: g.Line}
	c.text = fmt.Sprintf("%s is %s; expected %s", subject, figure(isShare(g), g.Figure.Value), band(g))
	evidence := fmt.Sprintf("It lies between %s and %s", figure(isShare(g), g.Figure.Low), figure(isShare(g), g.Figure.High))
	if g.Trials > 0 {
		evidence += ", after " + phrase.Counted(g.Trials, "trial")
		if len(g.Cells) > 1 {
			evidence += fmt.Sprintf(" in each of %d cells", len(g.Cells))
		}
	}
	c.details = []string{evidence + "."}
	if g.Verdict == gates.Undecided {
		c.details = append(c.details, cure(s, g))
	}
	return c
}

func metricOf(g gates.Gate) string {
	if len(g.From) > 0 {
		return "steps in " + phrase.Figure(g.Metric, g.Over, nil, nil) + " along " + g.From[0].Axis
	}
	return phrase.Figure(g.Metric, g.Over, nil, nil)
}

// cure says how to get an undecided gate decided.
func cure(s gates.Scenario, g gates.Gate) string {
	edges := document.BandOf(g.AtLeast, g.AtMost)
	low, high := max(edges.Low, min(g.Figure.Low, 0)), edges.High // a step or a formula may be below 0
	if isShare(g) {
		high = min(high, 1)
	}
	switch {
	case low >= high:
		return "No number of trials can show that a figure is exactly " + bound(isShare(g), low) + "; give the band some width."
	case isShare(g) && g.Figure == result.Estimate{High: 1}:
		return "Neither side won a fight; raise max_time, or expect win.a instead."
	case s.Saved:
		return "Save a result of more trials, or check its scenario, which plays as many as it needs."
	}
	return "That is too near an edge to tell; raise --max-trials, or move the figure or the band."
}

func baselineCase(s gates.Scenario) testCase {
	b := s.Baseline
	c := testCase{name: "baseline", verdict: b.Verdict, text: comparison(b), file: b.File}
	c.details = append(c.details, shortened(b.Mismatches, func(m string) string { return m })...)
	c.details = append(c.details, shortened(b.Drifts, func(d gates.Drift) string {
		return fmt.Sprintf("%s%s: %s to %s%s", d.Metric, inCell(d.Cell, d.At), figure(result.IsShare(d.Metric), d.Before), figure(result.IsShare(d.Metric), d.After), doubt(d))
	})...)
	c.details = append(c.details, shortened(b.Changes, func(r gates.Change) string {
		return fmt.Sprintf("%s: %s to %s", r.Path, ruleValue(r.Before), ruleValue(r.After))
	})...)
	return c
}

func shortened[T any](items []T, say func(T) string) []string {
	var lines []string
	for _, item := range items[:min(len(items), screenful)] {
		lines = append(lines, say(item))
	}
	if len(items) > screenful {
		lines = append(lines, andMore(len(items)-screenful))
	}
	return lines
}

func andMore(n int) string {
	return fmt.Sprintf("And %d more; --format json lists them all.", n)
}

// comparison sums up a comparison with a baseline in a sentence or two.
func comparison(b *gates.Comparison) string {
	verb := "drifted by more than " + strconv.FormatFloat(b.Tolerance, 'f', -1, 64)
	if b.Strict {
		verb = "changed"
	}
	text := fmt.Sprintf("%d of %s %s since %s.", len(b.Drifts), phrase.Counted(b.Figures, "figure"), verb, b.File)
	if len(b.Mismatches) > 0 {
		text += " The cells do not match."
	}
	if len(b.Changes) > 0 {
		text += " " + phrase.Counted(len(b.Changes), "rule value") + " changed."
	} else if b.RulesChanged {
		text += " The rules changed."
	}
	switch {
	case b.Updated && b.Figures == 0 && len(b.Mismatches) == 0:
		return "Saved " + b.File + "."
	case b.Updated:
		return text + " It is now updated."
	case b.Verdict == gates.Undecided:
		return text + " Noise could explain that; a baseline of more trials would tell."
	case b.Verdict == gates.Fail:
		return text + " If that is intended, accept it with --update."
	}
	return text
}

func doubt(d gates.Drift) string {
	if d.Verdict == gates.Undecided {
		return " (within noise)"
	}
	return ""
}

func ruleValue(text string) string {
	if text == "" {
		return "(not set)"
	}
	return text
}

func inCell(index int, at result.At) string {
	if len(at) == 0 {
		return ""
	}
	return fmt.Sprintf(" in cell %d (%s)", index, at)
}

func band(g gates.Gate) string {
	return document.BandOf(g.AtLeast, g.AtMost).Text(func(edge float64) string { return bound(isShare(g), edge) })
}

// isShare also serves the checks that version 0.1.0 saved, which do not say.
func isShare(g gates.Gate) bool { return g.Share || result.IsShare(g.Metric) }

// figure keeps more digits than other reports do, as a verdict can turn on them.
func figure(share bool, x float64) string { return significant(share, x, 4) }

// bound writes an edge of a band as it was typed.
func bound(share bool, x float64) string { return significant(share, x, 12) }

func significant(share bool, x float64, digits int) string {
	if share {
		return decimal(100*x, digits) + "%"
	}
	return decimal(x, digits)
}

func decimal(x float64, digits int) string { return document.Number(jsonfile.Round(x, digits)).Text }

// verdicts counts cases by verdict.
type verdicts map[gates.Verdict]int

func (v verdicts) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d undecided", v[gates.Pass], v[gates.Fail], v[gates.Undecided])
}

// summary gives the counts of a suite, and its error budget.
func summary(r *gates.Report) string {
	counts, mistake := verdicts{}, "made any verdict wrong"
	for _, s := range r.Scenarios {
		for _, g := range s.Gates {
			counts[g.Verdict]++
		}
		if s.Baseline != nil {
			counts[s.Baseline.Verdict]++
			mistake = "misjudged a gate or made up a drift" // a baseline of few trials can still hide one
		}
	}
	return fmt.Sprintf("%s. The chance that luck %s is at most %s%%.", counts, mistake, decimal(100*r.ErrorBudget, 12))
}
