package text

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter/renderer"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// Markdown writes doc as GitHub-flavoured Markdown.
func Markdown(w io.Writer, doc *document.Document) error {
	var parts []string
	if doc.Title != "" {
		parts = append(parts, "# "+escape(doc.Title)+"\n")
	}
	if len(doc.Facts) > 0 {
		parts = append(parts, prose(facts(doc, math.MaxInt)[0])+"\n")
	}
	for _, block := range flatten(doc.Blocks) {
		switch b := block.(type) {
		case document.Heading:
			parts = append(parts, "## "+escape(string(b))+"\n")
		case document.Paragraph:
			parts = append(parts, prose(string(b))+"\n")
		case document.Code:
			code := printable.Lines(strings.TrimRight(string(b), "\n"))
			fence := backticks(code, "```")
			parts = append(parts, fence+"\n"+code+"\n"+fence+"\n")
		case document.Notes:
			parts = append(parts, markdownNotes(b))
		case document.Table:
			parts = append(parts, markdownTable(b))
		}
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func markdownNotes(notes document.Notes) string {
	var b strings.Builder
	for _, n := range notes {
		b.WriteString("- ")
		if n.Label != "" {
			fmt.Fprintf(&b, "**%s:** ", escape(n.Label))
		}
		b.WriteString(prose(n.Text))
		if n.Detail != "" {
			b.WriteString("\\\n  " + prose(n.Detail))
		}
		if n.Command != "" {
			quote := backticks(n.Command, "`")
			fmt.Fprintf(&b, "\\\n  %s %s %[1]s", quote, printable.Line(n.Command))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func markdownTable(t document.Table) string {
	var b strings.Builder
	if t.Title != "" {
		b.WriteString("### " + escape(t.Title) + "\n\n")
	}
	g, line := newGrid(&b, renderer.NewMarkdown()), make([]string, len(t.Header))
	for column, header := range t.Header {
		g.addColumn(0, t.Numeric(column)) // so that each cell takes only the room that it needs
		line[column] = escape(header)
	}
	g.header(line)
	for row := range t.Rows {
		for column := range line {
			line[column] = markdownCell(t.Cell(row, column))
		}
		g.row(line)
	}
	return b.String()
}

func markdownCell(cell document.Cell) string {
	text := escape(strings.TrimSpace(cell.Text))
	if cell.Marked && text != "" {
		text = `\` + mark + "**" + text + "**"
	}
	if cell.Aside != "" {
		text += " " + escape(cell.Aside)
	}
	return text
}

const special = "\\`*_[]<>|~&#$"

var (
	// markup matches what is special anywhere in a line. An underscore inside a word is not, and
	// ids are full of them, so whole words are matched in order to be kept.
	markup     = lazy.Regexp("[[:alnum:]]+(?:_[[:alnum:]]+)+|[" + regexp.QuoteMeta(special) + "]")
	listMarker = lazy.Regexp(`^(\d*)([-+=.)])(\s|[-=]|$)`)
)

func escape(s string) string {
	if s = printable.Line(s); !strings.ContainsAny(s, special) {
		return s
	}
	return markup().ReplaceAllStringFunc(s, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
}

// prose escapes text that starts a line, where it could also start a list or a rule.
func prose(s string) string {
	return listMarker().ReplaceAllString(escape(strings.TrimSpace(s)), `$1\$2$3`)
}

// backticks returns a run of backticks, at least as long as least, that code does not hold.
func backticks(code, least string) string {
	for strings.Contains(code, least) {
		least += "`"
	}
	return least
}
