package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// Limits on a sheet that is read.
const (
	maxColumns = 1024
	maxCells   = 2_000_000 // with the empty ones to the left of each, and every part of a merged one
)

var errTooWide = fmt.Errorf("the sheet reaches past the limit of %d columns or %d cells; clear or unmerge those that are not in use", maxColumns, maxCells)

// A Row is the cells of one row, from column A to the last that holds something.
type Row struct {
	Number int // from 1
	Cells  []Cell
}

// Rows returns the rows of a sheet that hold something, hidden or not. Every part of a
// merged cell has its value.
func (b *Book) Rows(sheet string) ([]Row, error) {
	g, err := scanSheet(b.part(b.parts[sheet]))
	if err != nil {
		return nil, err
	}
	l := layout{index: map[int]int{}}
	for _, s := range g.cells {
		cell, err := b.cell(s)
		if err = cmp.Or(err, l.put(s.row, s.column, cell)); err != nil {
			return nil, err
		}
	}
	for _, a := range g.arrays {
		err = cmp.Or(err, l.change(a, func(c Cell) Cell { c.Formula = true; return c }))
	}
	for _, a := range g.merged {
		first := l.at(a.top, a.left)
		first.Merged = true
		a.right = min(a.right, maxColumns) // a title may be merged across the whole sheet
		err = cmp.Or(err, l.change(a, func(Cell) Cell { return first }))
	}
	slices.SortFunc(l.rows, func(a, b Row) int { return cmp.Compare(a.Number, b.Number) })
	return l.rows, err
}

// Cell returns one cell of a sheet.
func (b *Book) Cell(sheet string, row, column int) (Cell, error) {
	rows, err := b.Rows(sheet)
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.Number == row }); i >= 0 && column <= len(rows[i].Cells) {
		return rows[i].Cells[column-1], err
	}
	return Cell{}, err
}

func (b *Book) cell(s stored) (Cell, error) {
	c := Cell{Text: s.value, Formula: s.formula != span{}, Row: s.row, Column: s.column}
	switch {
	case s.value == "" && (!s.valued || s.typ != "str"): // only a formula of text may come to nothing
		c.Text, c.Kind = "=", Unvalued
	case s.typ == "s":
		i, err := strconv.Atoi(s.value)
		if err != nil || i < 0 || i >= len(b.shared) {
			return c, errDamaged
		}
		c.Text = b.shared[i]
	case s.typ == "b":
		c.Text, c.Kind = strconv.FormatBool(s.value == "1"), Truth
	case s.typ == "e":
		c.Kind = Error
	case s.typ == "d":
		c.Kind = Date
	case s.typ == "" || s.typ == "n":
		v, err := strconv.ParseFloat(s.value, 64)
		if err != nil {
			return c, errDamaged
		}
		if c.Kind, c.Text = b.kindOf(s.style), digits(v); c.Kind == Percent {
			c.Text = digits(v*100) + "%"
		}
	}
	return c, nil
}

func (b *Book) kindOf(style int) Kind {
	kind, known := b.kinds[style]
	if !known {
		kind = Number
		if s, err := b.file.GetStyle(style); err == nil {
			kind = shownAs(s)
		}
		b.kinds[style] = kind
	}
	return kind
}

// A layout puts cells into rows, within the limits.
type layout struct {
	rows  []Row
	index map[int]int // of each row, by its number
	spent int         // towards maxCells
}

func (l *layout) at(row, column int) Cell {
	if i, ok := l.index[row]; ok && column <= len(l.rows[i].Cells) {
		return l.rows[i].Cells[column-1]
	}
	return Cell{}
}

func (l *layout) put(row, column int, c Cell) error {
	i, ok := l.index[row]
	if !ok {
		i, l.index[row] = len(l.rows), len(l.rows)
		l.rows = append(l.rows, Row{Number: row})
	}
	missing := max(0, column-len(l.rows[i].Cells))
	if l.spent += max(1, missing); column > maxColumns || l.spent > maxCells {
		return errTooWide
	}
	l.rows[i].Cells = append(l.rows[i].Cells, make([]Cell, missing)...)
	l.rows[i].Cells[column-1] = c
	return nil
}

func (l *layout) change(a area, to func(Cell) Cell) error {
	for row := a.top; row <= a.bottom; row++ {
		for column := a.left; column <= a.right; column++ {
			if err := l.put(row, column, to(l.at(row, column))); err != nil {
				return err
			}
		}
	}
	return nil
}
