package workbook

import (
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// A Sheet is one that is to be written.
type Sheet struct {
	Name string
	// Rows yields each row's cells, and whether they are headings. Only Text and Kind count.
	// It is read twice: its start sets the widths of the columns.
	Rows iter.Seq2[[]Cell, bool]
	// Keys is how many columns stay in view, with the first row, as the rest scrolls. With 0 all scrolls.
	Keys int
}

// Write writes a workbook. Text stays text, whatever it looks like and whatever is typed over it.
func Write(w io.Writer, sheets ...Sheet) error {
	out := writer{file: excelize.NewFile(), styles: map[look]int{}}
	defer out.file.Close() // which only removes temporary files
	if err := out.file.SetSheetName(out.file.GetSheetName(0), sheets[0].Name); err != nil {
		return err
	}
	for _, sheet := range sheets {
		if err := out.sheet(sheet); err != nil {
			return fmt.Errorf("sheet %s: %w", sheet.Name, err)
		}
	}
	return out.file.Write(w)
}

type writer struct {
	file   *excelize.File
	styles map[look]int
}

type look struct {
	format string
	bold   bool
}

func (w writer) sheet(sheet Sheet) error {
	if _, err := w.file.NewSheet(sheet.Name); err != nil {
		return err
	}
	stream, err := w.file.NewStreamWriter(sheet.Name)
	if err != nil {
		return err
	}
	if err := arrange(stream, sheet); err != nil {
		return err
	}
	row := 0
	for cells, heading := range sheet.Rows {
		if row++; row > excelize.TotalRows {
			return fmt.Errorf("a sheet holds at most %d rows; write CSV instead", excelize.TotalRows)
		}
		values := make([]any, len(cells))
		for i, c := range cells {
			if values[i], err = w.value(c, heading); err != nil {
				return fmt.Errorf("cell %s: %w", reference(row, i+1), err)
			}
		}
		if err := stream.SetRow(reference(row, 1), values); err != nil {
			return err
		}
	}
	return stream.Flush()
}

// arrange fits the columns to the first rows, and pins the keys.
func arrange(stream *excelize.StreamWriter, sheet Sheet) error {
	const sample, narrowest, widest = 500, 6, 48
	var widths []int
	seen := 0
	for cells := range sheet.Rows {
		for i, c := range cells {
			if i == len(widths) {
				widths = append(widths, narrowest)
			}
			if len(cells) > 1 { // a line of prose runs over its neighbours
				widths[i] = max(widths[i], min(widest, utf8.RuneCountInString(c.Text)))
			}
		}
		if seen++; seen == sample {
			break
		}
	}
	for i, width := range widths {
		if err := stream.SetColWidth(i+1, i+1, float64(width+2)); err != nil {
			return err
		}
	}
	if sheet.Keys == 0 {
		return nil
	}
	return stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: sheet.Keys, YSplit: 1, TopLeftCell: reference(2, sheet.Keys+1), ActivePane: "bottomRight"})
}

func (w writer) value(c Cell, bold bool) (any, error) {
	if c.Text == "" {
		return nil, nil
	}
	if utf8.RuneCountInString(c.Text) > excelize.TotalCellChars {
		return nil, fmt.Errorf("a cell holds at most %d characters", excelize.TotalCellChars)
	}
	var value any = c.Text
	l := look{"@", bold}
	v, err := strconv.ParseFloat(strings.TrimSuffix(c.Text, "%"), 64)
	switch {
	case err == nil && c.Kind == Number:
		value, l.format = v, "General"
	case err == nil && c.Kind == Percent:
		value, _ = strconv.ParseFloat(digits(v/100), 64) // what was just written
		l.format = "0.0%"
	}
	id, known := w.styles[l]
	if !known {
		if id, err = w.file.NewStyle(&excelize.Style{CustomNumFmt: &l.format, Font: &excelize.Font{Bold: bold, Family: "Calibri", Size: 11}}); err != nil {
			return nil, err
		}
		w.styles[l] = id
	}
	return excelize.Cell{StyleID: id, Value: value}, nil
}
