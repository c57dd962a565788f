package rules

import (
	"io"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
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
	return tables.Export(w, r.resolved.Tree, class, separator)
}
