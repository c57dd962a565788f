package runs

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// A cell is one cell of a view, ready to be shown in detail.
type cell struct {
	*result.Cell
	view     View
	roster   roster
	gathered result.Metrics // see [roster.gather]
	index    int
	values   map[string]float64 // of those, by name
}

func (v View) cell(index int) cell {
	c := cell{Cell: &v.Cells[index], view: v, index: index, roster: rosterOf(v.Cells[index].Seats), values: map[string]float64{}}
	c.gathered = c.roster.gather(c.Metrics)
	for _, m := range c.gathered {
		c.values[m.Name] = m.Value
	}
	return c
}

func (c cell) place() string { return fmt.Sprintf("cell %d (%s)", c.index, c.At) }

func (c cell) detail() document.Block {
	return document.Group{c.rooms(), c.durations(), c.seats(), killNote(*c.Cell), c.actions(), c.fatesChart(), c.conditions(), c.notable()}
}

// verdict says in a sentence who wins.
func (c cell) verdict() string {
	share := func(metric string) string { return document.Share.Format(c.values[metric]) }
	length := document.Amount.Format(c.values["duration"]) + " " + c.view.timeUnit()
	if isCrawl(c.Cell) {
		return fmt.Sprintf("%s clears the crawl in %s of trials, and fights for %s on average.", side(c.Seats, "a"), share("win.a"), length)
	}
	return fmt.Sprintf("%s wins %s of fights and %s wins %s. They last %s on average.",
		side(c.Seats, "a"), share("win.a"), "s"+side(c.Seats, "b")[1:], share("win.b"), length)
}

// side names a side with its members, such as "Side b (goblin ×3, ogre)".
func side(seats []result.Seat, letter string) string {
	if names := rosterOf(seats).names(letter); names != "" {
		return "Side " + letter + " (" + names + ")"
	}
	return "Side " + letter
}

// figures lists metrics with their intervals, and the bands that are expected of them.
func (c cell) figures(title string, metrics []string) document.Table {
	table := document.Table{Title: title, Header: []string{"metric", "value"}}
	for _, name := range metrics {
		e := c.Metrics.Get(name)
		row := []document.Cell{document.Text(name), c.view.unit(name).Estimate(document.Estimate(e))}
		if band, ok := c.view.band(name, c.index); ok {
			table.Header = appendNew(table.Header, "expected")
			row = append(row, standing(c.view.unit(name), e.Value, band))
		}
		table.Add(row...)
	}
	return table
}

func (c cell) outcome() document.Block {
	metrics := outcomes(*c.Cell)
	chart := document.Bars{Axis: "outcome", Measure: "share of trials", Unit: document.Share, Reach: 1}
	for _, name := range metrics {
		label := name
		if letter, ok := strings.CutPrefix(name, "win."); ok && !isCrawl(c.Cell) {
			label = side(c.Seats, letter)
		}
		chart.Rows = append(chart.Rows, document.Bar{Label: label, Estimate: document.Estimate(c.Metrics.Get(name))})
	}
	metrics = append(metrics, "duration")
	further := []string{"first_mover_wins"}
	if c.roster.seatsOn("a") > 1 {
		further = append(further, "survivors.a", "downed.a", "downed_before_acting.a", "downed_from_full.a", "comeback")
	}
	for _, name := range further {
		if _, ok := c.values[name]; ok {
			metrics = append(metrics, name)
		}
	}
	return document.Group{
		document.Figure{Title: "Who wins", Chart: chart},
		c.damageChart(),
		c.figures("Outcome", appendNew(metrics, c.view.ownMetrics()...)),
	}
}

// outcomes returns both sides' wins, and draws and timeouts if any cell has them.
func outcomes(cells ...result.Cell) []string {
	metrics := []string{"win.a", "win.b"}
	for _, name := range []string{"draw", "timeout"} {
		if slices.ContainsFunc(cells, func(c result.Cell) bool { return c.Metrics.Get(name).Value > 0 }) {
			metrics = append(metrics, name)
		}
	}
	return metrics
}

func (c cell) durations() document.Block {
	d := c.Durations
	if d == nil {
		return document.Group{}
	}
	title := "Duration in " + c.view.timeUnit()
	table := document.Table{Title: title, Header: []string{"min", "5%", "25%", "median", "75%", "95%", "max"}}
	table.Add(document.Number(d.Min), document.Number(d.P5), document.Number(d.P25), document.Number(d.P50),
		document.Number(d.P75), document.Number(d.P95), document.Number(d.Max))
	return document.Figure{Title: title, Caption: c.spread(), Chart: c.histogram(), Instead: []document.Block{table}}
}

func (c cell) spread() string {
	d := c.Durations
	return fmt.Sprintf("The median is %g. Half of trials take %g to %g, nine in ten %g to %g, and all %g to %g.",
		d.P50, d.P25, d.P75, d.P5, d.P95, d.Min, d.Max)
}

func (c cell) histogram() document.Histogram {
	h := c.Durations.Histogram
	chart := document.Histogram{XAxis: c.view.timeUnit()}
	if h.Width != 1 || c.view.Clock != "rounds" {
		chart.XAxis += fmt.Sprintf(", from the start of each bin of %g", h.Width)
	}
	for i, share := range h.Shares {
		start := math.Round((h.Start+float64(float64(i)*h.Width))*1000) / 1000
		chart.Bins = append(chart.Bins, document.Bin{Label: document.Number(start).Text, Share: share})
	}
	return chart
}

func (c cell) notable() document.Block {
	if len(c.Notable) == 0 {
		return document.Group{}
	}
	var lines []string
	widest := 0
	for _, n := range c.Notable {
		lines = append(lines, c.replayCommand(n.Trial))
		widest = max(widest, len(lines[len(lines)-1]))
	}
	for i, n := range c.Notable {
		unit := c.view.timeUnit()
		if n.Duration == 1 {
			unit = strings.TrimSuffix(unit, "s")
		}
		lines[i] += strings.Repeat(" ", widest-len(lines[i])) + fmt.Sprintf("  # %s, %g %s", n.Kind, n.Duration, unit)
	}
	code := document.Code(strings.Join(lines, "\n"))
	return document.Fold{Title: "Trials worth reading", Blocks: document.Group{code}, Instead: document.Group{document.Paragraph("Trials worth reading:"), code}}
}

func (c cell) replayCommand(trial int64) string {
	command := "balance replay " + c.view.Scenario
	if len(c.view.Cells) > 1 {
		command += " --cell " + strconv.Itoa(c.index)
	}
	return command + " --trial " + strconv.FormatInt(trial, 10)
}
