package lab

import (
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// counted writes "1 figure" or "2 figures".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some lists the first few names.
func some(names []string) string {
	const few = 4
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few-1], ", "), len(names)-few+1)
	}
	return strings.Join(names, ", ")
}

// placed says where in the matrix a figure is, if there is a matrix.
func placed(name string, at result.At) string {
	if len(at) == 0 {
		return name
	}
	return name + " at " + at.String()
}

func valueCell(value any) document.Cell {
	switch value.(type) {
	case nil:
		return document.Text("unset")
	case int64, float64:
		return document.Cell{Text: result.Label(value), Numeric: true}
	}
	return document.Text(result.Label(value))
}

// shortened shows the top of a long table, and on a page all of it in a fold.
func shortened(table document.Table, noun string) document.Group {
	return shortenedTo(mostRows, table, noun)
}

func shortenedTo(rows int, table document.Table, noun string) document.Group {
	if len(table.Rows) <= rows {
		return document.Group{table}
	}
	top := table
	top.Rows = table.Rows[:rows]
	return document.Group{
		top,
		document.Paragraph(fmt.Sprintf("And %s.", counted(len(table.Rows)-rows, "more "+noun))),
		document.Fold{Title: "All " + counted(len(table.Rows), noun), Blocks: document.Group{table}},
	}
}

const greyMeansNoise = "Whiskers are paired 95% intervals. A grey bar could be luck, among so many."

func levelUnit(share bool) document.Unit {
	if share {
		return document.Share
	}
	return document.Amount
}

func changeName(metric string, share bool) string {
	if share {
		return metric + ", in points"
	}
	return metric
}
