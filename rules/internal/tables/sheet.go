package tables

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

// Limits on one table.
const (
	maxRows      = 10_000
	maxColumns   = 1024
	maxTitleRows = 50 // above the header, empty ones aside
)

// A sheet is one table while it is read.
type sheet struct {
	*merger
	file, tab string // tab is its name in a workbook, and empty for a file of text
	spec      model.AbilityTable
	readings  []reading
	header    header
	idle      []record             // the rows that do nothing
	read      map[typed]*tree.Node // the cells of numbers that were read without remark, as a column repeats its own
}

// A typed is all that the value of a cell of numbers depends on, within one table.
type typed struct {
	column         *column
	text, poolName string
	exact          bool
}

// A reading is the first records of a table, if its cells are split by some separator.
type reading struct {
	separator rune
	records   func(limit int) []record
}

// findHeader takes, of the first rows under any separator, the one with the most known headings.
func (s *sheet) findHeader(asHeader func(record) header) bool {
	for _, reading := range s.readings {
		for _, r := range reading.records(maxTitleRows + 1) {
			if h := asHeader(r); h.has(nameColumn) && h.known() > max(1, s.header.known()) {
				s.header = h
				s.header.reading = reading
			}
		}
	}
	return s.header.has(nameColumn)
}

// body returns the records under the header that hold rules, or none if there are too many.
func (s *sheet) body() []record {
	if len(s.header.cells) > maxColumns {
		s.failRow(s.header.record, "more than the limit of %d columns; save only those in use", maxColumns)
		return nil
	}
	records := s.header.records(maxTitleRows + 1 + maxRows + 1)
	rows := records[slices.IndexFunc(records, func(r record) bool { return r.line == s.header.line })+1:]
	if len(rows) > maxRows {
		s.failRow(rows[maxRows], "more than the limit of %d rows; split the table", maxRows)
		return nil
	}
	return slices.DeleteFunc(rows, func(r record) bool { return slices.Equal(r.cells, s.header.cells) })
}

// fits reports whether each cell of a record stands under a heading, and holds a value if it is read.
func (s *sheet) fits(r record) bool {
	if r.broken {
		s.failRow(r, `a cell starts with a quote but does not end with one; close it, and double any quotes inside`)
		return false
	}
	before := len(s.faults)
	for i, text := range r.cells {
		switch kind := r.saved(i).Kind; {
		case text == "":
		// Columns to the left of the first heading hold row numbers or labels. In a workbook no cell is ever torn.
		case s.header.cell(i) == "" && i > s.header.index[nameColumn] && s.tab == "":
			s.fail(r, i, "%.60q has no heading; add one, or if this is the rest of a cell with %q in it, put that cell in quotes", text, s.header.separator)
			return false
		case kind != workbook.Date && kind != workbook.Unvalued && text[0] != '#', !s.header.reads(i):
		case kind == workbook.Date:
			s.fail(r, i, "the cell holds a date or a time, as a spreadsheet makes of 2-8 or 1/2; format it as text, and write one value or dice")
		case kind == workbook.Unvalued:
			s.fail(r, i, "the formula was saved without its value; open the workbook in a spreadsheet and save it again")
		case kind == workbook.Error || spreadsheetError().MatchString(text):
			s.fail(r, i, "the spreadsheet saved the error %s; mend the cell's formula", text)
		}
	}
	return len(s.faults) == before
}

// cell returns the text of a record in a column, which is empty if the table lacks it.
func (s *sheet) cell(r record, c *column) string {
	if !s.header.has(c) {
		return ""
	}
	return r.cell(s.header.index[c])
}

// origin returns the place of a row.
func (s *sheet) origin(r record) tree.Origin {
	return tree.Origin{File: s.file, Line: r.line, Sheet: s.tab}
}

// originOf returns the place of a row's cell i.
func (s *sheet) originOf(r record, i int) tree.Origin {
	c := r.saved(i)
	return tree.Origin{
		File: s.file, Line: cmp.Or(c.Row, r.line), Sheet: s.tab, Column: cmp.Or(c.Column, i+1),
		Separator: s.header.separator, Formula: c.Formula, Merged: c.Merged,
	}
}

func (s *sheet) diagnose(r record, i int, format string, args ...any) diag.Diagnostic {
	message, heading := fmt.Sprintf(format, args...), s.header.cell(i)
	if s.tab != "" {
		return s.originOf(r, i).Diagnose(fmt.Sprintf("%.60s", oneLine(heading)), message)
	}
	place := fmt.Sprintf("row %d, column %s", r.row, letters(i))
	if heading != "" {
		place += fmt.Sprintf(" (%.60s)", heading)
	}
	return s.origin(r).Diagnose("", place+": "+message)
}

func (s *sheet) fail(r record, i int, format string, args ...any) {
	s.faults = append(s.faults, s.diagnose(r, i, format, args...))
}

func (s *sheet) warn(r record, i int, format string, args ...any) {
	s.Warnings = append(s.Warnings, s.diagnose(r, i, format, args...))
}

func (s *sheet) failRow(r record, format string, args ...any) {
	s.faults = append(s.faults, s.origin(r).Diagnose("", fmt.Sprintf("row %d: %s", r.row, fmt.Sprintf(format, args...))))
}

func (s *sheet) failWhole(format string, args ...any) {
	s.faults = append(s.faults, s.origin(record{}).Diagnose("", fmt.Sprintf(format, args...)))
}
