package reports

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// Listed is a ruleset or a scenario, by the name that commands take.
type Listed struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// List returns a report that lists rulesets and scenarios. Those named recipe-NAME stand apart, as recipes.
func List(rulesets, scenarios []Listed) *Report {
	lists := map[string][]Listed{"rulesets": rulesets, "scenarios": nil}
	for _, s := range scenarios {
		key := "scenarios"
		if strings.HasPrefix(s.Name, "recipe-") {
			key = "recipes"
		}
		lists[key] = append(lists[key], s)
	}
	return newReport(lists, func() *document.Document {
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
		add("scenario", lists["scenarios"])
		if recipes := lists["recipes"]; recipes != nil {
			add("recipe", recipes)
		}
		doc.Data = document.Data{Header: []string{"kind", "name", "about"}, Rows: slices.Values(all)}
		return doc
	})
}

type savedList struct{ Rulesets, Scenarios, Recipes []Listed }

func (l *savedList) redraw() *Report { return List(l.Rulesets, slices.Concat(l.Scenarios, l.Recipes)) }
