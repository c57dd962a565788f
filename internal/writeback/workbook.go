package writeback

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

// editCell retypes one cell in the draft of a workbook.
func (p *plan) editCell(at tree.Origin, retype func(old string) (string, error)) error {
	switch {
	case at.Formula:
		return fmt.Errorf("%s holds a formula", at)
	case at.Merged:
		return fmt.Errorf("%s is merged, and gives other cells their value too", at)
	}
	if err := p.writable(at.File); err != nil {
		return err
	}
	data, drafted := p.drafts[at.File]
	if !drafted {
		data = p.saved[at.File]
	}
	book, err := workbook.Open(data)
	if err != nil {
		return err
	}
	old, err := book.Cell(at.Sheet, at.Line, at.Column)
	if err != nil {
		return err
	}
	text, err := retype(strings.TrimSpace(old.Text))
	if err != nil {
		return err
	}
	if data, err = workbook.Set(data, workbook.Edit{Sheet: at.Sheet, Row: at.Line, Column: at.Column, Text: text}); err != nil {
		return fmt.Errorf("%s: %w", at, err)
	}
	if err := p.movesNoOther(at, book, data); err != nil {
		return err
	}
	p.drafts[at.File] = data
	return nil
}

// movesNoOther refuses an edit that another value of the rules follows by a formula, since the
// game that was written would not be the game that was played.
func (p *plan) movesNoOther(edited tree.Origin, before *workbook.Book, data []byte) error {
	after, err := workbook.Open(data)
	if err != nil {
		return err
	}
	moved := map[string][]workbook.Cell{}
	for _, at := range inside.Of(p.scenario.Rules()).Formulas() {
		if at.File != edited.File {
			continue
		}
		if _, known := moved[at.Sheet]; !known {
			if moved[at.Sheet], err = after.Changed(before, at.Sheet); err != nil {
				return err
			}
		}
		if slices.ContainsFunc(moved[at.Sheet], func(c workbook.Cell) bool { return c.Row == at.Line && c.Column == at.Column }) {
			return fmt.Errorf("a change of %s would also change %s, by its formula", edited, at.Cell())
		}
	}
	return nil
}
