package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
	"github.com/balancelab/balancelab/rules/internal/source"
	"github.com/balancelab/balancelab/rules/internal/tables"
)

// A TableRow tells how a row of an ability table was read, once the ruleset's
// own keys for that action are laid over it.
type TableRow struct {
	File     string     `json:"file"`
	Line     int        `json:"line"`
	Action   string     `json:"action"`
	Class    string     `json:"class"`
	Level    int        `json:"level"`
	Cost     float32    `json:"cost"`
	CastDC   string     `json:"cast_dc,omitempty"`
	ResistDC string     `json:"resist_dc,omitempty"`
	Save     string     `json:"save,omitempty"`
	Damage   *TableRoll `json:"damage,omitempty"`
	Healing  *TableRoll `json:"healing,omitempty"`
}

// A TableRoll is the damage or healing of a row: the Min, Mean and Max of its dice
// and whole numbers, Plus the terms that depend on who uses it.
type TableRoll = tables.Roll

// TableRows returns the rows of the ruleset's own ability tables, in order.
func (r *Ruleset) TableRows() []TableRow {
	if misuse.Unmade(r) != nil {
		return nil
	}
	var rows []TableRow
	for _, row := range r.rows {
		if action := inside.Of(r).Model().Actions[row.Action]; action != nil {
			rows = append(rows, r.tableRow(row, action))
		}
	}
	return rows
}

func (r *Ruleset) tableRow(row tables.Row, action *model.Action) TableRow {
	read := TableRow{
		File: row.At.File, Line: row.At.Line, Action: row.Action, Class: row.Class, Level: row.Level,
		Cost:   action.Cost[inside.Of(r).Model().Attributes.Roles.Pool].Fixed,
		Damage: tables.RollOf(action.Result.Damage), Healing: tables.RollOf(action.Result.Healing),
	}
	if check := action.D20; check != nil {
		read.CastDC, read.ResistDC, read.Save = check.CastDC.Text, check.ResistDC.Text, check.Save
	}
	return read
}

// WriteTable writes the actions that a class unlocks as an ability table, with
// separator between cells. It returns a note for each action that has keys which
// a row cannot hold. Those survive if the table is read by a ruleset that extends r.
func (r *Ruleset) WriteTable(w io.Writer, class string, separator rune) ([]Diagnostic, error) {
	if err := misuse.Unmade(r, w); err != nil {
		return nil, err
	}
	table, notes, err := tables.Export(r.resolved.Tree, class)
	if err != nil {
		return nil, err
	}
	return notes, table.Write(w, separator)
}

// WriteWorkbook writes the whole ruleset, with all that it inherits, as an .xlsx workbook that
// [Load] reads as the same rules. It writes nothing if that cannot be done.
func (r *Ruleset) WriteWorkbook(w io.Writer) error {
	if err := misuse.Unmade(r, w); err != nil {
		return err
	}
	if r.lowered != nil {
		return errors.New("a workbook holds rules in schema 2, and these are in Eldiron's schema 1, which plays differently; export one class as CSV instead")
	}
	var sheets []workbook.Sheet
	for _, table := range tables.Layout(r.written) {
		sheets = append(sheets, table.Sheet())
	}
	var out bytes.Buffer
	if err := workbook.Write(&out, sheets...); err != nil {
		return err
	}
	if err := r.checkCopy(out.Bytes()); err != nil {
		return fmt.Errorf("a workbook cannot hold these rules: %w", err)
	}
	_, err := out.WriteTo(w)
	return err
}

// checkCopy reads a workbook, and names what it holds otherwise than the ruleset does.
func (r *Ruleset) checkCopy(data []byte) error {
	const name = "copy.xlsx"
	reader, err := source.Holding(name, data)
	if err != nil {
		return err
	}
	book, err := tables.ReadBook(name, reader)
	if err == nil {
		book, err = assemble(nil, book.Tree, reader)
	}
	if err != nil {
		return err
	}
	paths, changed := tree.Diff(r.written, book.Tree)
	for path := range changed.Leaves() {
		paths = append(paths, path)
	}
	var faults diag.List
	for _, path := range paths {
		faults = append(faults, r.written.Nearest(path...).Diagnose(path, "would not be read back as it is written"))
	}
	return faults.Err()
}
