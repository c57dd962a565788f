package text

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// CSV writes data with one header row.
func CSV(w io.Writer, data document.Data) error {
	out := csv.NewWriter(w)
	var record []string
	for _, name := range data.Header {
		record = append(record, field(document.Text(name)))
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range data.Rows {
		record = record[:0]
		for _, cell := range row {
			record = append(record, field(cell))
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// field puts an apostrophe before text that a spreadsheet would run as a formula.
func field(cell document.Cell) string {
	if cell.Numeric {
		return cell.Text
	}
	text := printable.Line(cell.Text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
