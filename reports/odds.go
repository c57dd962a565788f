package reports

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/odds"
	"github.com/balancelab/balancelab/sim/result"
)

// An oddsFigure is one number of each row, named as in JSON.
type oddsFigure struct {
	name string
	unit document.Unit
	of   func(odds.Row) float64
}

var oddsFigures = []oddsFigure{
	{"misfire", document.Share, func(r odds.Row) float64 { return r.Misfire }},
	{"fizzle", document.Share, func(r odds.Row) float64 { return r.Fizzle }},
	{"resisted", document.Share, func(r odds.Row) float64 { return r.Resisted }},
	{"partial", document.Share, func(r odds.Row) float64 { return r.Partial }},
	{"full", document.Share, func(r odds.Row) float64 { return r.Full }},
	{"crit", document.Share, func(r odds.Row) float64 { return r.Crit }},
	{"cost", document.Amount, func(r odds.Row) float64 { return r.Cost }},
	{"damage", document.Amount, func(r odds.Row) float64 { return r.Damage }},
	{"damage_per_point", document.Amount, func(r odds.Row) float64 { return r.DamagePerPoint }},
	{"healing", document.Amount, func(r odds.Row) float64 { return r.Healing }},
	{"healing_per_point", document.Amount, func(r odds.Row) float64 { return r.HealingPerPoint }},
	{"backlash", document.Amount, func(r odds.Row) float64 { return r.Backlash }},
}

// The first figures are the outcomes that add up to 1, and then comes crit.
const oddsOutcomes = 5

// Odds returns a report on the odds of actions. It shows the figures named, such as
// "full" or "damage_per_point", or else the usual ones.
func Odds(r *odds.Result, figures ...string) (*Report, error) {
	if err := misuse.Nil(r); err != nil {
		return nil, err
	}
	v := oddsView{Result: r, own: ownOutcomes(r.Rows)}
	v.all = slices.Concat(oddsFigures, v.own)
	for _, name := range figures {
		i := slices.IndexFunc(v.all, func(f oddsFigure) bool { return f.name == name })
		if i < 0 {
			return nil, errors.New(diag.Unknown("metric", name, figureNames(v.all)))
		}
		v.chosen = append(v.chosen, v.all[i])
	}
	return newReport(r, v.describe), nil
}

// ownOutcomes returns a figure for each outcome of the ruleset's own checks, named as CHECK.OUTCOME.
func ownOutcomes(rows []odds.Row) (figures []oddsFigure) {
	for _, row := range rows {
		for _, o := range row.Outcomes {
			if name := o.Check + "." + o.Name; !slices.Contains(figureNames(figures), name) {
				figures = append(figures, oddsFigure{name, document.Share, func(r odds.Row) float64 {
					if i := slices.IndexFunc(r.Outcomes, func(p odds.Outcome) bool { return p.Check == o.Check && p.Name == o.Name }); i >= 0 {
						return r.Outcomes[i].Times
					}
					return 0
				}})
			}
		}
	}
	return figures
}

func figureNames(figures []oddsFigure) (names []string) {
	for _, f := range figures {
		names = append(names, f.name)
	}
	return names
}

type oddsView struct {
	*odds.Result
	own, all, chosen []oddsFigure
}

func (v oddsView) describe() *document.Document {
	doc := &document.Document{Title: "Odds of one use by " + seatLabel(v.Caster), Facts: cellFacts(v.Name, v.Cell), Data: v.data()}
	switch {
	case len(v.Axes) > 1:
		doc.Add(v.grids(), document.Fold{Title: "All figures", Blocks: []document.Block{v.table("", v.all)}})
	case v.chosen != nil:
		doc.Add(v.table("", v.chosen))
	default:
		if v.own == nil || slices.ContainsFunc(v.Rows, func(r odds.Row) bool { return r.Full < 1 }) {
			doc.Add(v.table("Chances (a crit is also resisted, partial or full)", v.occurring(oddsFigures[:oddsOutcomes+1])), v.stacks())
		}
		doc.Add(v.table("Outcomes of checks, for one use (above 100% if a check is made more than once)", v.own),
			v.table("Means for one use on one target", v.occurring(oddsFigures[oddsOutcomes+1:])))
	}
	var obstacles []string
	for _, row := range v.Rows {
		if note := obstacleNote(row.Action, row.Obstacle); note != nil && !slices.Contains(obstacles, note[0].Text) {
			obstacles = append(obstacles, note[0].Text)
			doc.Add(note)
		}
	}
	doc.Add(warningNotes(v.Warnings))
	return doc
}

// occurring leaves out the figures that are 0 in every row.
func (v oddsView) occurring(figures []oddsFigure) []oddsFigure {
	return slices.DeleteFunc(slices.Clone(figures), func(f oddsFigure) bool {
		return !slices.ContainsFunc(v.Rows, func(r odds.Row) bool { return f.of(r) != 0 })
	})
}

func (v oddsView) keyNames() []string {
	names := []string{"action", "target"}
	for _, axis := range v.Axes {
		names = append(names, axis.Name)
	}
	return names
}

func oddsKeys(row odds.Row) []document.Cell {
	cells := []document.Cell{document.Text(row.Action), document.Text(row.Target.Name)}
	for _, c := range row.At {
		cells = append(cells, phrase.Value(c.Value))
	}
	return cells
}

func (v oddsView) table(title string, figures []oddsFigure) document.Table {
	t := document.Table{Title: title, Header: append(v.keyNames(), figureNames(figures)...), Keys: len(v.keyNames())}
	if len(figures) == 0 {
		return t
	}
	for _, row := range v.Rows {
		cells := oddsKeys(row)
		for _, f := range figures {
			cell := f.unit.Cell(f.of(row))
			if row.Cost == 0 && strings.HasSuffix(f.name, "_per_point") {
				cell = document.Cell{}
			}
			cells = append(cells, cell)
		}
		t.Add(cells...)
	}
	return t
}

func (v oddsView) stacks() document.Figure {
	outcomes := slices.Clone(oddsFigures[:oddsOutcomes])
	slices.Reverse(outcomes)
	chart := document.Stacks{Axis: "action", Parts: figureNames(outcomes), Graded: true}
	for _, row := range v.Rows {
		stack := document.Stack{Label: strings.TrimSpace(row.Action + " " + row.At.String())}
		for _, f := range outcomes {
			stack.Shares = append(stack.Shares, f.of(row))
		}
		chart.Rows = append(chart.Rows, stack)
	}
	return document.Figure{Title: "Outcomes", Chart: chart}
}

// grids lays the last two axes out as rows and columns, once for each figure and level.
func (v oddsView) grids() (blocks document.Group) {
	figures := v.chosen
	if figures == nil {
		figures = append(slices.DeleteFunc(v.occurring(oddsFigures), func(f oddsFigure) bool {
			return !slices.Contains([]string{"full", "damage", "healing"}, f.name)
		}), v.own...)
	}
	outer := len(v.Axes) - 2
	down, across := v.Axes[outer], v.Axes[outer+1]
	for rows := range slices.Chunk(v.Rows, len(down.Values)*len(across.Values)) {
		for _, f := range figures {
			chart := document.HeatMap{RowAxis: down.Name, ColumnAxis: across.Name, Rows: axisLabels(down), Columns: axisLabels(across), Unit: f.unit}
			for line := range slices.Chunk(rows, len(across.Values)) {
				var tiles []document.Tile
				for _, row := range line {
					tiles = append(tiles, document.Tile{Estimate: document.Exactly(f.of(row))})
				}
				chart.Tiles = append(chart.Tiles, tiles)
			}
			title := fmt.Sprintf("%s: %s on %s %s", f.name, rows[0].Action, rows[0].Target.Name, rows[0].At[:outer])
			blocks = append(blocks, heatFigure(strings.TrimSpace(title), chart))
		}
	}
	return blocks
}

func heatFigure(title string, chart document.HeatMap) document.Figure {
	numbers := chart.Numbers()
	numbers.Title = title
	return document.Figure{Title: title, Chart: chart, Instead: []document.Block{numbers}}
}

func axisLabels(axis result.Axis) (labels []string) {
	for _, value := range axis.Values {
		labels = append(labels, result.Label(value))
	}
	return labels
}

func (v oddsView) data() document.Data {
	header := slices.Concat(v.keyNames(), figureNames(oddsFigures), []string{"obstacle"}, figureNames(v.own))
	return document.Data{Header: header, Rows: func(yield func([]document.Cell) bool) {
		for _, row := range v.Rows {
			cells := oddsKeys(row)
			for _, f := range oddsFigures {
				cells = append(cells, document.Number(f.of(row)))
			}
			cells = append(cells, document.Text(row.Obstacle))
			for _, f := range v.own {
				cells = append(cells, document.Number(f.of(row)))
			}
			if !yield(cells) {
				return
			}
		}
	}}
}
