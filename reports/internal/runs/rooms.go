package runs

import (
	"math"
	"slices"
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
			survived := c.survived(room)
			if survived > 0 {
				left.Rows = append(left.Rows, document.Bar{Label: room, Estimate: document.Exactly(c.values[family+"."+room] / survived)})
			}
			return c.ratio(document.Amount, family+"."+room, survived)
		})
		if len(table.Header) > shown {
			blocks = append(blocks, document.Figure{Title: "The " + family + " left after each room", Chart: left})
		}
	}
	return document.Group{table, c.stocks(rooms), blocks}
}

// stocks shows what a party has after each fight, before it loots and rests.
func (c cell) stocks(rooms []string) document.Table {
	rooms = slices.DeleteFunc(slices.Clone(rooms), func(room string) bool { _, fought := c.values["standing."+room]; return !fought })
	table := document.Table{Title: "What the winners have left after each fight, before loot and rest", Header: []string{"room"}}
	if len(rooms) == 0 {
		return table
	}
	for _, room := range rooms {
		table.Add(document.Text(room))
	}
	column := func(header, prefix, suffix string) {
		addColumn(&table, header, func(row int) (document.Cell, bool) {
			room := rooms[row]
			cell, _ := c.ratio(document.Amount, prefix+room+suffix, c.survived(room))
			return cell, true
		})
	}
	column("standing", "standing.", "")
	first := slices.IndexFunc(c.Metrics, func(m result.Metric) bool { return m.Name == "standing."+rooms[0] })
	for _, m := range c.Metrics[first+1:] {
		stock, ok := strings.CutPrefix(m.Name, "left."+rooms[0]+".")
		if !ok {
			break
		}
		column(stock, "left.", "."+stock)
	}
	return table
}

// survived returns the share of trials that get through a room, without the residue of rounding.
func (c cell) survived(room string) float64 {
	return math.Round((c.values["reached."+room]-c.values["wiped."+room]-c.values["stalled."+room])*1e7) / 1e7
}
