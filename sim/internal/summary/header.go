// Package summary writes the parts of a result that are not figures: its header, who
// fought, and the warnings.
package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/result"
)

// Header returns a scenario's result without its clock and its cells.
func Header(s *scenarios.Scenario, seed uint64, method result.Method) *result.Result {
	r := &result.Result{
		Format:    result.Format,
		Name:      s.Name(),
		Seed:      seed,
		Method:    method,
		Version:   version.String(),
		RulesHash: s.RulesHash(),
	}
	for _, axis := range s.Axes() {
		r.Axes = append(r.Axes, result.Axis{Name: axis.Name, Values: axis.Values})
	}
	for _, d := range inside.Of(s).Wanted().Defined {
		r.Definitions = append(r.Definitions, result.Definition{Name: d.Name, Formula: d.Text, Share: d.Share, Signed: d.Signed})
	}
	for _, e := range s.Expectations() {
		r.Expectations = append(r.Expectations, Expectation(e, s.Len()))
	}
	for _, d := range s.Warnings() {
		d.File = "" // a result holds no file's name, and does not depend on the order of lines
		r.Warnings = append(r.Warnings, result.Warning{Kind: result.WarnInput, Subject: d.Path, Message: d.Error()})
	}
	slices.SortFunc(r.Warnings, func(a, b result.Warning) int { return strings.Compare(a.Message, b.Message) })
	r.Warnings = slices.Compact(r.Warnings)
	return r
}

// At returns the place of the cell with this index.
func At(axes []result.Axis, cell int) result.At {
	at := make(result.At, len(axes))
	for i := len(axes) - 1; i >= 0; i-- {
		values := axes[i].Values
		at[i] = result.Coordinate{Axis: axes[i].Name, Value: values[cell%len(values)]}
		cell /= len(values)
	}
	return at
}

// CellName names a cell in an error: "cell 3 (dc=12)", or nothing without a matrix.
func CellName(axes []result.Axis, cell int) string {
	if len(axes) == 0 {
		return ""
	}
	return fmt.Sprintf("cell %d (%s)", cell, At(axes, cell))
}

// InCell starts an error, if there is one, with the name that CellName gave.
func InCell(name string, err error) error {
	if err == nil || name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
