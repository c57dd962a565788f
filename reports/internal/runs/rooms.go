package runs

import (
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

func isCrawl(c *result.Cell) bool {
	_, ok := c.Metrics.Lookup("cleared")
	return ok
}

// rooms shows where a crawl's parties die and what the others have left, in order of travel.
func (c cell) rooms() document.Block {
	var rooms []string
	for _, m := range c.Metrics {
		if room, ok := strings.CutPrefix(m.Name, "reached."); ok {
			rooms = append(rooms, room)
		}
	}
	table := document.Table{
		Title:  "Each room: who reaches it, who dies there, and what the survivors leave with",
		Header: []string{"room", "reached", "wiped", "of those who enter"},
	}
	wipes := document.Bars{Axis: "room", Measure: "share of all trials", Unit: document.Share}
	for _, room := range rooms {
		reached, wiped := document.Estimate(c.Metrics.Get("reached."+room)), document.Estimate(c.Metrics.Get("wiped."+room))
		danger, _ := c.ratio(document.Share, "wiped."+room, reached.Value)
		table.Add(document.Text(room), document.Share.Brief(reached), document.Share.Brief(wiped), danger)
		wipes.Rows = append(wipes.Rows, document.Bar{Label: room, Estimate: wiped})
	}
	blocks := document.Group{document.Figure{Title: "Where parties die", Chart: wipes}}
	for _, family := range []string{"health", "pool"} {
		left, shown := document.Bars{Axis: "room", Measure: "the surviving party's " + family + " on leaving"}, len(table.Header)
		addColumn(&table, family, func(row int) (document.Cell, bool) {
			room := rooms[row]
			survived := c.values["reached."+room] - c.values["wiped."+room] - c.values["stalled."+room]
			if survived > 0 {
				left.Rows = append(left.Rows, document.Bar{Label: room, Estimate: document.Exactly(c.values[family+"."+room] / survived)})
			}
			return c.ratio(document.Amount, family+"."+room, survived)
		})
		if len(table.Header) > shown {
			blocks = append(blocks, document.Figure{Title: "The " + family + " left after each room", Chart: left})
		}
	}
	return document.Group{table, blocks}
}
