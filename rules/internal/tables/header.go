package tables

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
)

// maxTitleRows is how many rows, empty ones aside, may stand above the header.
const maxTitleRows = 50

// A header says where each column stands.
type header struct {
	record
	separator rune
	index     map[*column]int
	rivals    []int // headings that fit a column as well as another does
}

// How well a heading fits a column. The best fit takes it.
const (
	noFit = iota
	fitsBeforeRemark
	fitsAlias
	fitsName
	fitsMap
)

var remark = regexp.MustCompile(`[(\[].*[)\]]$`)

// columnOf returns the column that a heading stands for.
func columnOf(heading string, spec model.AbilityTable) (*column, int) {
	if heading == "" || isAnyOf(heading, spec.IgnoreColumns...) {
		return nil, noFit
	}
	for _, c := range columns {
		if mapped, ok := spec.Columns[mapKey(c)]; ok && isAnyOf(heading, mapped) {
			return c, fitsMap
		}
	}
	if c, known := headings[fold(heading)]; known && isAnyOf(heading, c.name) {
		return c, fitsName
	} else if known {
		return c, fitsAlias
	}
	if c, known := headings[fold(remark.ReplaceAllString(heading, ""))]; known {
		return c, fitsBeforeRemark
	}
	return nil, noFit
}

var headings = func() map[string]*column {
	byFold := map[string]*column{}
	for _, c := range columns {
		byFold[fold(c.name)] = c
		for _, alias := range c.aliases {
			byFold[fold(alias)] = c
		}
	}
	return byFold
}()

// mapKey returns a column's key in a table's columns map.
func mapKey(c *column) string { return strings.ReplaceAll(c.name, " ", "_") }

func asHeader(r record, separator rune, spec model.AbilityTable) header {
	h := header{record: r, separator: separator, index: map[*column]int{}}
	best := map[*column]int{}
	for i, heading := range r.cells {
		if c, fit := columnOf(heading, spec); fit > best[c] {
			best[c], h.index[c] = fit, i
		}
	}
	for i, heading := range r.cells {
		if c, fit := columnOf(heading, spec); c != nil && fit == best[c] && i != h.index[c] {
			h.rivals = append(h.rivals, i)
		}
	}
	return h
}

func (h header) has(c *column) bool {
	_, found := h.index[c]
	return found
}

// findHeader returns, of the first rows under any separator, the one with the most known headings.
func findHeader(text string, spec model.AbilityTable) (header, error) {
	var best header
	candidates, hiddenLines := separators(text)
	for _, separator := range candidates {
		for _, r := range split(text, separator, hiddenLines, maxTitleRows+1) {
			if h := asHeader(r, separator, spec); h.has(nameColumn) && len(h.index) > len(best.index) {
				best = h
			}
		}
	}
	if len(best.index) < 2 {
		return best, errors.New(`no header row; it needs "name" and other headings such as "cost" and "damage", ` +
			`between commas, semicolons or tabs; map other headings under [[ability_tables]], as in columns = { name = "Technique" }`)
	}
	return best, nil
}

// checkHeader reports the headings that are missing, and those whose cells would be lost.
func (s *sheet) checkHeader() {
	h := s.header
	var absent []string
	for _, c := range columns {
		if mapped, ok := s.spec.Columns[mapKey(c)]; ok && !isAnyOf(s.cell(h.record, c), mapped) {
			s.failRow(h.record, "columns.%s: %s", mapKey(c), diag.Unknown("heading", mapped, h.cells))
		} else if !h.has(c) {
			absent = append(absent, c.name)
		} else {
			s.checkRemark(c)
			s.checkCostHeading(c)
		}
	}
	if s.spec.Class == "" && !h.has(classColumn) {
		s.failRow(h.record, `the rows have no class; add a "class" column, or a class key under [[ability_tables]]`)
	}
	read := slices.Collect(maps.Values(h.index))
	for i, heading := range h.cells {
		if heading != "" && !slices.Contains(read, i) && !isAnyOf(heading, s.spec.IgnoreColumns...) {
			s.unreadColumn(i, absent)
		}
	}
}

func (s *sheet) unreadColumn(i int, absent []string) {
	h := s.header
	const cure = "list it in ignore_columns"
	c, _ := columnOf(h.cell(i), s.spec)
	switch near := diag.Suggest(h.cell(i), absent); {
	case slices.Contains(h.rivals, i):
		s.fail(h.record, i, "column %s is already the %s; rename one, or %s", letters(h.index[c]), c.name, cure)
	case isAnyOf(h.cell(i), "dc"):
		s.fail(h.record, i, `this could be "cast dc" or "resist dc"; rename it, or %s`, cure)
	case near != "":
		s.fail(h.record, i, "no such column; did you mean %q? If not, %s", near, cure)
	case c != nil:
		s.warn(h.record, i, "this column is not read, as column %s is the %s; map it in columns, or %s", letters(h.index[c]), c.name, cure)
	default:
		s.warn(h.record, i, "this column is not read; map it in columns, or %s", cure)
	}
}

// letters names a column as a spreadsheet does: A to Z, then AA.
func letters(i int) string {
	last := string(rune('A' + i%26))
	if i < 26 {
		return last
	}
	return letters(i/26-1) + last
}
