package tables

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Limits on one table.
const (
	maxRows    = 10_000
	maxColumns = 1024
)

// A sheet is one table while it is read.
type sheet struct {
	*merger
	file   string
	spec   model.AbilityTable
	header header
	idle   []record // the rows that do nothing
}

func (s *sheet) read(data []byte) {
	text, err := toText(data, s.spec.Encoding)
	if err == nil {
		s.header, err = findHeader(text, s.spec)
	}
	if err != nil {
		s.faults = append(s.faults, diag.Diagnostic{File: s.file, Message: err.Error()})
		return
	}
	if len(s.header.cells) > maxColumns {
		s.failRow(s.header.record, "more than the limit of %d columns; save only those in use", maxColumns)
		return
	}
	before := len(s.faults)
	if s.checkHeader(); len(s.faults) > before {
		return
	}
	rows := s.rows(text)
	switch {
	case len(rows) == 0:
		s.failRow(s.header.record, "there is nothing under the header; add a row for each ability")
	case len(rows) > maxRows:
		s.failRow(rows[maxRows], "more than the limit of %d rows; split the table", maxRows)
	default:
		for _, r := range rows {
			if s.fits(r) {
				s.readRow(r)
			}
		}
		s.survey(rows)
	}
}

// rows returns the records under the header, without any repeats of it.
func (s *sheet) rows(text string) []record {
	_, hiddenLines := separators(text)
	records := split(text, s.header.separator, hiddenLines, maxTitleRows+1+maxRows+1)
	rows := records[slices.IndexFunc(records, func(r record) bool { return r.line == s.header.line })+1:]
	if len(rows) > maxRows {
		return rows
	}
	return slices.DeleteFunc(rows, func(r record) bool { return slices.Equal(r.cells, s.header.cells) })
}

// fits reports whether each cell of a record stands under a heading.
func (s *sheet) fits(r record) bool {
	if r.broken {
		s.failRow(r, `a cell starts with a quote but does not end with one; close it, and double any quotes inside`)
		return false
	}
	for i, text := range r.cells {
		// Columns to the left of the first heading hold row numbers or labels.
		if text != "" && s.header.cell(i) == "" && i > s.header.index[nameColumn] {
			s.fail(r, i, "%.60q has no heading; add one, or if this is the rest of a cell with %q in it, put that cell in quotes", text, s.header.separator)
			return false
		}
		if spreadsheetError.MatchString(text) && s.reads(i) {
			s.fail(r, i, "the spreadsheet saved the error %s; mend the cell's formula", text)
			return false
		}
	}
	return true
}

func (s *sheet) reads(i int) bool {
	return slices.ContainsFunc(columns, func(c *column) bool { return s.header.has(c) && s.header.index[c] == i })
}

// cell returns the text of a record in a column, which is empty if the table lacks it.
func (s *sheet) cell(r record, c *column) string {
	if !s.header.has(c) {
		return ""
	}
	return r.cell(s.header.index[c])
}

func (s *sheet) origin(r record) tree.Origin { return tree.Origin{File: s.file, Line: r.line} }

func (s *sheet) diagnose(r record, i int, format string, args ...any) diag.Diagnostic {
	place := fmt.Sprintf("row %d, column %s", r.row, letters(i))
	if heading := s.header.cell(i); heading != "" {
		place += fmt.Sprintf(" (%.60s)", heading)
	}
	return diag.Diagnostic{File: s.file, Line: r.line, Message: place + ": " + fmt.Sprintf(format, args...)}
}

func (s *sheet) fail(r record, i int, format string, args ...any) {
	s.faults = append(s.faults, s.diagnose(r, i, format, args...))
}

func (s *sheet) warn(r record, i int, format string, args ...any) {
	s.Warnings = append(s.Warnings, s.diagnose(r, i, format, args...))
}

func (s *sheet) failRow(r record, format string, args ...any) {
	message := fmt.Sprintf("row %d: %s", r.row, fmt.Sprintf(format, args...))
	s.faults = append(s.faults, diag.Diagnostic{File: s.file, Line: r.line, Message: message})
}
