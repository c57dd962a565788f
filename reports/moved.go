package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// A move is a reading that differs between two reports. It is empty in one that lacks it.
type move struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
	cells  [2]document.Cell
	size   float64
}

// Moved returns a report of the figures, verdicts and findings that differ between two reports
// of one kind, the greatest change first.
func Moved(before, after *Report) *Report {
	was, wasErr := before.readings()
	is, isErr := after.readings()
	if err := cmp.Or(wasErr, isErr); err != nil {
		return &Report{err: err}
	}
	moves := compareReadings(was, is)
	return newReport(moves, func() *document.Document {
		const screen = 12
		doc := &document.Document{Title: "What moved"}
		table := document.Table{Header: []string{"", "before", "after"}}
		for _, m := range moves[:min(len(moves), screen)] {
			table.Add(document.Text(m.Name), m.cells[0], m.cells[1])
		}
		doc.Add(table)
		if len(moves) == 0 {
			doc.Add(document.Paragraph("Nothing."))
		} else if len(moves) > screen {
			doc.Add(document.Paragraph(fmt.Sprintf("And %d more.", len(moves)-screen)))
		}
		return doc
	})
}

func compareReadings(before, after []document.Reading) []move {
	moves := []move{}
	add := func(name string, was, is document.Reading, size float64) {
		if was.Cell.Text != is.Cell.Text {
			moves = append(moves, move{name, was.Cell.Text, is.Cell.Text, [2]document.Cell{was.Cell, is.Cell}, size})
		}
	}
	unmatched := map[string]document.Reading{}
	for _, r := range before {
		unmatched[r.Name] = r
	}
	for _, r := range after {
		size := 0.0
		was, known := unmatched[r.Name]
		if known {
			size = math.Abs(r.Level - was.Level)
		}
		add(r.Name, was, r, size)
		delete(unmatched, r.Name)
	}
	for _, r := range before {
		add(r.Name, unmatched[r.Name], document.Reading{}, 0)
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.size, a.size) })
	return moves
}

func (r *Report) readings() (readings []document.Reading, err error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	err = r.file.guard(func() error { readings = r.describe().Readings; return nil })
	return readings, err
}
