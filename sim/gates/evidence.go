package gates

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// evidence is what is known of a scenario's cells.
type evidence interface {
	// figure has an interval that misses with chance alpha. It is exactly 0 for a metric
	// that cannot occur in the cell.
	figure(cell int, metric string, alpha float64) result.Estimate
	trials(cell int) int64
	notable(cell int) []result.Notable
}

type playedCells map[int]*tally.Tally

func (p playedCells) trials(cell int) int64             { return p[cell].Trials() }
func (p playedCells) notable(cell int) []result.Notable { return p[cell].Notable() }

func (p playedCells) figure(cell int, metric string, alpha float64) result.Estimate {
	if !slices.Contains(p[cell].Names(), metric) {
		return result.Estimate{}
	}
	return p[cell].Sample(metric).Strict(alpha)
}

type savedCells struct{ *result.Result }

func (r savedCells) trials(cell int) int64             { return r.Cells[cell].Trials }
func (r savedCells) notable(cell int) []result.Notable { return r.Cells[cell].Notable }

func (r savedCells) figure(cell int, metric string, alpha float64) result.Estimate {
	return strictFigure(r.Result, &r.Cells[cell], metric, alpha)
}

// strictFigure widens a result's 95% interval to one that misses with chance alpha.
func strictFigure(r *result.Result, cell *result.Cell, metric string, alpha float64) result.Estimate {
	if bounds, ok := cell.Bounds.Lookup(metric); ok {
		return bounds
	}
	figure, present := cell.Metrics.Lookup(metric)
	if !present || r.Method == result.Exact {
		return figure
	}
	if r.Precision != 0 {
		alpha /= stats.MostPrecisionLooks // it might have stopped at any of them
	}
	return stats.Recover(r, cell, metric).Strict(alpha)
}

// figure returns what the gate's band is for.
func (g *Gate) figure(e evidence, alpha float64) result.Estimate {
	if g.Before == nil {
		return figureOf(e, g.Metric, g.Cells, alpha)
	}
	return stats.Minus(figureOf(e, g.Metric, g.Cells, alpha/2), figureOf(e, g.Metric, g.Before, alpha/2))
}

// figureOf returns the average of a metric over cells. They play the same dice, so their
// errors do not cancel: the interval is the average of theirs, which share alpha.
func figureOf(e evidence, metric string, cells []int, alpha float64) result.Estimate {
	if metric == summary.DecidedA || metric == summary.DecidedB {
		won, lost := figureOf(e, "win.a", cells, alpha/2), figureOf(e, "win.b", cells, alpha/2)
		if metric == summary.DecidedB {
			won, lost = lost, won
		}
		return shareWon(won, lost)
	}
	if len(cells) == 1 {
		return e.figure(cells[0], metric, alpha)
	}
	var sum result.Estimate
	n := float64(len(cells))
	for _, cell := range cells {
		f := e.figure(cell, metric, alpha/n)
		sum = result.Estimate{Value: sum.Value + f.Value, Low: sum.Low + f.Low, High: sum.High + f.High}
	}
	return result.Estimate{Value: sum.Value / n, Low: sum.Low / n, High: sum.High / n}.Rounded(result.Exact)
}

// shareWon bounds won/(won+lost). Nothing is known of it until some fight is decided.
func shareWon(won, lost result.Estimate) result.Estimate {
	if won.Value+lost.Value == 0 {
		return result.Estimate{High: 1}
	}
	share := func(won, lost float64) float64 { return won / cmp.Or(won+lost, 1) }
	return result.Estimate{
		Value: share(won.Value, lost.Value), Low: share(won.Low, lost.High), High: 1 - share(lost.Low, won.High),
	}.Rounded(result.Exact)
}

func (g *Gate) band() (low, high float64) {
	return *cmp.Or(g.AtLeast, new(math.Inf(-1))), *cmp.Or(g.AtMost, new(math.Inf(1)))
}

// culprit returns the cell that pulls a gate's figure hardest towards the nearer edge.
func (g *Gate) culprit(e evidence) int {
	byFigure := func(i, j int) int {
		return cmp.Compare(figureOf(e, g.Metric, []int{i}, stats.Alpha).Value, figureOf(e, g.Metric, []int{j}, stats.Alpha).Value)
	}
	if low, high := g.band(); g.Figure.Value-low < high-g.Figure.Value {
		return slices.MinFunc(g.Cells, byFigure)
	}
	return slices.MaxFunc(g.Cells, byFigure)
}
