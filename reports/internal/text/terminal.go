// Package text draws a document for a terminal, as Markdown or as CSV.
package text

import (
	"io"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// width is the most columns that a line takes. Only commands and code, which must survive
// being copied, run longer.
const width = 100

// Terminal writes doc as plain text, with ANSI colours if colour is set.
func Terminal(w io.Writer, doc *document.Document, colour bool) error {
	t := terminal{colour: colour}
	t.wrapped("", doc.Title, bold)
	for _, line := range facts(doc, width) {
		t.wrapped("", line, styles[document.Muted])
	}
	t.blocks(doc.Blocks)
	_, err := io.WriteString(w, t.out.String())
	return err
}

type terminal struct {
	out    strings.Builder
	colour bool
}

// A style is the parameter of an ANSI escape, or empty.
type style string

const bold style = "1"

var styles = map[document.Tone]style{
	document.Muted: "2", document.Good: "36", document.Warning: "33", document.Bad: "1;31",
}

func (t *terminal) blocks(blocks []document.Block) {
	for _, block := range flatten(blocks) {
		t.gap()
		switch b := block.(type) {
		case document.Heading:
			t.wrapped("", string(b), bold)
		case document.Paragraph:
			t.wrapped("", string(b), "")
		case document.Code:
			t.out.WriteString(printable.Lines(strings.TrimRight(string(b), "\n")) + "\n")
		case document.Notes:
			for _, note := range b {
				t.note(note)
			}
		case document.Table:
			t.table(b)
		}
	}
}

func (t *terminal) note(n document.Note) {
	label := "-"
	if n.Label != "" {
		label = printable.Line(n.Label) + ":"
	}
	lines := wrap(label+" "+printable.Line(n.Text), width-2)
	t.out.WriteString(strings.Replace(strings.Join(lines, "\n  "), label, t.paint(label, styles[n.Tone]), 1) + "\n")
	t.wrapped("  ", n.Detail, styles[document.Muted])
	if n.Command != "" {
		t.out.WriteString("  " + printable.Line(n.Command) + "\n")
	}
}

// gap leaves an empty line, except at the top.
func (t *terminal) gap() {
	if t.out.Len() > 0 {
		t.out.WriteByte('\n')
	}
}

func (t *terminal) wrapped(indent, text string, s style) {
	for _, line := range wrap(printable.Line(text), width-len(indent)) {
		t.out.WriteString(indent + t.paint(line, s) + "\n")
	}
}

func (t *terminal) paint(text string, s style) string {
	if !t.colour || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// wrap breaks text into lines of at most limit columns, inside a word only if it must.
func wrap(text string, limit int) []string {
	if text != "" && widthOf(text) <= limit {
		return []string{text}
	}
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && widthOf(lines[last])+1+widthOf(word) <= limit {
			lines[last] += " " + word
			continue
		}
		start, used := 0, 0
		for i, r := range word {
			w := widthOf(string(r))
			if used += w; used > limit {
				lines = append(lines, word[start:i])
				start, used = i, w
			}
		}
		lines = append(lines, word[start:])
	}
	return lines
}

// flatten leaves the blocks that text can show.
func flatten(blocks []document.Block) []document.Block {
	var shown []document.Block
	for _, block := range blocks {
		switch b := block.(type) {
		case document.PageOnly:
		case document.Fold:
			shown = append(shown, flatten(b.Instead)...)
		case document.Group:
			shown = append(shown, flatten(b)...)
		case document.Figure:
			shown = append(shown, flatten(b.Instead)...)
		default:
			if !document.IsEmpty(b) {
				shown = append(shown, b)
			}
		}
	}
	return shown
}

// facts returns the document's facts on lines of at most limit columns, broken only between facts.
func facts(doc *document.Document, limit int) []string {
	var lines []string
	for _, fact := range doc.Facts {
		text := fact.Name + " " + fact.Short()
		if last := len(lines) - 1; last >= 0 && widthOf(lines[last]+" · "+text) <= limit {
			lines[last] += " · " + text
		} else {
			lines = append(lines, text)
		}
	}
	return lines
}
