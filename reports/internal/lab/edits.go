package lab

import (
	"cmp"
	"fmt"

	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/internal/writeback"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// written tells where changes were written, and why any is not where its value came from.
func written(edits []writeback.Edit) document.Block {
	table := document.Table{Header: []string{"written to", "value", "was", "is"}}
	for _, e := range edits {
		table.Add(document.Text(e.Place()), document.Text(e.Path), document.Text(cmp.Or(e.Old, "(new)")), document.Text(e.New))
	}
	return document.Group{table, diverted(edits)}
}

func diverted(edits []writeback.Edit) (notes document.Notes) {
	for _, e := range edits {
		switch {
		case e.Override:
			notes = append(notes, document.Note{
				Tone: document.Warning, Label: "override", Text: fmt.Sprintf("%s goes to %s, as %s.", e.Path, e.File, e.Why),
				Detail: "It counts only where a command is given --override " + shell.Word(e.File) + ", after any others.",
			})
		case e.Why != "":
			notes = append(notes, document.Note{Tone: document.Muted, Label: "new key", Text: fmt.Sprintf("%s goes to %s, as %s.", e.Path, e.File, e.Why)})
		}
	}
	return notes
}
