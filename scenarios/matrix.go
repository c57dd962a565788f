package scenarios

import (
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// A matrix is the product of its axes. The last varies fastest.
type matrix struct {
	axes  []*axis
	cells int
}

func newMatrix(formats []axisFormat, tables *tree.Node) (matrix, error) {
	m := matrix{cells: 1}
	var faults diag.List
	for i, f := range formats {
		a, err := newAxis(f, tables.Items()[i], tree.Path{"matrix"}.Index(i))
		if err == nil {
			err = m.add(a)
		}
		faults = append(faults, diag.From(err)...)
	}
	return m, faults.Err()
}

func (m *matrix) add(a *axis) error {
	at := tree.Path{"matrix"}.Index(len(m.axes))
	if m.named(a.Name) != nil {
		return a.table.Nearest("name").Diagnose(at, "another axis is named %q; give this one a name of its own", a.Name)
	}
	if len(a.Values) > maxCells/m.cells {
		return a.table.Diagnose(at, "brings the matrix to %d cells, past the limit of %d", int64(m.cells)*int64(len(a.Values)), maxCells)
	}
	for _, earlier := range m.axes {
		for _, path := range earlier.replaced {
			if covers(a.replaced, path) {
				return a.table.Diagnose(at, "overwrites %s, which axis %q varies; join the two into one axis", path, earlier.Name)
			}
		}
		earlier.stride *= len(a.Values)
	}
	m.axes, m.cells = append(m.axes, a), m.cells*len(a.Values)
	return nil
}

// covers reports whether replacing the values at some paths replaces that at another.
func covers(replaced []tree.Path, path tree.Path) bool {
	return slices.ContainsFunc(replaced, func(p tree.Path) bool { return path.HasPrefix(p...) })
}

func (m *matrix) named(name string) *axis {
	if i := slices.IndexFunc(m.axes, func(a *axis) bool { return a.Name == name }); i >= 0 {
		return m.axes[i]
	}
	return nil
}

func (m *matrix) names() (names []string) {
	for _, a := range m.axes {
		names = append(names, a.Name)
	}
	return names
}

// driver returns the axis that overwrites the value at a path, or nil.
func (m *matrix) driver(path tree.Path) *axis {
	for _, a := range m.axes {
		if covers(a.replaced, path) {
			return a
		}
	}
	return nil
}

// probes returns a few cells that between them hold the values most likely to be
// wrong: the first cell, and from there each written value and the end of each range.
func (m *matrix) probes() []int {
	const mostOfAnAxis = 32
	cells := []int{0}
	for _, a := range m.axes {
		for digit := 1; digit < min(len(a.written), mostOfAnAxis); digit++ {
			cells = append(cells, digit*a.stride)
		}
		cells = append(cells, (len(a.Values)-1)*a.stride)
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}
