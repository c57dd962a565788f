package reports

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/rules"
)

// RulesCheck returns a report on what loading a ruleset gave. The ruleset is nil if it did not load.
func RulesCheck(ruleset *rules.Ruleset, err error) *Report {
	check := rulesCheck{Errors: append([]rules.Diagnostic{}, rules.Diagnostics(err)...), Warnings: []rules.Diagnostic{}}
	if misuse.Unmade(ruleset) == nil {
		check.Warnings = append(check.Warnings, ruleset.Warnings()...)
		check.Hash, check.TableRows = ruleset.Hash(), ruleset.TableRows()
		m := inside.Of(ruleset).Model()
		check.Title = rulesetTitle(ruleset)
		check.Counts = &rulesCounts{Actions: len(m.Actions), Conditions: len(m.Conditions), Classes: len(m.Classes), Creatures: len(m.Creatures)}
		for _, group := range m.Items {
			check.Counts.Items += len(group)
		}
	}
	return newReport(check, check.describe)
}

type rulesCheck struct {
	Errors    []rules.Diagnostic `json:"errors"`
	Warnings  []rules.Diagnostic `json:"warnings"`
	Hash      string             `json:"rules_hash,omitempty"`
	TableRows []rules.TableRow   `json:"table_rows,omitempty"`
	Title     string             `json:"title,omitempty"`
	Counts    *rulesCounts       `json:"counts,omitempty"`
}

type rulesCounts struct {
	Actions    int `json:"actions"`
	Conditions int `json:"conditions"`
	Classes    int `json:"classes"`
	Creatures  int `json:"creatures"`
	Items      int `json:"items"`
}

func (c rulesCheck) describe() *document.Document {
	doc := &document.Document{Title: c.Title}
	if n := c.Counts; n != nil {
		doc.Add(document.Paragraph(fmt.Sprintf("Actions: %d. Conditions: %d. Classes: %d. Creatures: %d. Items: %d.",
			n.Actions, n.Conditions, n.Classes, n.Creatures, n.Items)))
	}
	doc.Add(abilityTables(c.TableRows)...)
	doc.Add(diagnosticNotes(document.Bad, "error", c.Errors), diagnosticNotes(document.Warning, "warning", c.Warnings))
	doc.Add(document.Paragraph(fmt.Sprintf("Errors: %d. Warnings: %d.", len(c.Errors), len(c.Warnings))))
	return doc
}

func rulesetTitle(ruleset *rules.Ruleset) string {
	return strings.TrimSpace(cmp.Or(ruleset.Name(), ruleset.ID(), "Ruleset") + " " + ruleset.Version())
}

func diagnosticNotes(tone document.Tone, label string, list []rules.Diagnostic) (notes document.Notes) {
	for _, d := range list {
		notes = append(notes, document.Note{Tone: tone, Label: label, Text: d.Error()})
	}
	return notes
}
