package writeback

import (
	"fmt"
	"strings"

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
	p.drafts[at.File] = data
	return nil
}
