package workbook

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// This file walks the XML of cells itself. The library's row iterator drops a cell's type, style
// and formula, and ends quietly at damage; its calls for one cell would parse the sheet a second time.

// A stored is a cell as a sheet's XML has it.
type stored struct {
	row, column int
	typ         string
	style       int
	value       string
	valued      bool
	prefix      string // of its elements' names, with the colon
	element     span
	formula     span // empty without one
}

// A span is a range of bytes.
type span struct{ from, to int64 }

// An area is the rows and columns of a range of cells.
type area struct{ top, left, bottom, right int }

func parseArea(ref string) (a area, err error) {
	first, last, isRange := strings.Cut(ref, ":")
	if !isRange {
		last = first
	}
	if a.left, a.top, err = excelize.CellNameToCoordinates(first); err == nil {
		a.right, a.bottom, err = excelize.CellNameToCoordinates(last)
	}
	return a, err
}

func (a area) holds(row, column int) bool {
	return a.top <= row && row <= a.bottom && a.left <= column && column <= a.right
}

// A grid is the cells of a sheet that hold something, in written order.
type grid struct {
	cells  []stored
	merged []area
	arrays []area // the cells that one formula fills, of which only the first names it
}

// walk visits each token of a document with its place. It fails unless every element is closed.
func walk(document []byte, visit func(xml.Token, span) error) error {
	d := xml.NewDecoder(bytes.NewReader(document))
	for depth := 0; ; {
		from := d.InputOffset()
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 && from > 0 {
			return nil
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		if err != nil || visit(token, span{from, d.InputOffset()}) != nil {
			return errDamaged
		}
	}
}

// A content gathers the text of a value, whose runs of styles are elements of their own.
type content struct {
	text           []byte
	open, phonetic bool
}

func (c *content) see(token xml.Token) {
	switch t := token.(type) {
	case xml.StartElement:
		c.phonetic = c.phonetic || t.Name.Local == "rPh"
		c.open = !c.phonetic && (t.Name.Local == "t" || t.Name.Local == "v")
	case xml.EndElement:
		c.open, c.phonetic = false, c.phonetic && t.Name.Local != "rPh"
	case xml.CharData:
		if c.open {
			c.text = append(c.text, t...)
		}
	}
}

func (c *content) take() string {
	text := unescape(string(c.text))
	c.text = c.text[:0]
	return text
}

func scanTexts(document []byte) (texts []string, err error) {
	var c content
	err = walk(document, func(token xml.Token, _ span) error {
		c.see(token)
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "si" {
			texts = append(texts, c.take())
		}
		return nil
	})
	return texts, err
}

type scanner struct {
	grid
	content
	cell stored
}

func scanSheet(document []byte) (grid, error) {
	var s scanner
	err := walk(document, func(token xml.Token, at span) error {
		s.see(token)
		switch t := token.(type) {
		case xml.StartElement:
			return s.start(t, at)
		case xml.EndElement:
			s.end(t, at)
		}
		return nil
	})
	return s.grid, err
}

func (s *scanner) start(e xml.StartElement, at span) (err error) {
	var a area
	switch e.Name.Local {
	case "row":
		s.cell.row, s.cell.column = s.cell.row+1, 0
		if r := attribute(e, "r"); r != "" {
			s.cell.row, err = strconv.Atoi(r)
		}
	case "c":
		s.cell = stored{row: s.cell.row, column: s.cell.column + 1, typ: attribute(e, "t"), element: at}
		if e.Name.Space != "" {
			s.cell.prefix = e.Name.Space + ":"
		}
		if style := attribute(e, "s"); style != "" {
			s.cell.style, _ = strconv.Atoi(style) // a style that does not exist is the plain one
		}
		if r := attribute(e, "r"); r != "" {
			s.cell.column, s.cell.row, err = excelize.CellNameToCoordinates(r)
		}
	case "v", "is":
		s.cell.valued = true
	case "f":
		if s.cell.formula = at; attribute(e, "t") == "array" {
			a, err = parseArea(attribute(e, "ref"))
			s.arrays = append(s.arrays, a)
		}
	case "mergeCell":
		a, err = parseArea(attribute(e, "ref"))
		s.merged = append(s.merged, a)
	}
	return err
}

func (s *scanner) end(e xml.EndElement, at span) {
	switch e.Name.Local {
	case "f":
		s.cell.formula.to = at.to
	case "c":
		if s.cell.value, s.cell.element.to = s.take(), at.to; s.cell.value != "" || s.cell.formula != (span{}) {
			s.cells = append(s.cells, s.cell)
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
