package tables

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
	"github.com/balancelab/balancelab/rules/internal/source"
)

// Files are where tables are read from.
type Files interface {
	ReadFile(name string) ([]byte, error)
	ReadDir(name string) ([]fs.DirEntry, error)
	Workbook(name string) (*workbook.Book, error)
}

// open returns the table that an entry of a ruleset declares, or nil after a fault.
// In a workbook, it is the sheet of the usual name unless the entry says otherwise.
func (m *merger) open(entry *tree.Node, path tree.Path, spec model.AbilityTable, usual string) *sheet {
	name := entry.Get("file")
	s := &sheet{merger: m, file: source.Beside(name.Origin(), spec.File), spec: spec}
	if !workbook.Is(s.file) && spec.Sheet != "" {
		m.faults = append(m.faults, entry.Get("sheet").Diagnose(path.Child("sheet"), "only a workbook has sheets; leave this key out"))
		return nil
	}
	before := len(m.faults)
	if err := s.load(cmp.Or(spec.Sheet, usual)); err != nil {
		m.faults = append(m.faults, name.Diagnose(path.Child("file"), "%v", err))
	}
	if len(m.faults) > before {
		return nil
	}
	return s
}

// load finds the ways to read a table. Its error is about the file; what is wrong inside is a fault.
func (s *sheet) load(tab string) error {
	if workbook.Is(s.file) {
		return s.loadTab(tab)
	}
	data, err := s.files.ReadFile(s.file)
	if err != nil {
		return err
	}
	text, err := toText(data, s.spec.Encoding)
	if err != nil {
		s.failWhole("%v", err)
	}
	candidates, hiddenLines := separators(text)
	for _, separator := range candidates {
		s.readings = append(s.readings, reading{separator, func(limit int) []record { return split(text, separator, hiddenLines, limit) }})
	}
	return nil
}

func (s *sheet) loadTab(tab string) error {
	book, err := s.files.Workbook(s.file)
	if err != nil {
		return err
	}
	tab, found := spell(book.Sheets()).find(tab)
	if !found {
		return diag.Diagnostic{Message: diag.Unknown("sheet", tab, book.Sheets())}
	}
	s.tab = tab
	rows, err := book.Rows(tab)
	if err != nil {
		s.failWhole("%v", err)
	}
	records := recordsOf(rows)
	s.readings = []reading{{records: func(limit int) []record { return slices.Clone(records[:min(limit, len(records))]) }}}
	return nil
}

func recordsOf(rows []workbook.Row) (records []record) {
	for _, row := range rows {
		r := record{line: row.Number, row: row.Number, kept: row.Cells, cells: make([]string, len(row.Cells))}
		for i, c := range row.Cells {
			r.cells[i] = norm.NFC.String(strings.TrimSpace(c.Text))
		}
		if slices.ContainsFunc(r.cells, func(text string) bool { return text != "" }) {
			records = append(records, r)
		}
	}
	return records
}

// isRemark reports whether a row is one that people keep among the others, and holds no rule:
// a note, a title over some rows, or a total. It warns if a rule may have been meant.
func (s *sheet) isRemark(r record) bool {
	var filled []int
	for i, text := range r.cells {
		if text != "" && s.header.cell(i) != "" && !r.continues(i) {
			filled = append(filled, i)
		}
	}
	name := s.cell(r, nameColumn)
	switch {
	case len(filled) == 0:
		return s.tab != ""
	case isComment(name), len(filled) == 1 && isComment(r.cells[filled[0]]):
		return true
	case len(filled) > 1:
		return slices.ContainsFunc(r.kept, func(c workbook.Cell) bool { return c.Formula }) && (isSummary(name) || isSummary(r.cells[filled[0]]))
	}
	const sentence = 5 // words, which no name has
	if alone := filled[0]; !r.continues(alone+1) && len(strings.Fields(r.cells[alone])) < sentence {
		s.warn(r, alone, "%.60q stands alone, so its row is not read; fill in the row, or start a note with #", r.cells[alone])
	}
	return true
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "#") && !spreadsheetError().MatchString(text)
}

func isSummary(name string) bool {
	return isAnyOf(name, "total", "totals", "grand total", "subtotal", "sum", "average", "avg", "mean", "median")
}
