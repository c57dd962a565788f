package runs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// mostWarnings is how many warnings are shown outside a page.
const mostWarnings = 6

// A concern is the warnings of several cells about one thing.
type concern struct {
	first  result.Warning
	cells  []int
	varies bool // its message differs between cells
}

func warnings(general []result.Warning, cells []result.Cell) document.Block {
	var notes document.Notes
	for _, c := range concerns(cells) {
		notes = append(notes, warning(c.first.Message, c.where(cells)))
	}
	for _, w := range general {
		notes = append(notes, warning(w.Message, ""))
	}
	if len(notes) <= mostWarnings+1 {
		return notes
	}
	rest := notes[mostWarnings:]
	more := document.Note{Tone: document.Muted, Text: fmt.Sprintf("%d more warnings are listed in the HTML and JSON formats.", len(rest))}
	return document.Group{
		notes[:mostWarnings],
		document.Fold{Title: fmt.Sprintf("%d more warnings", len(rest)), Blocks: []document.Block{rest}, Instead: []document.Block{document.Notes{more}}},
	}
}

func warning(text, detail string) document.Note {
	return document.Note{Tone: document.Warning, Label: "warning", Text: text, Detail: detail}
}

// concerns groups the cells' warnings. Those that put every figure in doubt come first.
func concerns(cells []result.Cell) []*concern {
	var all []*concern
	byKey := map[result.Warning]*concern{}
	for i := range cells {
		for _, w := range cells[i].Warnings {
			key := w
			if w.Kind != result.WarnNote && w.Kind != result.WarnInput {
				key.Message = ""
			}
			if family, seat, rest, ok := metric.OfSeat(w.Subject); ok { // who sits there may differ from cell to cell
				who, _ := rosterOf(cells[i].Seats).at(seat)
				key.Subject = family + "." + seat[:1] + "." + who.name + rest
			}
			c := byKey[key]
			if c == nil {
				c = &concern{first: w}
				byKey[key], all = c, append(all, c)
			}
			if c.varies = c.varies || w.Message != c.first.Message; len(c.cells) == 0 || c.cells[len(c.cells)-1] != i {
				c.cells = append(c.cells, i)
			}
		}
	}
	gravest := []result.WarningKind{result.WarnNote, result.WarnImprecise, result.WarnTimeout} // last
	slices.SortStableFunc(all, func(a, b *concern) int {
		return slices.Index(gravest, b.first.Kind) - slices.Index(gravest, a.first.Kind)
	})
	return all
}

func (c *concern) where(cells []result.Cell) string {
	if len(cells) == 1 {
		return ""
	}
	first := cells[c.cells[0]].At.String()
	if len(c.cells) == 1 {
		return "At " + first + "."
	}
	count := fmt.Sprintf("%s of %s cells", printable.Count(len(c.cells)), printable.Count(len(cells)))
	if len(c.cells) == len(cells) {
		count = "every cell"
	}
	switch {
	case c.varies:
		return "That is at " + first + "; there is such a warning in " + count + "."
	case len(c.cells) == len(cells):
		return "In every cell."
	case len(c.cells) > 3:
		return "In " + count + ", from " + first + " to " + cells[c.cells[len(c.cells)-1]].At.String() + "."
	}
	var places []string
	for _, i := range c.cells {
		places = append(places, cells[i].At.String())
	}
	return "At " + strings.Join(places, "; ") + "."
}
