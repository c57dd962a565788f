package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// An Edit gives a cell that holds a value another one: a number if Text is one, as [Typed] has it,
// or is a percentage for a cell that shows one.
type Edit struct {
	Sheet       string
	Row, Column int // from 1
	Text        string
}

// Set returns a workbook with some cells changed. Every other byte of every part stays, but for
// the saved results of formulas that the edits change. Those are worked out again or, where that
// cannot be done here, left for the spreadsheet to fill in. It refuses to overwrite a formula.
func Set(data []byte, edits ...Edit) ([]byte, error) {
	before, err := Open(data)
	if err != nil {
		return nil, err
	}
	done := 0
	data, err = before.rewrite(func(sheet string, g grid, s stored) (*Cell, error) {
		i := slices.IndexFunc(edits, func(e Edit) bool { return e.Sheet == sheet && e.Row == s.row && e.Column == s.column })
		if i < 0 {
			return nil, nil
		}
		if s.formula != (span{}) || slices.ContainsFunc(g.arrays, func(a area) bool { return a.holds(s.row, s.column) }) {
			return nil, fmt.Errorf("%s!%s holds a formula", sheet, reference(s.row, s.column))
		}
		done++
		if v, err := strconv.ParseFloat(strings.TrimSuffix(edits[i].Text, "%"), 64); err == nil && before.kindOf(s.style) == Percent && strings.HasSuffix(edits[i].Text, "%") {
			return new(Typed(digits(v / 100))), nil
		}
		return new(Typed(edits[i].Text)), nil
	})
	if err != nil {
		return nil, err
	}
	if done < len(edits) {
		return nil, errors.New("a cell to change is empty, or is named twice")
	}
	after, err := Open(data)
	if err != nil {
		return nil, err
	}
	return after.rewrite(func(sheet string, _ grid, s stored) (*Cell, error) { return after.result(before, sheet, s), nil })
}

// Changed returns the cells of a sheet of an earlier workbook that are otherwise in this one.
func (b *Book) Changed(before *Book, sheet string) ([]Cell, error) {
	was, wasErr := before.Rows(sheet)
	is, isErr := b.Rows(sheet)
	now := map[Cell]bool{}
	for _, row := range is {
		for _, c := range row.Cells {
			now[c] = true
		}
	}
	var changed []Cell
	for _, row := range was {
		for _, c := range row.Cells {
			if !now[c] {
				changed = append(changed, c)
			}
		}
	}
	return changed, errors.Join(wasErr, isErr)
}

// result returns the new result of a formula, or nil if what is saved stands. The library's
// answer is trusted only if it gives the saved one for the workbook before the edits.
func (b *Book) result(before *Book, sheet string, s stored) *Cell {
	if s.formula == (span{}) || s.value == "" && s.typ != "str" {
		return nil
	}
	was, wasErr := before.file.CalcCellValue(sheet, reference(s.row, s.column))
	is, isErr := b.file.CalcCellValue(sheet, reference(s.row, s.column))
	switch {
	case was == is && (wasErr == nil && isErr == nil || s.typ == "e"):
		return nil
	case wasErr != nil || isErr != nil || rounded(was) != rounded(s.value):
		return &Cell{Kind: Unvalued}
	case s.typ == "str":
		return &Cell{Text: is}
	}
	return new(Typed(rounded(is)))
}

// rewrite returns the workbook with each cell replaced for which change returns one.
func (b *Book) rewrite(change func(sheet string, g grid, s stored) (*Cell, error)) ([]byte, error) {
	changed := map[string][]byte{}
	for _, sheet := range b.sheets {
		old := b.part(b.parts[sheet])
		g, err := scanSheet(old)
		if err != nil {
			return nil, err
		}
		var out []byte
		var copied int64
		for _, s := range g.cells {
			cell, err := change(sheet, g, s)
			if err != nil {
				return nil, err
			}
			if cell != nil {
				out = append(append(out, old[copied:s.element.from]...), s.with(*cell, old[s.formula.from:s.formula.to])...)
				copied = s.element.to
			}
		}
		if out != nil {
			changed[b.parts[sheet]] = append(out, old[copied:]...)
		}
	}
	return repack(b.archive, changed)
}

// with returns the XML of a cell that keeps its place, style and formula, and has another value.
func (s stored) with(c Cell, formula []byte) string {
	var text strings.Builder
	_ = xml.EscapeText(&text, []byte(escape(c.Text))) // a Builder does not fail
	typ, value := "n", "<%[1]sv>%[2]s</%[1]sv>"
	switch {
	case c.Kind == Text && len(formula) > 0:
		typ = "str"
	case c.Kind == Text:
		typ, value = "inlineStr", `<%[1]sis><%[1]st xml:space="preserve">%[2]s</%[1]st></%[1]sis>`
	}
	value = fmt.Sprintf(value, s.prefix, text.String())
	if c.Kind == Unvalued {
		value = ""
	}
	return fmt.Sprintf(`<%sc r="%s" s="%d" t="%s">%s%s</%[1]sc>`, s.prefix, reference(s.row, s.column), s.style, typ, formula, value)
}

func repack(archive *zip.Reader, changed map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range archive.File {
		var err error
		if content, ok := changed[f.Name]; ok {
			var part io.Writer
			if part, err = w.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: f.Modified}); err == nil {
				_, err = part.Write(content)
			}
		} else {
			err = w.Copy(f)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
