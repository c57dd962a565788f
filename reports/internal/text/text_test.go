package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clipperhouse/displaywidth"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/balancelab/balancelab/reports/internal/document"
)

func sample() *document.Document {
	even := document.Share.Estimate(document.Estimate{Value: 0.5, Low: 0.49, High: 0.51})
	even.Marked = true
	table := document.Table{Title: "Odds", Header: []string{"who", "win.a", "note"}}
	table.Add(document.Text("fire_bolt"), even, document.Text("a|b"))
	table.Add(document.Text("<b>\x1b[2J"), document.Share.Estimate(document.Estimate{Value: 0.05, Low: 0.04, High: 0.06}))
	return &document.Document{
		Title: "*Duel*",
		Facts: []document.Fact{{Name: "seed", Value: "1"}},
		Blocks: []document.Block{
			document.Notes{{Label: "warning", Text: "slow", Detail: "1. of 3", Command: "balance run `x`"}},
			document.Figure{Instead: []document.Block{table}},
			document.Fold{Blocks: []document.Block{document.Paragraph("folded")}},
			document.Table{Header: []string{"no rows"}},
		},
	}
}

func draw(t rapid.TB, doc *document.Document, colour bool) string {
	var b strings.Builder
	if err := Terminal(&b, doc, colour); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTerminal(t *testing.T) {
	want := `*Duel*
seed 1

warning: slow
  1. of 3
  balance run ` + "`x`" + `

Odds
who                      win.a  note
──────────  ──────────────────  ────
fire_bolt   *50.0% (49.0–51.0)  a|b
<b>\x1b[2J    5.0% (4.0–6.0)
`
	if diff := cmp.Diff(want, draw(t, sample(), false)); diff != "" {
		t.Error(diff)
	}
	coloured := draw(t, sample(), true)
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")
	if coloured == want || stripped != want {
		t.Errorf("colour should add escapes and move nothing:\n%s", coloured)
	}
}

func TestTablesFitAndLoseNothing(t *testing.T) {
	words := rapid.StringMatching(`[a-z火 ]{0,130}`)
	rapid.Check(t, func(t *rapid.T) {
		table := document.Table{Header: rapid.SliceOfN(words, 1, 12).Draw(t, "header"), Keys: rapid.IntRange(0, 3).Draw(t, "keys")}
		var row []document.Cell
		var figures []string
		for i := range table.Header {
			cell := document.Text(words.Draw(t, "cell"))
			if rapid.Bool().Draw(t, "numeric") {
				cell = document.Int(1000 + i)
				figures = append(figures, fmt.Sprint(1000+i))
			}
			row = append(row, cell)
		}
		table.Add(row...)
		got := draw(t, &document.Document{Blocks: []document.Block{table}}, false)
		for line := range strings.SplitSeq(got, "\n") {
			if displaywidth.String(line) > width {
				t.Fatalf("too wide:\n%s", got)
			}
		}
		for _, figure := range figures {
			if !strings.Contains(got, figure) {
				t.Fatalf("%s is lost:\n%s", figure, got)
			}
		}
	})
}

func TestTablesKeepTextAsItIs(t *testing.T) {
	// A family is one glyph of five code points, and is wider to tablewriter than on a screen.
	const family = "👨\u200d👩\u200d👧"
	table := document.Table{Header: []string{"camelCase_id", "", "Total"}}
	table.Add(document.Text("  indented"), document.Text(""), document.Text(strings.Repeat(family, 40)))
	got := draw(t, &document.Document{Blocks: []document.Block{table}}, false)
	if !strings.HasPrefix(got, "camelCase_id     Total\n") || !strings.Contains(got, "\n  indented  ") || strings.Count(got, "👩") != 40 {
		t.Errorf("the text has changed:\n%s", got)
	}
}

func TestMarkdown(t *testing.T) {
	want := `# \*Duel\*

seed 1

- **warning:** slow\
  1\. of 3\
  ` + "`` balance run `x` ``" + `

### Odds

| who | win.a | note |
|:--|--:|:--|
| fire_bolt | \***50.0%** (49.0–51.0) | a\|b |
| \<b\>\\x1b\[2J | 5.0% (4.0–6.0) |   |
`
	var b strings.Builder
	if err := Markdown(&b, sample()); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, b.String()); diff != "" {
		t.Error(diff)
	}
}

func TestCSVKeepsTextAsTextAndNumbersAsNumbers(t *testing.T) {
	row := []document.Cell{document.Text("+1 sword"), document.Text("-x,y"), document.Text(" @a"), document.Text("\t=1"), document.Number(-1.5)}
	var b strings.Builder
	if err := CSV(&b, document.Data{Header: []string{"=a", "b", "c", "d", "e"}, Rows: slices.Values([][]document.Cell{row})}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff("'=a,b,c,d,e\n'+1 sword,\"'-x,y\",' @a,\\t=1,-1.5\n", b.String()); diff != "" {
		t.Error(diff)
	}
}
