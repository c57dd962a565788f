package reports

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// Roll returns a report on the distribution of a dice expression. It spells out the chance of
// reaching each total in atLeast.
func Roll(expression string, d dice.Distribution, atLeast ...int) *Report {
	r := roll{Expression: expression, Min: d.Min, Max: d.Max(), Mean: withoutDust(d.Mean())}
	for _, percent := range []float64{5, 25, 50, 75, 95} {
		r.Percentiles = append(r.Percentiles, rollPercentile{percent, d.Percentile(percent)})
	}
	for _, total := range atLeast {
		r.AtLeast = append(r.AtLeast, rollThreshold{total, withoutDust(d.AtLeast(total))})
	}
	r.Distribution = make([]rollTotal, len(d.P))
	tail := 0.0
	for i, chance := range slices.Backward(d.P) {
		tail += chance
		r.Distribution[i] = rollTotal{d.Min + i, withoutDust(chance), withoutDust(min(tail, 1))}
	}
	return newReport(r, func() *document.Document { return r.describe(rollBins(d)) })
}

// possibleTotals leaves out the gaps of a distribution, such as the odd totals of 1d6*2.
// Zeros at its ends are chances too small for a float64, and stay.
func possibleTotals(d dice.Distribution) []int {
	first, last := 0, len(d.P)-1
	for first < last && d.P[first] == 0 {
		first++
	}
	for first < last && d.P[last] == 0 {
		last--
	}
	var totals []int
	for i, chance := range d.P {
		if chance > 0 || i < first || i > last {
			totals = append(totals, d.Min+i)
		}
	}
	return totals
}

type roll struct {
	Expression   string           `json:"expression"`
	Min          int              `json:"min"`
	Max          int              `json:"max"`
	Mean         float64          `json:"mean"`
	Percentiles  []rollPercentile `json:"percentiles"`
	AtLeast      []rollThreshold  `json:"at_least,omitempty"`
	Distribution []rollTotal      `json:"distribution"`
}

type rollPercentile struct {
	Percent float64 `json:"percent"`
	Total   int     `json:"total"`
}

type rollThreshold struct {
	Total  int     `json:"total"`
	Chance float64 `json:"chance"`
}

type rollTotal struct {
	Total   int     `json:"total"`
	Chance  float64 `json:"chance"`
	AtLeast float64 `json:"at_least"`
}

// withoutDust keeps twelve digits, so that a chance of a half is not 0.49999999999999994.
func withoutDust(v float64) float64 { return jsonfile.Round(v, 12) }

func (r roll) describe(bins []rollBin) *document.Document {
	doc := &document.Document{Title: r.Expression}
	summary := document.Table{Header: []string{"mean", "min"}}
	row := []document.Cell{document.Amount.Cell(r.Mean), document.Int(r.Min)}
	for _, p := range r.Percentiles {
		summary.Header, row = append(summary.Header, fmt.Sprintf("p%g", p.Percent)), append(row, document.Int(p.Total))
	}
	summary.Header = append(summary.Header, "max")
	summary.Add(append(row, document.Int(r.Max))...)
	doc.Add(summary, rollHistogram(bins))
	for _, t := range r.AtLeast {
		chance := rollChance(t.Chance, t.Total > r.Max, t.Total <= r.Min)
		doc.Add(document.Paragraph(fmt.Sprintf("The chance of %d or more is %s.", t.Total, chance.Text)))
	}
	doc.Data.Header = []string{"total", "chance", "at_least"}
	doc.Data.Rows = func(yield func([]document.Cell) bool) {
		for _, t := range r.Distribution {
			if !yield([]document.Cell{document.Int(t.Total), document.Number(t.Chance), document.Number(t.AtLeast)}) {
				return
			}
		}
	}
	return doc
}

// A rollBin is a run of totals that share a bar.
type rollBin struct {
	from, to        int
	chance, atLeast float64
}

// rollBins gives each total a bar if they fit a screen. If not, totals share bars evenly,
// and each rare tail gets one.
func rollBins(d dice.Distribution) []rollBin {
	const screen = 40
	totals := possibleTotals(d)
	first, last := 0, len(totals)-1
	if len(totals) > screen {
		first, _ = slices.BinarySearch(totals, d.Percentile(0.05))
		last, _ = slices.BinarySearch(totals, d.Percentile(99.95))
	}
	var bins []rollBin
	add := func(run []int) {
		if len(run) == 0 {
			return
		}
		bin := rollBin{from: run[0], to: run[len(run)-1], atLeast: withoutDust(d.AtLeast(run[0]))}
		for _, total := range run {
			bin.chance += d.P[total-d.Min]
		}
		bin.chance = withoutDust(bin.chance)
		bins = append(bins, bin)
	}
	add(totals[:first])
	for width := (last-first)/screen + 1; first <= last; first += width {
		add(totals[first:min(first+width, len(totals))])
	}
	add(totals[min(first, len(totals)):])
	return bins
}

func rollHistogram(bins []rollBin) document.Figure {
	tallest := 0.0
	for _, bin := range bins {
		tallest = max(tallest, bin.chance)
	}
	chart := document.Histogram{XAxis: "total"}
	table := document.Table{Header: []string{"total", "chance", "at least", ""}}
	for i, bin := range bins {
		label := document.Int(bin.from)
		if bin.to > bin.from {
			label.Text += " to " + strconv.Itoa(bin.to)
		}
		chart.Bins = append(chart.Bins, document.Bin{Label: label.Text, Share: bin.chance})
		table.Add(label, rollChance(bin.chance, false, len(bins) == 1), rollChance(bin.atLeast, false, i == 0),
			document.Gauge(bin.chance/tallest))
	}
	return document.Figure{Title: "Chance of each total", Chart: chart, Instead: []document.Block{table}}
}

// rollChance writes a chance so that only the impossible is 0% and only the certain 100%.
func rollChance(chance float64, impossible, certain bool) document.Cell {
	text := strconv.FormatFloat(100*chance, 'f', 2, 64)
	switch {
	case text == "0.00" && !impossible:
		text = "<0.01"
	case text == "100.00" && !certain:
		text = ">99.99"
	}
	return document.Cell{Text: text + "%", Numeric: true}
}

func (r *roll) redraw() *Report {
	d := dice.Distribution{Min: r.Min}
	for _, total := range r.Distribution {
		d.P = append(d.P, total.Chance)
	}
	return newReport(r, func() *document.Document { return r.describe(rollBins(d)) })
}
