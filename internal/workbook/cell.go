// Package workbook reads, edits and writes .xlsx files. It knows cells, and nothing of games.
package workbook

import (
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/balancelab/balancelab/internal/lazy"
)

// A Kind is what a cell holds.
type Kind uint8

// The kinds of cells.
const (
	Text     Kind = iota
	Number        // in plain digits
	Percent       // as shown, with its sign: 0.35 is "35%"
	Truth         // "true" or "false"
	Date          // a number shown as a date or a time
	Error         // such as "#REF!"
	Unvalued      // a formula that was saved without its value
)

// A Cell is one value of a sheet. The zero Cell is empty.
type Cell struct {
	Text    string
	Kind    Kind
	Formula bool // the value is the saved result of one
	// Row and Column, from 1, are where the value is kept. For any part of a merged cell that is its first.
	Row, Column int
	Merged      bool
}

// Typed returns the cell that holds some text: a number if that loses none of it.
func Typed(text string) Cell {
	if v, err := strconv.ParseFloat(text, 64); err == nil && digits(v) == text && !strings.ContainsAny(text, "NI") {
		return Cell{Text: text, Kind: Number}
	}
	return Cell{Text: text}
}

// digits writes a number to the 15 figures that spreadsheets keep, so that 0.1*3 is 0.3.
func digits(v float64) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', 14, 64), 64) // what was just written
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// rounded returns a number in digits, and any other text as it is.
func rounded(text string) string {
	if v, err := strconv.ParseFloat(text, 64); err == nil {
		return digits(v)
	}
	return text
}

func reference(row, column int) string {
	name, _ := excelize.CoordinatesToCellName(column, row) // empty outside a sheet, which the library then refuses
	return name
}

// literal matches the parts of a number format that are shown as they stand, or not at all.
var literal = lazy.Regexp(`(?i)"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

// shownAs returns the kind of a number in a style.
func shownAs(style *excelize.Style) Kind {
	if style.CustomNumFmt != nil {
		switch code := literal().ReplaceAllString(*style.CustomNumFmt, ""); {
		case strings.ContainsAny(code, "dmyhsDMYHS"):
			return Date
		case strings.Contains(code, "%"):
			return Percent
		}
		return Number
	}
	switch id := style.NumFmt; { // the formats that ECMA-376 builds in
	case id == 9 || id == 10:
		return Percent
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58:
		return Date
	}
	return Number
}

// escaped matches how a workbook writes a character that XML cannot hold.
var escaped = lazy.Regexp(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped().ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16) // four hexadecimal digits
		return string(rune(r))
	})
}

// escape keeps text that looks like such a character from being read as one.
func escape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped().ReplaceAllString(text, "_x005F$0")
}
