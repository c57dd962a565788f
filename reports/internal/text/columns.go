package text

import (
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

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
	parts := fit(columns, min(max(table.Keys, 1), len(columns)))
	t.columns(parts[0], nil)
	for _, part := range parts[1:] {
		t.gap()
		t.columns(part, parts[0])
	}
}

func measure(table document.Table, index int) *column {
	c := &column{header: printable.Line(table.Header[index]), numeric: table.Numeric(index)}
	c.cells = make([]document.Cell, 0, len(table.Rows))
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
				cell.Aside = " " + cell.Aside
				c.aside = max(c.aside, widthOf(cell.Aside))
			}
		}
		c.width = max(c.width, widthOf(cell.Text))
		c.cells = append(c.cells, cell)
	}
	c.width = max(c.width+c.aside, widthOf(c.header), 1) // tablewriter joins the neighbours of a column without width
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

// ruled is the look of a table: no frame, and a rule under each heading.
func (t *terminal) ruled() tw.Renderer {
	symbols := tw.NewSymbolCustom("ruled").WithRow(t.paint("─", styles[document.Muted])).WithColumn(strings.Repeat(" ", gutter))
	return renderer.NewBlueprint(tw.Rendition{Borders: tw.BorderNone, Symbols: symbols})
}

// columns draws a part of a table. It leaves out the rows that have nothing but what was shown before.
func (t *terminal) columns(columns, shown []*column) {
	g := newGrid(&t.out, t.ruled())
	cells := make([][]string, len(columns))
	for i, c := range columns {
		g.addColumn(c.width, c.numeric)
		cells[i] = t.lines(c.header, c.width, bold)
	}
	sideBySide(cells, g.header)
	g.rule()
	for row := range columns[0].cells {
		if shown != nil && !slices.ContainsFunc(columns, func(c *column) bool { return c.cells[row].Text != "" && !slices.Contains(shown, c) }) {
			continue
		}
		for i, c := range columns {
			cells[i] = t.cell(c.cells[row], c)
		}
		sideBySide(cells, g.row)
	}
}

// sideBySide draws the first line of every cell, then the second, and so on.
func sideBySide(cells [][]string, draw func([]string)) {
	line := make([]string, len(cells))
	for n, height := 0, 1; n < height; n++ {
		for i, lines := range cells {
			if line[i], height = "", max(height, len(lines)); n < len(lines) {
				line[i] = lines[n]
			}
		}
		draw(line)
	}
}

func (t *terminal) cell(cell document.Cell, c *column) []string {
	s := styles[cell.Tone]
	if cell.Marked && s == "" {
		s = bold
	}
	lines := t.lines(cell.Text, c.width-c.aside, s)
	for i := range lines {
		lines[i] += tw.PadRight(t.paint(cell.Aside, styles[document.Muted]), " ", c.aside)
		cell.Aside = ""
	}
	return lines
}

// lines wraps text, and paints each line.
func (t *terminal) lines(text string, limit int, s style) []string {
	lines := wrap(text, limit)
	if rest, ok := strings.CutPrefix(text, document.Bullet); ok && len(lines) > 1 {
		lines = wrap(rest, limit-2)
		for i := range lines {
			lines[i] = "  " + lines[i]
		}
		lines[0] = document.Bullet + lines[0][2:]
	}
	for i, line := range lines {
		lines[i] = t.paint(line, s)
	}
	return lines
}
