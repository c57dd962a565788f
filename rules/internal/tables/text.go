package tables

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/workbook"
)

// toText returns a file's text. A byte order mark overrules the named encoding.
func toText(data []byte, name string) (string, error) {
	from := encoding.Nop
	if name != "" {
		var err error
		if from, err = htmlindex.Get(name); err != nil {
			return "", fmt.Errorf(`no encoding %q; name one such as "windows-1252", "macintosh" or "shift_jis"`, name)
		}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	if err != nil || !utf8.Valid(data) || slices.Contains(data, 0) {
		return "", errors.New(`this is not UTF-8 text; save it as "CSV UTF-8", or name its encoding under [[ability_tables]], as in encoding = "windows-1252"`)
	}
	return norm.NFC.String(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))), nil
}

// A record is one row of a sheet.
type record struct {
	cells  []string // trimmed
	line   int      // in the file
	row    int      // in a spreadsheet, where a cell of several lines is still one row
	broken bool     // by a quote that is not closed where its cell ends

	kept []workbook.Cell // as a workbook has them
}

// saved returns what a workbook knows of cell i.
func (r record) saved(i int) workbook.Cell {
	if i >= len(r.kept) {
		return workbook.Cell{}
	}
	return r.kept[i]
}

// continues reports whether cell i is merged with the one to its left.
func (r record) continues(i int) bool { return r.saved(i).Merged && r.saved(i).Column <= i }

func (r record) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

var sepLine = lazy.Regexp(`^"?(?i:sep)=([,;\t|])`)

// separators returns those that text may use, and how many lines above the first row say so.
func separators(text string) (candidates []rune, hiddenLines int) {
	if m := sepLine().FindStringSubmatch(text); m != nil {
		return []rune(m[1]), 1
	}
	return []rune{',', ';', '\t'}, 0
}

// split returns the first records of text that are not empty, up to a limit.
func split(text string, separator rune, hiddenLines, limit int) []record {
	var records []record
	reader := newReader(text, separator)
	for len(records) < limit {
		start := reader.InputOffset()
		cells, err := reader.Read()
		var r record
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			r.line = fault.StartLine
		} else if err == nil {
			r.line, _ = reader.FieldPos(0)
		} else {
			break // the end
		}
		source := strings.Trim(text[start:reader.InputOffset()], "\n")
		// A quote inside a cell is harmless. Leniency for the whole file would also let a
		// quote that is never closed swallow the rows below it.
		if errors.Is(err, csv.ErrBareQuote) {
			lenient := newReader(source, separator)
			lenient.LazyQuotes = true
			cells, err = lenient.Read()
		}
		r.row, r.broken = r.line-hiddenLines, err != nil
		hiddenLines += strings.Count(source, "\n")
		for _, cell := range cells {
			r.cells = append(r.cells, strings.TrimSpace(cell))
		}
		if r.broken || strings.Join(r.cells, "") != "" {
			records = append(records, r)
		}
	}
	return records
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// formulaStart matches text that a spreadsheet would run, with any guards already before it.
var formulaStart = lazy.Regexp(`^'*[=+\-@]`)

// guard puts an apostrophe before text that a spreadsheet would run as a formula.
func guard(text string) string {
	if formulaStart().MatchString(text) {
		return "'" + text
	}
	return text
}

// unguard undoes guard.
func unguard(text string) string {
	if formulaStart().MatchString(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}
