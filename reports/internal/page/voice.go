package page

import (
	"html/template"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
)

// A voice says the names in a page's text in words.
type voice struct{ spoken.Glossary }

func (v voice) funcs() template.FuncMap {
	return template.FuncMap{
		"text":     v.text,
		"phrase":   func(text string) template.HTML { return v.marked(text, false) },
		"sentence": func(text string) template.HTML { return v.marked(text, true) },
		"cell":     v.cell,
	}
}

// text is for attributes and charts, which can hold no markup.
func (v voice) text(text string) string {
	var all strings.Builder
	for words := range v.Say(text) {
		all.WriteString(words)
	}
	return printable.Line(all.String())
}

// marked keeps each name as the tip of its words, for whoever needs it in a command.
func (v voice) marked(text string, isSentence bool) template.HTML {
	var html strings.Builder
	for words, name := range v.Say(text) {
		if name == "" {
			html.WriteString(escaped(words))
			continue
		}
		if isSentence && html.Len() == 0 {
			words = spoken.Capital(words)
		}
		html.WriteString(`<span title="` + escaped(name) + `">` + escaped(words) + "</span>")
	}
	return template.HTML(html.String())
}

// cell lets a narrow screen break a path that has no words after its dots.
func (v voice) cell(text string) template.HTML {
	if strings.Count(text, ".") < 2 || strings.Contains(text, " ") || v.Glossary[text] != "" {
		return v.marked(text, false)
	}
	return template.HTML(strings.ReplaceAll(escaped(text), ".", ".<wbr>"))
}

func escaped(text string) string { return template.HTMLEscapeString(printable.Line(text)) }
