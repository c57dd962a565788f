package scenarios

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// An Expectation is a band that a metric should lie in.
type Expectation struct {
	Metric    string
	Low, High float64  // infinite on a side that is open
	Over      []string // the axes that the metric is averaged over, if any
	File      string
	Line      int

	where []condition
}

// Covers reports whether the expectation applies to the cell with an index.
func (e Expectation) Covers(cell int) bool {
	return !slices.ContainsFunc(e.where, func(holds condition) bool { return !holds(cell) })
}

// expectFormat is an [[expect]] table.
type expectFormat struct {
	Metric  string     `toml:"metric,required"`
	Between []float64  `toml:"between" limit:"1e15"`
	AtLeast *float64   `toml:"at_least" limit:"1e15"`
	AtMost  *float64   `toml:"at_most" limit:"1e15"`
	Over    []string   `toml:"over"`
	Where   *tree.Node `toml:"where"`
}

// Finish checks that there is one band, and that it is not empty.
func (f *expectFormat) Finish(report func(message string, path ...string)) {
	bounded := f.AtLeast != nil || f.AtMost != nil
	switch low, high := f.band(); {
	case f.Between == nil && !bounded:
		report("needs between = [LOW, HIGH], at_least or at_most")
	case f.Between != nil && bounded:
		report("give between, or at_least and at_most, not both", "between")
	case f.Between != nil && len(f.Between) != 2:
		report("must be two numbers, [LOW, HIGH]", "between")
	case low > high:
		report("the lower bound is above the upper one")
	}
}

func (f *expectFormat) band() (low, high float64) {
	if len(f.Between) == 2 {
		return f.Between[0], f.Between[1]
	}
	low, high = math.Inf(-1), math.Inf(1)
	if f.AtLeast != nil {
		low = *f.AtLeast
	}
	if f.AtMost != nil {
		high = *f.AtMost
	}
	return low, high
}

// newExpectations leaves out those that are only about values which a setting took
// off an axis.
func newExpectations(formats []expectFormat, tables *tree.Node, m matrix) ([]Expectation, error) {
	var all []Expectation
	var faults diag.List
	for i, f := range formats {
		table, at := tables.Items()[i], tree.Path{"expect"}.Index(i)
		e := Expectation{Metric: f.Metric, Over: f.Over, File: table.Origin().File, Line: table.Origin().Line}
		e.Low, e.High = f.band()
		for _, name := range f.Over {
			if m.named(name) == nil {
				faults = append(faults, table.Get("over").Diagnose(at.Child("over"), "%s", diag.Unknown("axis", name, m.names())))
			}
		}
		where, err := m.conditions(table.Get("where"), at.Child("where"))
		e.where, faults = where, append(faults, diag.From(err)...)
		switch {
		case e.coversAny(m.cells):
			all = append(all, e)
		case err == nil && !slices.ContainsFunc(m.axes, func(a *axis) bool { return a.changedUnder(table) }):
			faults = append(faults, table.Get("where").Diagnose(at.Child("where"), "no cell meets all its conditions"))
		}
	}
	return all, faults.Err()
}

func (e Expectation) coversAny(cells int) bool {
	for cell := range cells {
		if e.Covers(cell) {
			return true
		}
	}
	return false
}
