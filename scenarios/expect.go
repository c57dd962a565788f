package scenarios

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// An Expectation is a band that a metric should lie in or, with Along, each of its steps.
type Expectation struct {
	Metric    string
	Low, High float64  // infinite on a side that is open
	Over      []string // the axes that the metric is averaged over, if any
	File      string
	Line      int
	// Along, if set, is an axis. A step is the metric at one of its values less that at the one before.
	Along string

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

	Along   string   `toml:"along"`
	Trend   string   `toml:"trend" enum:"rising falling"`
	MinStep *float64 `toml:"min_step" limit:"1e15"`
	MaxStep *float64 `toml:"max_step" min:"0" limit:"1e15"`
}

// flat is the default min_step. No trials could show that a level stretch never dips at all.
const flat = -0.01

// Finish checks that there is one band, and that it is not empty.
func (f *expectFormat) Finish(report func(message string, path ...string)) {
	bounded := f.AtLeast != nil || f.AtMost != nil
	switch low, high := f.band(); {
	case f.Along == "" && (f.Trend != "" || f.MinStep != nil || f.MaxStep != nil):
		report(`needs along = "AXIS": the axis that the curve runs along`)
	case f.Along != "":
		f.finishCurve(report)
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

func (f *expectFormat) finishCurve(report func(message string, path ...string)) {
	switch low, high := f.band(); {
	case f.Between != nil || f.AtLeast != nil || f.AtMost != nil:
		report("takes trend, min_step and max_step; put a band on the metric itself in an [[expect]] of its own", "along")
	case f.Trend == "" && f.MaxStep == nil:
		report(`needs trend = "rising", trend = "falling" or max_step`, "along")
	case f.Trend == "" && f.MinStep != nil:
		report("needs a trend, to say which way", "min_step")
	case slices.Contains(f.Over, f.Along):
		report("cannot be averaged over as well", "along")
	case low > high:
		report("is above max_step", "min_step")
	}
}

func (f *expectFormat) band() (low, high float64) {
	if f.Along != "" {
		least, most := *cmp.Or(f.MinStep, new(float64(flat))), *cmp.Or(f.MaxStep, new(math.Inf(1)))
		switch f.Trend {
		case "rising":
			return max(least, -most), most
		case "falling":
			return -most, min(0-least, most)
		}
		return -most, most
	}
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
		e := Expectation{Metric: f.Metric, Over: f.Over, Along: f.Along, File: table.Origin().File, Line: table.Origin().Line}
		e.Low, e.High = f.band()
		for _, name := range f.Over {
			if m.named(name) == nil {
				faults = append(faults, table.Get("over").Diagnose(at.Child("over"), "%s", diag.Unknown("axis", name, m.names())))
			}
		}
		if f.Along != "" && m.named(f.Along) == nil {
			faults = append(faults, table.Get("along").Diagnose(at.Child("along"), "%s", diag.Unknown("axis", f.Along, m.names())))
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
