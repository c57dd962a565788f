package runs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

func isCrawl(c *result.Cell) bool {
	_, ok := c.Metrics.Lookup("cleared")
	return ok
}

// rooms shows where a crawl's parties die and what they have left, the most visited room first.
func (c cell) rooms() document.Block {
	var rooms []string
	for _, m := range c.Metrics {
		if room, ok := strings.CutPrefix(m.Name, "reached."); ok {
			rooms = append(rooms, room)
		}
	}
	reached := func(room string) float64 { return c.values["reached."+room] }
	slices.SortStableFunc(rooms, func(a, b string) int { return cmp.Compare(reached(b), reached(a)) })

	table := document.Table{Title: "Each room, with the mean health and pool on leaving of parties that reached it", Header: []string{"room", "reached", "wiped"}}
	wipes := document.Bars{Axis: "room", Measure: "share of all trials", Unit: document.Share}
	for _, room := range rooms {
		wiped := document.Estimate(c.Metrics.Get("wiped." + room))
		table.Add(document.Text(room), document.Share.Estimate(document.Estimate(c.Metrics.Get("reached."+room))), document.Share.Estimate(wiped))
		wipes.Rows = append(wipes.Rows, document.Bar{Label: room, Estimate: wiped})
	}
	charts := document.Group{document.Figure{Title: "Where parties die", Chart: wipes}}
	for _, family := range []string{"health", "pool"} {
		left := document.Bars{Axis: "room", Measure: "the party's " + family + " on leaving"}
		addColumn(&table, family, func(row int) (document.Cell, bool) {
			room := rooms[row]
			if reached(room) > 0 {
				left.Rows = append(left.Rows, document.Bar{Label: room, Estimate: document.Exactly(c.values[family+"."+room] / reached(room))})
			}
			return c.ratio(document.Amount, family+"."+room, reached(room))
		})
		if slices.Contains(table.Header, family) {
			charts = append(charts, document.Figure{Title: "The " + family + " left after each room", Chart: left})
		}
	}
	return document.Group{table, charts}
}
