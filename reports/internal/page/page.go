// Package page draws a document as one HTML file that has no scripts and fetches nothing.
//
// Charts are SVG placed in percentages, so they stretch to any width while their text keeps
// its size. The Go code works out positions; the templates hold all markup and escape all text.
package page

import (
	"embed"
	"html/template"
	"io"
	"sync"

	"github.com/balancelab/balancelab/internal/look"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
)

//go:embed *.tmpl
var files embed.FS

// templates are never executed, as each page binds a copy to its own glossary.
var templates = sync.OnceValues(func() (*template.Template, error) {
	style, err := template.New("style.css").Parse(look.Style)
	if err != nil {
		return nil, err
	}
	return style.Funcs(voice{}.funcs()).Funcs(template.FuncMap{
		"line": printable.Line,
		"code": printable.Lines,
		"tone": func(t document.Tone) string { return toneClasses[t] },
	}).ParseFS(files, "*")
})

var toneClasses = map[document.Tone]string{
	document.Muted: "muted", document.Good: "good", document.Warning: "warning", document.Bad: "bad",
}

// Write writes doc as a page.
func Write(w io.Writer, doc *document.Document) error {
	names := spoken.Glossary{}
	if doc.Names != nil {
		doc.Names(names)
	}
	var p page
	p.Title, p.Facts = doc.Title, doc.Facts
	p.Blocks = p.blocks(doc.Blocks, true)
	return draw(w, "page", p, names)
}

// draw executes a copy of the templates, as one that has run can take no other voice.
func draw(w io.Writer, name string, data any, names spoken.Glossary) error {
	t, err := templates()
	if err == nil {
		t, err = t.Clone()
	}
	if err != nil {
		return err
	}
	return t.Funcs(voice{names}.funcs()).ExecuteTemplate(w, name, data)
}

type page struct {
	Title    string
	Facts    []document.Fact
	Sections []*heading
	Blocks   []block
}

// A block has at most one field set, which says how it is drawn.
type block struct {
	Heading         *heading
	Paragraph, Code string
	Notes           document.Notes
	Table           *table
	Figure          *figure
	Fold            *fold
}

type heading struct {
	Text    string
	Section int // from 1; 0 inside a fold
}

type fold struct {
	Title  string
	Blocks []block
}

// A figure has one chart set.
type figure struct {
	Title, Caption string
	Legend         []key
	HeatMap        *heatMap
	Plot           *plot
	Rows           *rows
	Numbers        *table
}

// A key says what a colour means.
type key struct {
	Name   string
	Colour string
	Dashes string // for a line
}

func (p *page) blocks(blocks []document.Block, top bool) []block {
	var views []block
	for _, b := range blocks {
		if document.IsEmpty(b) {
			continue
		}
		var view block
		switch b := b.(type) {
		case document.Group:
			views = append(views, p.blocks(b, top)...)
		case document.PageOnly:
			views = append(views, p.blocks(b, top)...)
		case document.Heading:
			view.Heading = &heading{Text: string(b)}
			if top {
				p.Sections = append(p.Sections, view.Heading)
				view.Heading.Section = len(p.Sections)
			}
		case document.Paragraph:
			view.Paragraph = string(b)
		case document.Code:
			view.Code = string(b)
		case document.Notes:
			view.Notes = b
		case document.Table:
			view.Table = newTable(b)
		case document.Figure:
			view.Figure = newFigure(b)
		case document.Fold:
			view.Fold = &fold{b.Title, p.blocks(b.Blocks, false)}
		}
		views = append(views, view)
	}
	return views
}

// newFigure returns nil for a chart with nothing in it.
func newFigure(f document.Figure) *figure {
	numbers := f.Chart.Numbers()
	if len(numbers.Rows) == 0 {
		return nil
	}
	view := &figure{Title: f.Title, Caption: f.Caption, Numbers: newTable(numbers)}
	switch chart := f.Chart.(type) {
	case document.HeatMap:
		view.HeatMap = newHeatMap(chart)
	case document.Curves:
		view.Plot, view.Legend = curves(chart)
	case document.Scatter:
		view.Plot = scatter(chart)
	case document.Histogram:
		view.Plot = histogram(chart)
	case document.Timeline:
		view.Plot, view.Legend = timeline(chart)
	case document.Stacks:
		view.Rows, view.Legend = stacks(chart)
	case document.Bars:
		view.Rows, view.Legend = bars(chart)
	}
	return view
}
