package text

import (
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
)

const (
	gutter    = 2  // between columns
	narrowest = 24 // a column of words is never wrapped to less
	mark      = "*"
)

// A column is one column of a table, made printable and measured.
type column struct {
	header  string
	cells   []document.Cell
	numeric bool
	width   int
	aside   int // the width of the longest aside, so that figures line up
}

func (t *terminal) table(table document.Table) {
	t.wrapped("", table.Title, bold)
	columns := make([]*column, len(table.Header))
	for i := range columns {
		columns[i] = measure(table, i)
	}
	for i, part := range fit(columns, min(max(table.Keys, 1), len(columns))) {
		if i > 0 {
			t.gap()
		}
		t.columns(part)
	}
}

func measure(table document.Table, index int) *column {
	c := &column{header: printable.Line(table.Header[index]), numeric: table.Numeric(index)}
	for row := range table.Rows {
		cell := table.Cell(row, index)
		cell.Text, cell.Aside = printable.Line(cell.Text), printable.Line(cell.Aside)
		if cell.Marked {
			cell.Text = mark + cell.Text
		}
		if cell.Aside != "" {
			if !c.numeric {
				cell.Text, cell.Aside = cell.Text+" "+cell.Aside, ""
			} else {
				c.aside = max(c.aside, 1+displaywidth.String(cell.Aside))
			}
		}
		c.width = max(c.width, displaywidth.String(cell.Text))
		c.cells = append(c.cells, cell)
	}
	c.width = max(c.width+c.aside, displaywidth.String(c.header))
	return c
}

// fit makes columns fit the width. It wraps words if that is enough, and otherwise splits the
// table into parts of about equal size that each repeat the keys.
func fit(columns []*column, keys int) [][]*column {
	if squeeze(columns, width) {
		return [][]*column{columns}
	}
	if !squeeze(columns[:keys], width/2) {
		keys = 1
		columns[0].width = min(columns[0].width, width/2)
	}
	head, rest := columns[:keys], columns[keys:]
	for _, c := range rest {
		c.width = min(c.width, width-span(head)-gutter)
	}
	parts := split(head, rest, len(rest))
	if even := split(head, rest, (len(rest)+len(parts)-1)/len(parts)); len(even) == len(parts) {
		return even
	}
	return parts
}

// squeeze narrows the widest columns of words until all fit the limit. If they cannot, it
// changes nothing and returns false.
func squeeze(columns []*column, limit int) bool {
	var words []*column
	slack := 0
	for _, c := range columns {
		if !c.numeric && c.width > narrowest {
			words = append(words, c)
			slack += c.width - narrowest
		}
	}
	excess := span(columns) - limit
	if excess > slack {
		return false
	}
	for range excess {
		slices.MaxFunc(words, func(a, b *column) int { return a.width - b.width }).width--
	}
	return true
}

// split deals rest into parts that start with head, fit the width and take at most limit each.
func split(head, rest []*column, limit int) [][]*column {
	parts := [][]*column{slices.Clone(head)}
	for _, c := range rest {
		if part := parts[len(parts)-1]; len(part)-len(head) == limit || span(part)+gutter+c.width > width {
			parts = append(parts, slices.Clone(head))
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], c)
	}
	return parts
}

func span(columns []*column) int {
	total := -gutter
	for _, c := range columns {
		total += gutter + c.width
	}
	return total
}

func (t *terminal) columns(columns []*column) {
	t.row(columns, func(c *column) []string { return t.lines(c.header, c.width, c.numeric, bold) })
	t.row(columns, func(c *column) []string {
		return []string{t.paint(strings.Repeat("─", c.width), styles[document.Muted])}
	})
	for i := range columns[0].cells {
		t.row(columns, func(c *column) []string { return t.cell(c.cells[i], c) })
	}
}

// row sets each column's lines side by side.
func (t *terminal) row(columns []*column, linesOf func(*column) []string) {
	cells := make([][]string, len(columns))
	height := 1
	for i, c := range columns {
		cells[i] = linesOf(c)
		height = max(height, len(cells[i]))
	}
	parts := make([]string, len(columns))
	for line := range height {
		for i, c := range columns {
			if parts[i] = spaces(c.width); line < len(cells[i]) {
				parts[i] = cells[i][line]
			}
		}
		t.out.WriteString(strings.TrimRight(strings.Join(parts, spaces(gutter)), " ") + "\n")
	}
}

func (t *terminal) cell(cell document.Cell, c *column) []string {
	s := styles[cell.Tone]
	if cell.Marked && s == "" {
		s = bold
	}
	lines := t.lines(cell.Text, c.width-c.aside, c.numeric, s)
	for i := range lines {
		if c.aside > 0 {
			lines[i] += " " + t.paint(cell.Aside, styles[document.Muted]) + spaces(c.aside-1-displaywidth.String(cell.Aside))
		}
		cell.Aside = ""
	}
	return lines
}

// lines wraps text, and paints and pads each line.
func (t *terminal) lines(text string, limit int, toRight bool, s style) []string {
	lines := wrap(text, limit)
	if rest, ok := strings.CutPrefix(text, document.Bullet); ok && len(lines) > 1 {
		lines = wrap(rest, limit-2)
		for i := range lines {
			lines[i] = "  " + lines[i]
		}
		lines[0] = document.Bullet + lines[0][2:]
	}
	for i, line := range lines {
		if padding := spaces(limit - displaywidth.String(line)); toRight {
			lines[i] = padding + t.paint(line, s)
		} else {
			lines[i] = t.paint(line, s) + padding
		}
	}
	return lines
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
