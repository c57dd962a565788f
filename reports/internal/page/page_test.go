package page

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// everything returns a document with every kind of block, and name wherever text can go.
func everything(name string) *document.Document {
	e := document.Estimate{Value: 0.5, Low: 0.4, High: 0.6}
	names := []string{name}
	doc := &document.Document{Title: name, Facts: []document.Fact{{Name: name, Value: name}}}
	doc.Names = func(g spoken.Glossary) { g["q"] = name }
	doc.Add(
		document.Heading(name), document.Paragraph(name), document.Code(name),
		document.Notes{{Label: name, Text: name, Detail: name, Command: name}},
		document.Fold{Title: name, Blocks: []document.Block{
			document.Table{Title: name, Header: names, Rows: [][]document.Cell{{{Text: name, Aside: name, Marked: true}}}},
		}},
	)
	for _, chart := range []document.Chart{
		document.HeatMap{RowAxis: name, ColumnAxis: name, Rows: names, Columns: names, Tiles: [][]document.Tile{{{Estimate: e}}}},
		document.Curves{XAxis: name, X: names, Lines: []document.Line{{Name: name, Points: []document.Estimate{e}}}, Target: &document.Band{Low: 0.45, High: math.Inf(1)}},
		document.Histogram{XAxis: name, Bins: []document.Bin{{Label: name}}},
		document.Stacks{Axis: name, Parts: names, Rows: []document.Stack{{Label: name, Shares: []float64{1}}}, Graded: true},
		document.Bars{Axis: name, Measure: name, Rows: []document.Bar{{Label: name, Estimate: e}}},
		document.Timeline{
			TimeAxis: name, Measure: name,
			Tracks: []document.Track{{Name: name, Steps: []document.Step{{}}}},
			Lanes:  []document.Lane{{Name: name, Spans: []document.Span{{}}}},
		},
		document.Bars{},
	} {
		doc.Add(document.Figure{Title: name, Caption: name, Chart: chart})
	}
	return doc
}

func TestTextStaysTextAndFlatChartsAreDrawn(t *testing.T) {
	var b strings.Builder
	if err := Write(&b, everything("<q>\"\x1b.")); err != nil {
		t.Fatal(err)
	}
	// ZgotmplZ is what html/template leaves in place of a value that it refuses.
	for _, unwanted := range []string{"<q>", "\x1b", "NaN", "Inf", "ZgotmplZ"} {
		if strings.Contains(b.String(), unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
	if got := strings.Count(b.String(), `class="chart`); got != 6 {
		t.Errorf("%d charts, want the 6 that have something in them", got)
	}
}

func TestBarsAreInProportion(t *testing.T) {
	view, _ := bars(document.Bars{Unit: document.Points, Rows: []document.Bar{
		{Estimate: document.Estimate{Value: 0.04, Low: 0.02, High: 0.06}},
		{Estimate: document.Exactly(-0.04)},
	}})
	got := []string{view.Ticks[0].Label, view.Ticks[len(view.Ticks)-1].Label}
	for _, e := range []extent{view.Rows[0].Segments[0].extent, *view.Rows[0].Whisker, view.Rows[1].Segments[0].extent} {
		got = append(got, e.Start.String()+" to "+e.End().String())
	}
	if diff := cmp.Diff([]string{"-4", "+6", "40% to 80%", "60% to 100%", "0% to 40%"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestScaleCoversItsValuesInAFewSteps(t *testing.T) {
	figure := rapid.Custom(func(t *rapid.T) float64 {
		return float64(rapid.IntRange(-1e7, 1e7).Draw(t, "digits")) * math.Pow10(rapid.IntRange(-12, 7).Draw(t, "exponent"))
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := figure.Draw(t, "a"), figure.Draw(t, "b")
		s := newScale(a, b)
		slack := s.step * 1e-6
		if n := len(s.ticks(document.Amount)); n < 2 || n > 9 || s.low > min(a, b)+slack || s.high < max(a, b)-slack {
			t.Fatalf("%+v has %d ticks", s, n)
		}
	})
}
