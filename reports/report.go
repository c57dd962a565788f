// Package reports draws results for people and programs. Each kind of result has a function
// that makes a Report of it, and a Report writes itself in any Format.
package reports

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/page"
	"github.com/balancelab/balancelab/reports/internal/sheets"
	"github.com/balancelab/balancelab/reports/internal/text"
)

// A Format is a way to write a report.
type Format string

// The formats of every report.
const (
	Table     Format = "table"      // plain text that fits 100 columns
	ANSITable Format = "ansi-table" // Table, with colours for a terminal
	JSON      Format = "json"       // the result itself
	CSV       Format = "csv"        // the figures as one tidy table
	Markdown  Format = "markdown"
	HTML      Format = "html" // one page with charts, which needs no network
	XLSX      Format = "xlsx" // a workbook, with the report on one sheet and what CSV holds on another
)

// A Report is a result that is ready to be written. If that is nil, or its parts do not fit
// together, Write returns an error.
type Report struct {
	describe func() *document.Document
	direct   map[Format]func(io.Writer) error // the formats that do not go through a document
	err      error                            // why it cannot be written at all
	file     *savedFile                       // that it was opened from, if any
	door
}

// newReport returns a report whose JSON is value and whose other formats draw what describe makes.
func newReport(value any, describe func() *document.Document) *Report {
	writeJSON := func(w io.Writer) error { return newEncoder(w, "", indent).Encode(value) }
	r := &Report{describe: describe, direct: map[Format]func(io.Writer) error{JSON: writeJSON}, err: misuse.Nil(value)}
	r.door = inside.DoorTo(internals{r})
	return r
}

const indent = "  "

func newEncoder(w io.Writer, prefix, indent string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	return encoder
}

// check returns why the report cannot be drawn, or what is wrong with the other arguments of a call.
func (r *Report) check(others ...any) error {
	if err := misuse.Unmade(append(others, r)...); err != nil {
		return err
	}
	return r.err
}

// Write writes the report to w.
func (r *Report) Write(w io.Writer, format Format) error {
	if err := r.check(w); err != nil {
		return err
	}
	return r.file.guard(func() error { return r.write(w, format) })
}

func (r *Report) write(w io.Writer, format Format) error {
	if write, ok := r.direct[format]; ok {
		return write(w)
	}
	switch format {
	case Table, ANSITable:
		return text.Terminal(w, r.describe(), format == ANSITable)
	case Markdown:
		return text.Markdown(w, r.describe())
	case HTML:
		return page.Write(w, r.describe())
	case XLSX:
		return sheets.Write(w, r.describe())
	case CSV:
		if data := r.describe().Data; data.Rows != nil {
			return text.CSV(w, data)
		}
	default:
	}
	return fmt.Errorf("this report cannot be written as %q", format)
}
