package page

import (
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
)

type table struct {
	Title  string
	Header []cell
	Rows   [][]cell
}

type cell struct {
	document.Cell
	Right bool
}

func newTable(t document.Table) *table {
	view := &table{Title: t.Title, Rows: make([][]cell, len(t.Rows))}
	for column, name := range t.Header {
		right := t.Numeric(column)
		view.Header = append(view.Header, cell{document.Text(name), right})
		for row := range t.Rows {
			view.Rows[row] = append(view.Rows[row], cell{t.Cell(row, column), right})
		}
	}
	return view
}

// Class returns the cell's CSS classes.
func (c cell) Class() string {
	const shortText = 12
	class := toneClasses[c.Tone]
	switch {
	case c.Right:
		class += " n"
	case strings.HasPrefix(c.Text, document.Bullet):
		class += " under"
	case len(c.Text) <= shortText && strings.Contains(c.Text, " "):
		class += " short"
	}
	return strings.TrimSpace(class)
}

// Words returns the text without its bullet, which the class stands for.
func (c cell) Words() string { return strings.TrimPrefix(c.Text, document.Bullet) }
