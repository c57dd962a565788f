package document

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Table has a cell in each row for each column; a short row is padded. One without rows
// draws nothing. A column that holds a number is set to the right.
type Table struct {
	Title  string
	Header []string
	Rows   [][]Cell
	// Keys is how many columns name a row (at least 1). They repeat when a wide table is split.
	Keys int
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// Cell returns the cell at a row and column, which is empty past the end of a short row.
func (t Table) Cell(row, column int) Cell {
	if column >= len(t.Rows[row]) {
		return Cell{}
	}
	return t.Rows[row][column]
}

// Numeric reports whether a column holds a number.
func (t Table) Numeric(column int) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return column < len(row) && row[column].Numeric })
}

// A Cell is one entry of a table.
type Cell struct {
	Text    string
	Aside   string // follows more quietly, as an interval does
	Numeric bool   // Text is a figure that we wrote, never a user's text
	Marked  bool   // singled out by a sign that needs no colour; say near the table what it means
	Tone    Tone
}

// Bullet starts a cell that belongs under an earlier row.
const Bullet = "· "

// Text returns a cell of words.
func Text(s string) Cell { return Cell{Text: s} }

// Number returns a cell with all the digits of v.
func Number(v float64) Cell {
	return Cell{Text: strconv.FormatFloat(v, 'f', -1, 64), Numeric: true}
}

// Int returns a cell with a whole number.
func Int[T int | int64 | uint64](v T) Cell {
	if v < 0 {
		return Cell{Text: strconv.FormatInt(int64(v), 10), Numeric: true}
	}
	return Cell{Text: strconv.FormatUint(uint64(v), 10), Numeric: true}
}

// Gauge returns a cell with a bar whose length is a share, from 0 to 1, of the longest.
func Gauge(share float64) Cell {
	const longest = 40
	if math.IsNaN(share) {
		return Cell{}
	}
	eighths := int(math.Round(min(max(share, 0), 1) * longest * 8))
	parts := [8]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	return Text(strings.Repeat("█", eighths/8) + parts[eighths%8])
}
