package runs

import (
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// toolMetrics returns the figures by which a matrix compares the first seat's tools, if it wields any.
func (v View) toolMetrics() []string {
	inAnyCell := func(metric string) bool {
		return slices.ContainsFunc(v.Cells, func(c result.Cell) bool { return c.Metrics.Get(metric).Value > 0 })
	}
	if !inAnyCell("time_to_kill.a1") {
		return nil
	}
	return slices.DeleteFunc([]string{"dps.a1", "damage_per_stamina.a1", "time_to_kill.a1", "whiffs.a1"},
		func(metric string) bool { return !inAnyCell(metric) })
}

var toolTitles = map[string]string{
	"dps.a1": "Damage per second", "damage_per_stamina.a1": "Damage per point of stamina",
	"time_to_kill.a1": "Seconds to the first kill", "whiffs.a1": "Blows and shots that strike nobody",
}

// headline returns the metrics that a matrix charts. Tools that are tried on a
// target which cannot win have no win rate worth a chart.
func (v View) headline() []string {
	tools := v.toolMetrics()
	if tools != nil && !slices.ContainsFunc(v.Cells, func(c result.Cell) bool { return c.Metrics.Get("win.b").Value > 0 }) {
		return tools
	}
	return append([]string{"win.a", "duration"}, tools...)
}

// killNote explains a time to kill that is longer than the fight.
func killNote(cells ...result.Cell) document.Block {
	for _, c := range cells {
		for _, seat := range c.Seats {
			if c.Metrics.Get("time_to_kill."+seat.Seat).Value > c.Metrics.Get("duration").Value {
				return document.Paragraph("A trial in which a wielder kills nobody counts as max_time in its time_to_kill.")
			}
		}
	}
	return document.Group{}
}
