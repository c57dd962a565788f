// Package sheets draws a document as a workbook: the report on one sheet, and its data on another.
package sheets

import (
	"io"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/workbook"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// Write writes a document. Figures are numbers, and all else is text that no spreadsheet runs.
func Write(w io.Writer, doc *document.Document) error {
	var r report
	r.line(true, doc.Title)
	for _, fact := range doc.Facts {
		r.line(false, fact.Name, fact.Value)
	}
	r.blocks(doc.Blocks)
	sheets := []workbook.Sheet{{Name: "Report", Rows: r.all}}
	if data := doc.Data; data.Rows != nil {
		sheets = append(sheets, workbook.Sheet{Name: "Data", Keys: 1, Rows: func(yield func([]workbook.Cell, bool) bool) {
			if !yield(texts(data.Header...), true) {
				return
			}
			for row := range data.Rows {
				cells := make([]workbook.Cell, len(row))
				for i, c := range row {
					cells[i] = cell(c)
				}
				if !yield(cells, false) {
					return
				}
			}
		}})
	}
	return workbook.Write(w, sheets...)
}

type row struct {
	cells   []workbook.Cell
	heading bool
}

type report []row

func (r *report) all(yield func([]workbook.Cell, bool) bool) {
	for _, row := range *r {
		if !yield(row.cells, row.heading) {
			return
		}
	}
}

func (r *report) line(heading bool, words ...string) {
	if strings.Join(words, "") != "" {
		*r = append(*r, row{texts(words...), heading})
	}
}

// gap leaves one empty row.
func (r *report) gap() {
	if len(*r) > 0 && (*r)[len(*r)-1].cells != nil {
		*r = append(*r, row{})
	}
}

func (r *report) blocks(blocks []document.Block) {
	for _, block := range blocks {
		if !document.IsEmpty(block) {
			r.gap()
			r.block(block)
		}
	}
}

func (r *report) block(block document.Block) {
	switch b := block.(type) {
	case document.Heading:
		r.line(true, string(b))
	case document.Paragraph:
		r.line(false, string(b))
	case document.Code:
		for line := range strings.Lines(string(b)) {
			r.line(false, strings.TrimSuffix(line, "\n"))
		}
	case document.Notes:
		for _, note := range b {
			r.line(false, strings.TrimPrefix(note.Label+": "+note.Text, ": "))
			r.line(false, note.Detail)
			r.line(false, note.Command)
		}
	case document.Table:
		r.table(b)
	case document.Figure:
		r.line(true, b.Title)
		r.line(false, b.Caption)
		r.table(b.Chart.Numbers())
	case document.Fold:
		r.line(true, b.Title)
		r.blocks(b.Blocks)
	case document.Group:
		r.blocks(b)
	case document.PageOnly:
		r.blocks(b)
	}
}

// table gives the intervals and marks of a column one of their own, so that its figures stay numbers.
func (r *report) table(t document.Table) {
	r.line(true, t.Title)
	rows := make([]row, 1+len(t.Rows))
	rows[0].heading = true
	for column, heading := range t.Header {
		asides, needed := make([]string, len(rows)), false
		rows[0].cells = append(rows[0].cells, texts(heading)...)
		for i := range t.Rows {
			c := t.Cell(i, column)
			if asides[1+i] = c.Aside; c.Marked {
				asides[1+i] = strings.TrimSpace(c.Aside + " *")
			}
			rows[1+i].cells, needed = append(rows[1+i].cells, cell(c)), needed || asides[1+i] != ""
		}
		for i := 0; needed && i < len(rows); i++ {
			rows[i].cells = append(rows[i].cells, texts(asides[i])...)
		}
	}
	*r = append(*r, rows...)
}

func cell(c document.Cell) workbook.Cell {
	digits, percent := strings.CutSuffix(c.Text, "%")
	_, err := strconv.ParseFloat(digits, 64)
	const exactDigits = 15 // a longer whole number, such as a seed, would be rounded
	switch {
	case !c.Numeric || err != nil || strings.ContainsAny(digits, "NI") || len(digits) > exactDigits && !strings.Contains(digits, "."):
		return texts(c.Text)[0]
	case percent:
		return workbook.Cell{Text: c.Text, Kind: workbook.Percent}
	}
	return workbook.Cell{Text: c.Text, Kind: workbook.Number}
}

func texts(all ...string) []workbook.Cell {
	cells := make([]workbook.Cell, len(all))
	for i, text := range all {
		cells[i].Text = printable.Line(text)
	}
	return cells
}
