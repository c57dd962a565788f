package sheets

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/workbook"
	"github.com/balancelab/balancelab/reports/internal/document"
)

func TestFiguresAreNumbersAndTextStaysText(t *testing.T) {
	table := document.Table{Header: []string{"who", "wins"}}
	table.Add(document.Text("=1+1"), document.Share.Estimate(document.Estimate{Value: 0.531, Low: 0.5, High: 0.56}))
	data := [][]document.Cell{{document.Text("007"), document.Number(0.25), document.Int(uint64(1<<63 + 1))}}
	var out bytes.Buffer
	err := Write(&out, &document.Document{
		Title: "@duel", Blocks: []document.Block{document.Fold{Blocks: []document.Block{table}}},
		Data: document.Data{Header: []string{"who", "mean", "seed"}, Rows: slices.Values(data)},
	})
	if err != nil {
		t.Fatal(err)
	}
	book, err := workbook.Open(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, sheet := range book.Sheets() {
		rows, err := book.Rows(sheet)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			for _, c := range row.Cells {
				if c.Kind != workbook.Text || c.Formula {
					c.Text = "<" + c.Text + ">"
				}
				got = append(got, c.Text)
			}
		}
	}
	want := []string{"@duel", "who", "wins", "=1+1", "<53.1%>", "(50.0–56.0)", "who", "mean", "seed", "007", "<0.25>", "9223372036854775809"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
