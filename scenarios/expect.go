package scenarios

import (
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// An Expectation is a band that a metric should lie in.
type Expectation struct {
	Metric    string
	Low, High float64 // infinite on a side that is open
	File      string
	Line      int

	where []selection
}

// A selection is some of the values of one axis.
type selection struct {
	axis   *axis
	digits []int
}

// Covers reports whether the expectation applies to the cell with an index.
func (e Expectation) Covers(cell int) bool {
	return !slices.ContainsFunc(e.where, func(s selection) bool { return !slices.Contains(s.digits, s.axis.digit(cell)) })
}

// expectFormat is an [[expect]] table.
type expectFormat struct {
	Metric  string                `toml:"metric,required"`
	Between []float64             `toml:"between" limit:"1e15"`
	AtLeast *float64              `toml:"at_least" limit:"1e15"`
	AtMost  *float64              `toml:"at_most" limit:"1e15"`
	Where   map[string]*tree.Node `toml:"where"`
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
		table := tables.Items()[i]
		e := Expectation{Metric: f.Metric, File: table.Origin().File, Line: table.Origin().Line}
		e.Low, e.High = f.band()
		for name, wanted := range table.Get("where").Entries() {
			s, problem := m.selection(name, wanted)
			if problem != "" {
				faults = append(faults, wanted.Diagnose(tree.Path{"expect"}.Index(i).Child("where", name), "%s", problem))
			}
			e.where = append(e.where, s)
		}
		if !slices.ContainsFunc(e.where, func(s selection) bool { return len(s.digits) == 0 }) {
			all = append(all, e)
		}
	}
	return all, faults.Err()
}

// selection finds one value, or each of a list of values, on an axis.
func (m *matrix) selection(name string, wanted *tree.Node) (s selection, problem string) {
	if s.axis = m.named(name); s.axis == nil {
		return s, diag.Unknown("axis", name, m.names())
	}
	values := wanted.Items()
	if len(values) == 0 || s.axis.find(wanted) >= 0 {
		values = []*tree.Node{wanted}
	}
	for _, v := range values {
		if digit := s.axis.find(v); digit >= 0 {
			s.digits = append(s.digits, digit)
		} else if !s.axis.overridden() {
			return s, "the axis is never " + v.String() + "; it is " + s.axis.sample()
		}
	}
	return s, ""
}

// find returns the digit of a value, or -1. Here 2 and 2.0 are alike.
func (a *axis) find(wanted *tree.Node) int {
	number, isNumber := wanted.Number()
	for digit := range a.Values {
		v := a.value(digit)
		if n, ok := v.Number(); isNumber && ok && n == number || tree.Equal(v, wanted) {
			return digit
		}
	}
	return -1
}

// overridden reports whether the axis's values come from elsewhere than its table.
func (a *axis) overridden() bool { return a.value(0).Origin().File != a.table.Origin().File }

// sample lists the first few values.
func (a *axis) sample() string {
	const few = 8
	var texts []string
	for digit := range min(len(a.Values), few) {
		texts = append(texts, a.value(digit).String())
	}
	if len(a.Values) > few {
		texts = append(texts, "...")
	}
	return strings.Join(texts, ", ")
}
