package text

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// BenchmarkLongTable draws 10,000 rows, of which one has a long note.
func BenchmarkLongTable(b *testing.B) {
	table := document.Table{Header: []string{"cell", "class", "win.a", "duration", "note"}}
	for i := range 10_000 {
		x := float64(i) / 10_000
		table.Add(document.Int(i), document.Text(fmt.Sprint("class_", i%40)),
			document.Share.Estimate(document.Estimate{Value: x, Low: x * 0.99, High: x * 1.01}), document.Number(float64(i%977)/8), document.Text("even"))
	}
	table.Rows[5][4].Text = strings.Repeat("a long note ", 30)
	doc := &document.Document{Blocks: []document.Block{table}}
	for _, format := range []string{"terminal", "markdown"} {
		b.Run(format, func(b *testing.B) {
			b.ReportAllocs()
			var out strings.Builder
			for b.Loop() {
				out.Reset()
				var err error
				if format == "markdown" {
					err = Markdown(&out, doc)
				} else {
					err = Terminal(&out, doc, false)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(out.Len()), "bytes")
		})
	}
}
