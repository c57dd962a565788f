package reports

import (
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// Listed is a ruleset or a scenario, by the name that commands take.
type Listed struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// List returns a report that lists rulesets and scenarios.
func List(rulesets, scenarios []Listed) *Report {
	return newReport(map[string][]Listed{"rulesets": rulesets, "scenarios": scenarios}, func() *document.Document {
		doc := &document.Document{Title: "Rulesets and scenarios"}
		var all [][]document.Cell
		add := func(kind string, entries []Listed) {
			table := document.Table{Header: []string{kind, "about"}}
			for _, entry := range entries {
				table.Add(document.Text(entry.Name), document.Text(entry.About))
				all = append(all, []document.Cell{document.Text(kind), document.Text(entry.Name), document.Text(entry.About)})
			}
			doc.Add(table)
		}
		add("ruleset", rulesets)
		add("scenario", scenarios)
		doc.Data = document.Data{Header: []string{"kind", "name", "about"}, Rows: slices.Values(all)}
		return doc
	})
}
