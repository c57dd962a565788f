// Package runs describes the result of a run: one cell in detail, or a matrix of them.
package runs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/internal/wildcard"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/result"
)

// A View is a result and the part of it to show.
type View struct {
	*result.Result
	Metrics  []string // by full name; nil for the usual ones
	Cell     *int     // nil for all
	Scenario string   // the arguments of a command that load the scenario

	over  []string // the axes that are averaged out
	whole *View    // before that
}

// Describe returns the report.
func (v View) Describe() *document.Document {
	combined := v.unaveraged().combined()
	doc := &document.Document{Title: v.Name + v.Averaging(), Facts: Facts(v.Result), Data: v.Data(), Readings: v.readings(combined), Names: v.Names}
	if v.Cell == nil && len(v.Cells) > 1 {
		if rankings := v.rankings(); rankings != nil {
			answer, tables := v.describeRankings(rankings)
			doc.Add(document.Paragraph(answer), tables, combinedTable(combined), v.Cautions())
		} else {
			doc.Add(document.Paragraph(v.overview()), v.matrix(), combinedTable(combined), v.Cautions(), v.cellsInDetail())
		}
		return doc
	}
	index := *cmp.Or(v.Cell, new(0))
	c := v.cell(index)
	if len(c.At) > 0 {
		doc.Title += ": " + c.place()
	}
	doc.Add(document.Paragraph(c.verdict()))
	if v.Metrics != nil {
		doc.Add(c.figures("", v.Metrics), v.Cautions())
	} else {
		doc.Add(c.outcome(), combinedTable(combined), v.Cautions(), c.detail())
	}
	return doc
}

// Names enters the result's metrics and combatants.
func (v View) Names(g spoken.Glossary) {
	for _, c := range v.Cells {
		for _, m := range c.Metrics {
			if g[m.Name] != "" {
				continue
			}
			g.AddMetric(m.Name)
			if _, seat, rest, ok := metric.OfSeat(m.Name); ok && rest != "" { // "ogre club" for "ogre ogre_club"
				who, _ := rosterOf(c.Seats).at(seat)
				if short, repeats := strings.CutPrefix(rest[1:], who.name+"_"); repeats {
					g[rest[1:]] = spoken.ID(short)
				}
			}
		}
		for _, s := range c.Seats {
			g.AddIDs(s.Name)
			g["combatants."+s.Name] = spoken.ID(s.Name)
		}
	}
}

// Cautions returns the warnings of the scenario and of the cells that are shown.
func (v View) Cautions() document.Block {
	if v = v.unaveraged(); v.Cell != nil {
		return warnings(v.Warnings, v.Cells[*v.Cell:*v.Cell+1])
	}
	return warnings(v.Warnings, v.Cells)
}

// Facts says where a result's figures come from.
func Facts(r *result.Result) []document.Fact {
	facts := []document.Fact{{Name: "method", Value: "exact"}}
	if r.Method != result.Exact {
		byTrials := func(a, b result.Cell) int { return cmp.Compare(a.Trials, b.Trials) }
		least, most := slices.MinFunc(r.Cells, byTrials).Trials, slices.MaxFunc(r.Cells, byTrials).Trials
		trials := printable.Count(least)
		if most > least {
			trials += " to " + printable.Count(most)
		}
		if len(r.Cells) > 1 {
			trials += " a cell"
		}
		facts = []document.Fact{
			{Name: "trials", Value: trials}, {Name: "intervals", Value: "95%"}, {Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
		}
	}
	return document.FactsOf(r.RulesHash, r.Version, facts...)
}

// Select returns the metrics of r that match names, in which * stands for any text.
func Select(r *result.Result, names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var known, chosen []string
	seen := map[string]bool{}
	for _, c := range r.Cells {
		for _, m := range c.Metrics {
			if !seen[m.Name] {
				seen[m.Name], known = true, append(known, m.Name)
			}
		}
	}
	for _, name := range names {
		found, err := wildcard.Select(name, known)
		if _, _, isPercentile := metric.Percentile(name); err != nil && (isPercentile || metric.IsTotal(name)) {
			return nil, fmt.Errorf("%w\na result holds percentiles and the rarer totals only if its run named them, with --metric or in the scenario", err)
		}
		if err != nil {
			return nil, err
		}
		chosen = appendNew(chosen, found...)
	}
	return chosen, nil
}

// Data has a row for each cell and metric.
func (v View) Data() document.Data {
	own := []string{"cell", "trials", "metric", "value", "low", "high"}
	header := []string{own[0]}
	for _, axis := range v.Axes {
		if slices.Contains(own, axis.Name) {
			axis.Name = "at." + axis.Name
		}
		header = append(header, axis.Name)
	}
	return document.Data{Header: append(header, own[1:]...), Rows: func(yield func([]document.Cell) bool) {
		for i, c := range v.Cells {
			if v.Cell != nil && *v.Cell != i {
				continue
			}
			place := append(coordinates(i, c.At), document.Int(c.Trials))
			if v.whole != nil {
				place[0] = document.Cell{} // an average is of no one cell
			}
			for _, m := range v.chosen(c.Metrics) {
				if !yield(append(slices.Clip(place), document.Text(m.Name), document.Number(m.Value), document.Number(m.Low), document.Number(m.High))) {
					return
				}
			}
		}
	}}
}

func (v View) chosen(all result.Metrics) result.Metrics {
	if v.Metrics == nil {
		return all
	}
	chosen := make(result.Metrics, len(v.Metrics))
	for i, name := range v.Metrics {
		chosen[i] = result.Metric{Name: name, Estimate: all.Get(name)}
	}
	return chosen
}

func (v View) readings(combined []combined) []document.Reading {
	metrics := v.Metrics
	if metrics == nil {
		metrics = appendNew([]string{"win.a", "timeout", "duration"}, v.ownMetrics()...)
	}
	var readings []document.Reading
	for _, c := range combined {
		readings = append(readings, reading(c.name, c.unit, c.figure))
	}
	for i, c := range v.Cells {
		for _, metric := range metrics {
			readings = append(readings, reading(phrase.Placed(metric, c.At), v.unit(metric), v.estimate(i, metric)))
		}
	}
	return readings
}

func reading(name string, unit document.Unit, e document.Estimate) document.Reading {
	level := e.Value
	if unit != document.Share && unit != document.Points {
		level = math.Copysign(math.Log1p(math.Abs(e.Value)), e.Value) / 10 // a tenth more ranks with one point of a share
	}
	return document.Reading{Name: name, Cell: unit.Brief(e), Level: level}
}

// coordinates returns a cell's index and its value on each axis.
func coordinates(index int, at result.At) []document.Cell {
	cells := []document.Cell{document.Int(index)}
	for _, c := range at {
		cells = append(cells, phrase.Value(c.Value))
	}
	return cells
}

// ownMetrics returns those that the scenario defines, or expects something of in single cells.
func (v View) ownMetrics() (names []string) {
	for _, d := range v.Definitions {
		if v.has(d.Name) {
			names = append(names, d.Name)
		}
	}
	return appendNew(names, v.unaveraged().expected()...)
}

func (v View) has(metric string) bool {
	return slices.ContainsFunc(v.Cells, func(c result.Cell) bool { _, ok := c.Metrics.Lookup(metric); return ok })
}

func (v View) unit(metric string) document.Unit { return document.UnitOf(v.IsShare(metric)) }

func (v View) timeUnit() string {
	if v.Clock == "rounds" {
		return "rounds"
	}
	return "seconds"
}

// appendNew appends the names that list lacks.
func appendNew(list []string, names ...string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}
