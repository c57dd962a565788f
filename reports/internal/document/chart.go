package document

import (
	"cmp"
	"math"
)

// A Chart is a HeatMap, Curves, Histogram, Stacks, Bars, Scatter or Timeline.
type Chart interface {
	// Numbers returns what the chart shows, as a table.
	Numbers() Table
}

// A Band is a range that a figure should be in. An open end is infinite.
type Band struct{ Low, High float64 }

// BandOf returns the band between edges, of which a nil one is open.
func BandOf(atLeast, atMost *float64) Band {
	return Band{*cmp.Or(atLeast, new(math.Inf(-1))), *cmp.Or(atMost, new(math.Inf(1)))}
}

// Holds reports whether a value is in the band.
func (b Band) Holds(value float64) bool { return b.Low <= value && value <= b.High }

// Text says the band in words, with its edges as format writes them.
func (b Band) Text(format func(float64) string) string {
	switch {
	case math.IsInf(b.High, 1):
		return "at least " + format(b.Low)
	case math.IsInf(b.Low, -1):
		return "at most " + format(b.High)
	}
	return format(b.Low) + " to " + format(b.High)
}

// A HeatMap colours a grid of figures. Shares are coloured by how far they are from a half if
// Even is set, and changes by how far from 0; other figures run from the least to the greatest.
type HeatMap struct {
	RowAxis, ColumnAxis string
	Rows, Columns       []string
	Tiles               [][]Tile // by row, then column
	Unit                Unit
	Even                bool
}

// A Tile is one square of a heat map.
type Tile struct {
	Estimate
	Marked bool
	Empty  bool
}

// Curves shows figures along an axis, each line with its intervals as a band.
type Curves struct {
	XAxis  string
	X      []string // evenly spaced
	Lines  []Line
	Unit   Unit
	Target *Band
}

// A Line has a point for each X of its chart.
type Line struct {
	Name   string
	Points []Estimate
}

// A Histogram shows the share of trials in each of a row of bins.
type Histogram struct {
	XAxis string
	Bins  []Bin
}

// A Bin is one bar of a histogram.
type Bin struct {
	Label string
	Share float64
}

// Stacks shows how each of several wholes divides into the same parts.
type Stacks struct {
	Axis  string // what a row is
	Parts []string
	Rows  []Stack
	// Graded says that the parts run from best to worst, so that their colours should too.
	Graded bool
}

// A Stack has a share for each part of its chart. The shares add up to at most 1.
type Stack struct {
	Label  string
	Shares []float64
}

// Bars shows one figure for each row, from 0, with its interval as a whisker.
type Bars struct {
	Axis, Measure string // what a row is, and what its figure is
	Rows          []Bar
	Unit          Unit
	Target        *Band
	Reach         float64 // the axis goes at least so far, so that it holds still from one report to the next
}

// A Bar is one row of Bars.
type Bar struct {
	Label string
	Estimate
	Muted bool // within noise
}

// A Timeline shows levels that change in steps, over lanes that show while something held.
type Timeline struct {
	TimeAxis, Measure string
	End               float64
	Tracks            []Track
	Lanes             []Lane
}

// A Track is one level through time.
type Track struct {
	Name  string
	Steps []Step // in order of time
}

// A Step is the level that holds from a time on.
type Step struct{ Time, Level float64 }

// A Lane is the spans in which something held for the track with index Track.
type Lane struct {
	Name  string
	Track int
	Spans []Span
}

// A Span is a stretch of time.
type Span struct{ From, To float64 }
