package writeback

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/lazy"
)

// replaceCells writes a change in the cells that tables have for it, if there are any.
func (p *plan) replaceCells(c *change) error {
	if c.path[0] != "rules" {
		return nil
	}
	for _, cell := range inside.Of(p.scenario.Rules()).Cells(c.path[1:]) {
		if _, mine := p.saved[cell.At.File]; !mine {
			return nil
		}
		e := Edit{File: cell.At.File, Line: cell.At.Line, Cell: cell.Name}
		retype := func(old string) (string, error) {
			text, ok := cell.Retype(old, c.from, c.to)
			if e.Old, e.New = old, text; !ok {
				return "", elsewhere{fmt.Errorf("cell %s cannot hold %s in place of %q", cell.Name, c.to, old)}
			}
			return text, nil
		}
		var err error
		if cell.At.Sheet != "" {
			err = p.editCell(cell.At, retype)
		} else {
			err = p.edit(e.File, func(text []byte) (splice, error) { return setField(text, cell.Separator, e.Line, cell.Column, retype) })
		}
		if err != nil {
			return err
		}
		c.edits = append(c.edits, e)
	}
	return nil
}

var lineEnd = lazy.Regexp(`\r\n|\r|\n`)

// setField returns the splice that retypes one field of the record that starts on a line.
func setField(text []byte, separator rune, line, column int, retype func(old string) (string, error)) (splice, error) {
	starts := []int{0}
	text = bytes.Clone(text)
	for _, end := range lineEnd().FindAllIndex(text, -1) {
		starts, text[end[1]-1] = append(starts, end[1]), '\n' // the reader knows no lone \r
	}
	if line > len(starts) {
		return splice{}, errNotFound
	}
	starts = starts[line-1:]
	reader := csv.NewReader(bytes.NewReader(text[starts[0]:]))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
	fields, err := reader.Read()
	if err != nil {
		return splice{}, err
	}
	var old, missing string
	var start int
	if column < len(fields) {
		down, across := reader.FieldPos(column)
		old, start = strings.TrimSpace(fields[column]), starts[down-1]+across-1
		if old == "" { // the reader skips blanks, and at the end of a line its break too
			start = len(bytes.TrimRight(text[:min(start, len(text))], "\r\n"))
		}
	} else {
		start = len(bytes.TrimRight(text[:starts[0]+int(reader.InputOffset())], "\r\n"))
		missing = strings.Repeat(string(separator), column+1-len(fields))
	}
	typed, err := retype(old)
	if err != nil {
		return splice{}, err
	}
	if quoted := bytes.HasPrefix(text[start:], []byte(`"`)); quoted || strings.ContainsAny(typed, string(separator)+"\"\n") {
		if typed = strings.ReplaceAll(typed, `"`, `""`); quoted {
			start, old = start+1, strings.ReplaceAll(old, `"`, `""`)
		} else {
			typed = `"` + typed + `"`
		}
	}
	blanks := bytes.Index(text[start:], []byte(old))
	if blanks < 0 || len(bytes.TrimSpace(text[start:start+blanks])) > 0 {
		return splice{}, errNotFound
	}
	return splice{start + blanks, start + blanks + len(old), missing + typed}, nil
}
