package rules

import (
	"slices"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/tables"
)

// Own returns the files on disk that the ruleset was loaded from, without those of its bases.
func (r internals) Own() []string { return r.own }

// Inherited returns the files on disk that its bases were loaded from.
func (r internals) Inherited() []string { return r.inherited }

// Cells returns the cells of the ruleset's own tables that are for a path.
func (r internals) Cells(path tree.Path) []tables.Cell {
	return tables.CellsOf(r.written, r.rows, path)
}

// Formulas returns the cells of workbooks whose formulas give a part of the rules.
func (r internals) Formulas() []tree.Origin { return tables.FormulasOf(r.written, r.rows) }

// Embedded returns the place of the rules inside the Eldiron project that they came from, as in
// game.eldiron#rules. It is empty if there is no project, or if Eldiron discards its rules.
func (r internals) Embedded() string {
	if r.project == nil || slices.Contains(r.own, r.project.Rules.Origin().File) {
		return ""
	}
	return r.project.Rules.Origin().File
}
