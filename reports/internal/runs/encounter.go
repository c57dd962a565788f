package runs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// Encounter describes the first cell as the party, side a, sees it.
func Encounter(r *result.Result, scenario string, limited []string) *document.Document {
	const file = "encounter.toml"
	v := View{Result: r, Cell: new(0), Scenario: fmt.Sprint(file, " --seed ", r.Seed)}
	c := v.cell(0)
	doc := &document.Document{Title: r.Name, Facts: Facts(r), Data: v.Data()}
	doc.Add(c.answer(), c.spending(limited), v.Cautions(), document.PageOnly{
		c.outcome(), c.detail(), document.Fold{Title: "This fight as a scenario, " + file, Blocks: []document.Block{document.Code(scenario)}},
	})
	return doc
}

func (c cell) answer() document.Table {
	table := document.Table{Header: []string{"the party", "value", "metric"}}
	add := func(label, metric string) {
		table.Add(document.Text(label), c.view.unit(metric).Estimate(document.Estimate(c.Metrics.Get(metric))), document.Text(metric))
	}
	add("wins", "win.a")
	if c.values["timeout"] > 0 {
		add("runs out of time", "timeout")
	}
	add("has somebody go down", "downed.a")
	add("fights for, in "+c.view.timeUnit(), "duration")
	add("loses, in health", "damage_taken.a")
	return table
}

// spending has a row for each member of the party.
func (c cell) spending(limited []string) document.Table {
	party := slices.DeleteFunc(slices.Clone(c.roster), func(who combatant) bool { return who.side() != "a" })
	table := document.Table{Title: "What an average fight costs", Header: []string{"combatant"}}
	for _, who := range party {
		table.Add(document.Text(c.roster.label(who)))
	}
	addColumn(&table, "ends down", func(row int) (document.Cell, bool) {
		return document.Share.Cell(max(1-c.values["survival."+party[row].seats[0]], 0)), true
	})
	for _, column := range [][2]string{{"health lost", "damage_taken."}, {"health left", "health_left."}, {"pool left", "pool_left."}} {
		addColumn(&table, column[0], func(row int) (document.Cell, bool) { return c.figure(column[1] + party[row].seats[0]) })
	}
	limited = slices.Sorted(slices.Values(limited))
	addColumn(&table, "charges spent", func(row int) (document.Cell, bool) {
		var spent []string
		for _, id := range limited {
			if uses := c.values["uses."+party[row].seats[0]+"."+id]; uses >= 0.005 { // less would be shown as 0
				spent = append(spent, strings.TrimPrefix(id, "trigger.")+" "+document.Amount.Format(uses))
			}
		}
		return document.Text(strings.Join(spent, ", ")), spent != nil
	})
	return table
}
