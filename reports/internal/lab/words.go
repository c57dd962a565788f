package lab

import (
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/phrase"
)

// some lists the first few names.
func some(names []string) string {
	const few = 4
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few-1], ", "), len(names)-few+1)
	}
	return strings.Join(names, ", ")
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
		document.Paragraph(fmt.Sprintf("And %s.", phrase.Counted(len(table.Rows)-rows, "more "+noun))),
		document.Fold{Title: "All " + phrase.Counted(len(table.Rows), noun), Blocks: document.Group{table}},
	}
}

const greyMeansNoise = "Whiskers are paired 95% intervals. A grey bar could be luck, among so many."

func changeName(metric string, share bool) string {
	if share {
		return metric + ", in points"
	}
	return metric
}
