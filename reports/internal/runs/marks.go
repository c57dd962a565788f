package runs

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// evenMargin is how far from half of the decided fights a side may win in an even fight.
const evenMargin = 0.05

// expected returns the metrics of the cells that have an expectation of their own, or on their curve.
func (v View) expected() []string {
	var metrics []string
	for _, e := range v.Expectations {
		if (!isCombined(e) || e.Along != "") && v.has(e.Metric) {
			metrics = appendNew(metrics, e.Metric)
		}
	}
	return metrics
}

// band returns the range that meets every expectation on a metric in a cell, if there are any.
func (v View) band(metric string, cell int) (band document.Band, ok bool) {
	band = document.BandOf(nil, nil)
	for _, e := range v.Expectations {
		if e.Metric == metric && !isCombined(e) && e.Covers(cell) {
			own := document.BandOf(e.AtLeast, e.AtMost)
			band, ok = document.Band{Low: max(band.Low, own.Low), High: min(band.High, own.High)}, true
		}
	}
	return band, ok
}

// target returns the one band that is expected of a metric, or nil if there are none or several.
func (v View) target(metric string) *document.Band {
	var only *document.Band
	for i := range v.Cells {
		if band, ok := v.band(metric, i); ok && only == nil {
			only = &band
		} else if ok && band != *only {
			return nil
		}
	}
	return only
}

// standing says whether a value is in its band.
func standing(unit document.Unit, value float64, band document.Band) document.Cell {
	if band.Holds(value) {
		return document.Cell{Text: "inside: " + band.Text(unit.Format), Tone: document.Good}
	}
	return document.Cell{Text: "outside: " + band.Text(unit.Format), Tone: document.Bad}
}

// marks picks out the cells in which a metric is as a designer wants it, and says what that
// means. It returns no meaning if there is nothing to say.
func (v View) marks(metric string) (marked []bool, meaning string) {
	marked = make([]bool, len(v.Cells))
	if v.has(metric) && slices.ContainsFunc(v.Expectations, func(e result.Expectation) bool { return e.Metric == metric && !isCombined(e) }) {
		return marked, v.markExpected(metric, marked)
	}
	if metric != "win.a" || isCrawl(&v.Cells[0]) {
		return marked, ""
	}
	for i := range v.Cells {
		marked[i] = unevenness(&v.Cells[i]) <= evenMargin
	}
	if slices.Contains(marked, true) {
		return marked, "Marked (*): even fights, in which each side wins 45% to 55% of those that are decided."
	}
	if closest := v.closest(); unevenness(&v.Cells[closest]) < 0.5 {
		marked[closest] = true
		return marked, "No fight is even, with 45% to 55% for each side. Marked (*): the nearest."
	}
	return marked, ""
}

func (v View) markExpected(metric string, marked []bool) (meaning string) {
	covered, met := 0, 0
	for i := range v.Cells {
		if band, ok := v.band(metric, i); ok {
			covered++
			if marked[i] = band.Holds(v.Cells[i].Metrics.Get(metric).Value); marked[i] {
				met++
			}
		}
	}
	expectation := "as expected"
	if band := v.target(metric); band != nil {
		expectation = band.Text(v.unit(metric).Format) + ", as expected"
	}
	return "Marked (*): " + metric + " is " + expectation + " (" + printable.Count(met) + " of the " + printable.Count(covered) + " cells that should be)."
}

// unevenness is how far side a's share of the decided fights is from a half. A cell whose
// fights are mostly undecided is as uneven as can be.
func unevenness(c *result.Cell) float64 {
	a, b := c.Metrics.Get("win.a").Value, c.Metrics.Get("win.b").Value
	if a+b < 0.5 {
		return 0.5
	}
	return math.Round(math.Abs(a/(a+b)-0.5)*1e9) / 1e9 // so that 55% is within 5 points
}

// closest returns the index of the most even cell.
func (v View) closest() int {
	best := 0
	for i := range v.Cells {
		if unevenness(&v.Cells[i]) < unevenness(&v.Cells[best]) {
			best = i
		}
	}
	return best
}
