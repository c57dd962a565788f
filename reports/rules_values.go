package reports

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/rules"
)

type rulesValues struct {
	Values   []rules.Value      `json:"values"`
	Warnings []rules.Diagnostic `json:"warnings"`
}

// RulesValues returns a report on values of a ruleset, with a row for each step that a layer took.
func RulesValues(values []rules.Value, warnings []rules.Diagnostic) *Report {
	whole := rulesValues{append([]rules.Value{}, values...), append([]rules.Diagnostic{}, warnings...)}
	return newReport(whole, func() *document.Document {
		table := document.Table{Header: []string{"path", "value", "from"}}
		for _, v := range values {
			for _, step := range append(slices.Clip(v.Earlier), v) {
				table.Add(document.Text(step.Path), document.Text(cmp.Or(step.TOML, "not set")), document.Text(valueSource(step)))
			}
		}
		doc := &document.Document{Data: document.Data{Header: table.Header, Rows: slices.Values(table.Rows)}}
		if len(values) == 0 {
			doc.Add(document.Paragraph("No value of the rules to show."))
		}
		doc.Add(table, diagnosticNotes(document.Warning, "warning", warnings))
		return doc
	})
}

func valueSource(v rules.Value) string {
	place := cmp.Or(rules.Diagnostic{File: v.File, Line: v.Line, Cell: v.Cell}.Place(), "default")
	if v.Layer != "" {
		return "layer " + v.Layer + ", " + place
	}
	return place
}
