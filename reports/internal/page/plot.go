package page

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// mostDots is how many points a line may have and still mark each.
const mostDots = 40

// A plot is a chart with two axes.
type plot struct {
	XAxis, YAxis string
	X, Y         []tick
	Target       *extent
	Lines        []line
	Boxes        []box
	Lanes        []lane
}

type line struct {
	key
	Points, Band string // of a polyline and a polygon, in a square of side 100
	Dots         []dot
}

type dot struct {
	X, Y percent
	Tip  string
}

type box struct {
	X, Y extent
	Tip  string
}

type lane struct {
	key
	Spans []extent
}

func point(x, y percent) string { return x.number() + "," + y.number() }

func curves(c document.Curves) (*plot, []key) {
	var values []float64
	for _, l := range c.Lines {
		for _, p := range l.Points {
			values = append(values, p.Low, p.High)
		}
	}
	y := newScale(append(values, ends(c.Target)...)...).vertical()
	view := &plot{XAxis: c.XAxis, X: slotTicks(c.X), Y: y.ticks(c.Unit)}
	var legend []key
	for i, l := range c.Lines {
		drawn := line{key: lineKey(l.Name, i)}
		var middle, upper, lower []string
		for j, p := range l.Points {
			x := slot(j, len(c.X))
			middle = append(middle, point(x, y.at(p.Value)))
			upper, lower = append(upper, point(x, y.at(p.High))), append(lower, point(x, y.at(p.Low)))
			if len(c.X) <= mostDots {
				drawn.Dots = append(drawn.Dots, dot{x, y.at(p.Value), tip(l.Name+", "+c.XAxis+" "+c.X[j], c.Unit, p)})
			}
		}
		slices.Reverse(lower)
		drawn.Points, drawn.Band = strings.Join(middle, " "), strings.Join(append(upper, lower...), " ")
		view.Lines, legend = append(view.Lines, drawn), append(legend, drawn.key)
	}
	view.Target, legend = target(c.Target, y, legend)
	return view, legend
}

func ends(band *document.Band) []float64 {
	if band == nil {
		return nil
	}
	return []float64{band.Low, band.High}
}

// target places a band, if there is one, and adds it to the legend.
func target(band *document.Band, s scale, legend []key) (*extent, []key) {
	if band == nil {
		return nil, legend
	}
	return new(s.between(band.Low, band.High)), append(legend, key{Name: "target", Colour: targetColour})
}

func histogram(h document.Histogram) *plot {
	var labels []string
	tallest := 0.0
	for _, bin := range h.Bins {
		labels, tallest = append(labels, bin.Label), max(tallest, bin.Share)
	}
	y := newScale(0, tallest).vertical()
	view := &plot{XAxis: h.XAxis, X: slotTicks(labels), Y: y.ticks(document.Share)}
	width := min(percent(86/float64(len(h.Bins))), 12)
	for i, bin := range h.Bins {
		x := extent{slot(i, len(h.Bins)) - width/2, width}
		view.Boxes = append(view.Boxes, box{x, y.between(0, bin.Share), tip(bin.Label, document.Share, document.Exactly(bin.Share))})
	}
	return view
}

func timeline(t document.Timeline) (*plot, []key) {
	levels := []float64{0}
	for _, track := range t.Tracks {
		for _, step := range track.Steps {
			levels = append(levels, step.Level)
		}
	}
	x, y := newScale(0, t.End), newScale(levels...).vertical()
	view := &plot{XAxis: t.TimeAxis, X: x.ticks(document.Amount), Y: y.ticks(document.Amount)}
	var legend []key
	for i, track := range t.Tracks {
		var corners []string
		for j, step := range track.Steps {
			until := t.End
			if j+1 < len(track.Steps) {
				until = track.Steps[j+1].Time
			}
			corners = append(corners, point(x.at(step.Time), y.at(step.Level)), point(x.at(until), y.at(step.Level)))
		}
		legend = append(legend, lineKey(track.Name, i))
		view.Lines = append(view.Lines, line{key: legend[i], Points: strings.Join(corners, " ")})
	}
	for _, l := range t.Lanes {
		drawn := lane{key: lineKey(l.Name, l.Track)}
		for _, span := range l.Spans {
			e := x.between(span.From, span.To)
			e.Length = max(e.Length, 0.3) // an instant is still seen
			drawn.Spans = append(drawn.Spans, e)
		}
		view.Lanes = append(view.Lanes, drawn)
	}
	return view, legend
}
