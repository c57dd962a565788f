package page

import (
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// rows is a chart of labelled horizontal bars.
type rows struct {
	Rows    []row
	Ticks   []tick
	Target  *extent
	Measure string
}

// LongLabels reports whether a narrow screen has no room for the labels beside the bars.
func (r rows) LongLabels() bool {
	const longest = 18
	return slices.ContainsFunc(r.Rows, func(r row) bool { return len(r.Label) > longest })
}

type row struct {
	Label    string
	Figure   string
	Segments []segment
	Whisker  *extent
}

type segment struct {
	extent
	Colour rgb
	Tip    string
	Label  string // drawn inside, if there is room
}

// Middle returns where the segment's label goes.
func (s segment) Middle() percent { return s.Start + s.Length/2 }

func stacks(s document.Stacks) (*rows, []key) {
	colours := make([]rgb, len(s.Parts))
	legend := make([]key, len(s.Parts))
	for i, part := range s.Parts {
		colours[i] = series[i%len(series)]
		if s.Graded && len(s.Parts) > 1 {
			colours[i] = graded.at(float64(i) / float64(len(s.Parts)-1))
		}
		legend[i] = key{Name: part, Colour: colours[i].String()}
	}
	x := newScale(0, 1)
	view := &rows{Ticks: x.ticks(document.Share)}
	for _, stack := range s.Rows {
		drawn := row{Label: stack.Label}
		start := 0.0
		for i, share := range stack.Shares {
			part := segment{x.between(start, start+share), colours[i], tip(s.Parts[i], document.Share, document.Exactly(share)), ""}
			if share >= 0.14 {
				part.Label = document.Share.Format(share)
			}
			drawn.Segments = append(drawn.Segments, part)
			start += share
		}
		view.Rows = append(view.Rows, drawn)
	}
	return view, legend
}

func bars(b document.Bars) (*rows, []key) {
	values := append(ends(b.Target), 0, b.Reach)
	for _, bar := range b.Rows {
		values = append(values, bar.Low, bar.High)
	}
	x := newScale(values...)
	view := &rows{Ticks: x.ticks(b.Unit), Measure: b.Measure}
	for _, bar := range b.Rows {
		colour := series[0]
		if bar.Muted {
			colour = series[len(series)-1]
		} else if bar.Value < 0 {
			colour = series[1]
		}
		drawn := row{Label: bar.Label, Figure: b.Unit.Format(bar.Value)}
		drawn.Segments = []segment{{extent: x.between(0, bar.Value), Colour: colour, Tip: tip(bar.Label, b.Unit, bar.Estimate)}}
		if bar.High > bar.Low {
			drawn.Whisker = new(x.between(bar.Low, bar.High))
		}
		view.Rows = append(view.Rows, drawn)
	}
	var legend []key
	view.Target, legend = target(b.Target, x, nil)
	return view, legend
}
