package text

import (
	"bytes"
	"strings"
	"sync"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/tw"
)

// A grid has one of tablewriter's renderers draw a table line by line. A [tablewriter.Table]
// would take longer, and pad every row of Markdown to the longest.
type grid struct {
	style  tw.Renderer
	layout tw.Formatting
}

// setUp makes tablewriter measure text alike in every locale, and without its cache, which
// costs more than it saves on figures that seldom repeat. Both settings are global.
var setUp = sync.OnceFunc(func() {
	twwidth.SetEastAsian(false)
	twwidth.SetCacheCapacity(0)
})

// widthOf measures text as tablewriter does, which cuts off what it finds too wide for a column.
func widthOf(text string) int { return twwidth.WidthWithOptions(text, twwidth.Options{}) }

func newGrid(out *strings.Builder, style tw.Renderer) *grid {
	setUp()
	tablewriter.NewTable(out, tablewriter.WithRenderer(style)) // silences the renderer's log
	_ = style.Start(trimmed{out})                              // only keeps the writer
	return &grid{style, tw.Formatting{Row: tw.RowContext{Widths: tw.Mapper[int, int]{}, Current: map[int]tw.CellContext{}}}}
}

func (g *grid) addColumn(width int, numeric bool) {
	index, align := len(g.layout.Row.Widths), tw.AlignLeft
	if numeric {
		align = tw.AlignRight
	}
	g.layout.Row.Widths[index], g.layout.Row.Current[index] = width, tw.CellContext{Align: align}
}

func (g *grid) header(line []string) { g.style.Header([][]string{line}, g.fill(tw.Header, line)) }
func (g *grid) rule()                { g.style.Line(g.layout) }
func (g *grid) row(line []string)    { g.style.Row(line, g.fill(tw.Row, line)) }

func (g *grid) fill(position tw.Position, line []string) tw.Formatting {
	g.layout.Row.Position = position
	for i, text := range line {
		g.layout.Row.Current[i] = tw.CellContext{Data: text, Align: g.layout.Row.Current[i].Align}
	}
	return g.layout
}

// trimmed drops the spaces at the end of each line, which a renderer writes whole.
type trimmed struct{ out *strings.Builder }

func (t trimmed) Write(line []byte) (int, error) {
	t.out.Write(bytes.TrimRight(line, " \n"))
	return len(line), t.out.WriteByte('\n')
}
