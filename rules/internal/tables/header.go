package tables

import (
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A header says where each column stands.
type header struct {
	record
	reading
	index  map[*column]int
	keys   []keyColumn
	rivals []int // headings that fit a column as well as another does
}

func (h header) known() int { return len(h.index) + len(h.keys) }

// reads reports whether the cells under heading i are read.
func (h header) reads(i int) bool {
	for _, at := range h.index {
		if at == i {
			return true
		}
	}
	return slices.ContainsFunc(h.keys, func(c keyColumn) bool { return c.index == i })
}

// passesOver reports whether heading i of a row is one that is not read, and not asked about.
func (s *sheet) passesOver(r record, i int) bool {
	return r.cell(i) == "" || r.continues(i) || strings.HasPrefix(r.cell(i), "#") || isAnyOf(r.cell(i), s.spec.IgnoreColumns...)
}

// How well a heading fits a column. The best fit takes it.
const (
	noFit = iota
	fitsBeforeRemark
	fitsAlias
	fitsName
	fitsMap
)

var remark = lazy.Regexp(`[(\[].*[)\]]$`)

// columnOf returns the column that a heading stands for.
func columnOf(heading string, spec model.AbilityTable) (*column, int) {
	if heading == "" || isAnyOf(heading, spec.IgnoreColumns...) {
		return nil, noFit
	}
	for i := 0; len(spec.Columns) > 0 && i < len(columns); i++ {
		if mapped, ok := spec.Columns[mapKey(columns[i])]; ok && isAnyOf(heading, mapped) {
			return columns[i], fitsMap
		}
	}
	if c, known := headings[fold(heading)]; known && isAnyOf(heading, c.name) {
		return c, fitsName
	} else if known {
		return c, fitsAlias
	}
	if !strings.ContainsAny(heading, "([") { // which is far quicker than the pattern
		return nil, noFit
	}
	if c, known := headings[fold(remark().ReplaceAllString(heading, ""))]; known {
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

// actionPrefix starts the heading of a key of the action. One with a dot in it needs none, but a
// word such as Range or Kind means something else in each game.
const actionPrefix = "action."

var actionShape = sync.OnceValue(func() decode.Shape { return rulesShape.At("actions", "id") })

func (s *sheet) abilityHeader(r record) header {
	h := header{record: r, index: map[*column]int{}}
	best := map[*column]int{}
	for i, heading := range r.cells {
		switch c, fit := columnOf(heading, s.spec); {
		case s.passesOver(r, i) && fit != fitsMap:
		case fit > best[c]:
			best[c], h.index[c] = fit, i
		case c == nil && strings.Contains(heading, ".") && i < maxColumns:
			if k, err := s.keyOf(actionShape(), strings.TrimPrefix(heading, actionPrefix)); err == nil {
				h.keys = append(h.keys, keyColumn{k, i})
			}
		}
	}
	for i, heading := range r.cells {
		if c, fit := columnOf(heading, s.spec); c != nil && fit == best[c] && i != h.index[c] {
			h.rivals = append(h.rivals, i)
		}
	}
	return h
}

func (h header) has(c *column) bool {
	_, found := h.index[c]
	return found
}

// checkHeader reports the headings that are missing, and those whose cells would be lost.
func (s *sheet) checkHeader() {
	h := s.header
	var absent []string
	for _, c := range columns {
		if mapped, ok := s.spec.Columns[mapKey(c)]; ok && !isAnyOf(s.cell(h.record, c), mapped) {
			s.failRow(h.record, "columns.%s: %s", mapKey(c), diag.Unknown("heading", mapped, h.cells))
		} else if !h.has(c) {
			if c.adds == nil { // too short to tell a slip from another word
				absent = append(absent, c.name)
			}
		} else {
			s.checkRemark(c)
			s.checkCostHeading(c)
		}
	}
	if s.spec.Class == "" && !h.has(classColumn) {
		s.failRow(h.record, `the rows have no class; add a "class" column, or a class key under [[ability_tables]]`)
	}
	for i := range h.cells {
		if !h.reads(i) && !s.passesOver(h.record, i) {
			s.unreadColumn(i, absent)
		}
	}
}

func (s *sheet) unreadColumn(i int, absent []string) {
	h := s.header
	cure := "list it in ignore_columns"
	if s.tab != "" {
		cure = "start its heading with #"
	}
	typed, prefixed := strings.CutPrefix(h.cell(i), actionPrefix)
	k, noKey := s.keyOf(actionShape(), typed)
	c, _ := columnOf(h.cell(i), s.spec)
	switch near := diag.Suggest(h.cell(i), absent); {
	case slices.Contains(h.rivals, i):
		s.fail(h.record, i, "column %s is already the %s; rename one, or %s", letters(h.index[c]), c.name, cure)
	case isAnyOf(h.cell(i), "dc"):
		s.fail(h.record, i, `this could be "cast dc" or "resist dc"; rename it, or %s`, cure)
	case prefixed && noKey != nil:
		s.fail(h.record, i, "%v", noKey)
	case near != "":
		s.fail(h.record, i, "no such column; did you mean %q? If not, %s", near, cure)
	case c != nil:
		s.warn(h.record, i, "this column is not read, as column %s is the %s; map it in columns, or %s", letters(h.index[c]), c.name, cure)
	case noKey == nil:
		s.warn(h.record, i, "this column is not read; head it %q if it holds that key, or %s", actionPrefix+k.path.String(), cure)
	default:
		s.warn(h.record, i, "this column is not read; map it in columns, or %s", cure)
	}
}

// letters names column i, from 0.
func letters(i int) string { return tree.Letters(i + 1) }
