package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// maxCells is the limit on the product of the axes.
const maxCells = 1_000_000

// An Axis is one dimension of a scenario's matrix.
type Axis struct {
	Name string
	// Values holds strings, int64s, float64s, bools, []any and map[string]any.
	Values []any
}

// copyOf returns a value of an axis that shares nothing with it.
func copyOf(value any) any {
	switch v := value.(type) {
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = copyOf(item)
		}
		return list
	case map[string]any:
		table := make(map[string]any, len(v))
		for key, item := range v {
			table[key] = copyOf(item)
		}
		return table
	}
	return value
}

// axisFormat is a [[matrix]] table.
type axisFormat struct {
	Name   string        `toml:"name"`
	Path   []string      `toml:"path,required,single"`
	Values []*tree.Node  `toml:"values,single"`
	Range  *rangeFormat  `toml:"range"`
	Choose *chooseFormat `toml:"choose"`
}

// Finish checks that the axis has paths and exactly one source of values.
func (f *axisFormat) Finish(report func(message string, path ...string)) {
	switch {
	case len(f.Path) == 0:
		report("needs at least one path", "path")
	case f.Values != nil && f.Range != nil:
		report("give values or range, not both", "range")
	case f.Choose != nil && (f.Values != nil || f.Range != nil):
		report("makes the axis's values, so give neither values nor range with it", "choose")
	case len(f.Values) == 0 && f.Range == nil && f.Choose == nil:
		report("needs values = [...] with at least one value, or range = { from = 1, to = 10 }")
	}
}

type rangeFormat struct {
	From float64 `toml:"from,required"`
	To   float64 `toml:"to,required"`
	Step float64 `toml:"step" default:"1"`
}

// Finish checks that the range ends.
func (f *rangeFormat) Finish(report func(message string, path ...string)) {
	if f.Step == 0 || f.To != f.From && (f.To > f.From) != (f.Step > 0) {
		report(fmt.Sprintf("steps of %g never lead from %g to %g", f.Step, f.From, f.To), "step")
	}
}

// values counts in exact decimals, so that steps of 0.1 reach 0.3 and not
// 0.30000000000000004. It returns nil past maxCells.
func (f *rangeFormat) values() []any {
	exact := func(x float64) *big.Rat {
		r, _ := new(big.Rat).SetString(fmt.Sprint(x))
		return r
	}
	at, step, span := exact(f.From), exact(f.Step), exact(f.To)
	span.Quo(span.Sub(span, at), step)
	steps := new(big.Int).Quo(span.Num(), span.Denom())
	if steps.Cmp(big.NewInt(maxCells)) >= 0 {
		return nil
	}
	whole, values := at.IsInt() && step.IsInt(), make([]any, steps.Int64()+1)
	for i := range values {
		if whole {
			values[i] = at.Num().Int64()
		} else {
			values[i], _ = at.Float64()
		}
		at.Add(at, step)
	}
	return values
}

type axis struct {
	Axis
	paths    []tree.Path
	written  []*tree.Node  // nil for a range, whose values are many and plain
	choose   *chooseFormat // that made them, if any did
	table    *tree.Node    // the [[matrix]] table
	replaced []tree.Path   // the leaves of all its changes
	stride   int           // cells between one value and the next
}

// digit returns which of its values the axis has in a cell.
func (a *axis) digit(cell int) int { return cell / a.stride % len(a.Values) }

func (a *axis) value(digit int) *tree.Node {
	if a.written != nil {
		return a.written[digit]
	}
	at := a.table.Get("range").Origin()
	if whole, ok := a.Values[digit].(int64); ok {
		return tree.NewInt(at, whole)
	}
	return tree.NewFloat(at, a.Values[digit].(float64))
}

// changes returns what the axis does over all cells. One value stands for a range.
func (a *axis) changes() (all []change) {
	for digit := range max(len(a.written), 1) {
		for _, path := range a.paths {
			all = append(all, change{path, a.value(digit)})
		}
	}
	return all
}

// touches reports whether any of the axis's paths starts with one of the keys.
func (a *axis) touches(keys ...string) bool {
	return slices.ContainsFunc(a.paths, func(p tree.Path) bool { return slices.Contains(keys, p[0]) })
}

// sides are the paths of lists of combatants.
var sides = []tree.Path{{"fight", "a"}, {"fight", "b"}, {"crawl", "party"}, {"crawl", "rooms", "*", "enemies"}}

func newAxis(f axisFormat, table *tree.Node, at tree.Path) (*axis, error) {
	if f.Choose != nil {
		f.Values = f.Choose.parties(table.Get("choose", "from"))
	}
	a := &axis{written: f.Values, choose: f.Choose, table: table, stride: 1}
	for _, text := range f.Path {
		path, err := parsePath(text)
		if err == nil && !slices.Contains(cellKeys, path[0]) {
			err = fmt.Errorf("an axis cannot vary %q%s", path[0], diag.Hint(path[0], cellKeys))
		}
		if err == nil && f.Choose != nil && !slices.ContainsFunc(sides, func(side tree.Path) bool { return side.Matches(path) }) {
			err = errors.New("choose makes lists of combatants, so the path is fight.a, fight.b, crawl.party or a room's enemies")
		}
		if err != nil {
			return nil, table.Get("path").Diagnose(at.Child("path"), "%v", err)
		}
		a.paths = append(a.paths, path)
	}
	a.Name = cmp.Or(f.Name, a.paths[0][len(a.paths[0])-1])
	if f.Range != nil {
		if a.Values = f.Range.values(); a.Values == nil {
			return nil, table.Get("range").Diagnose(at.Child("range"), "is past the limit of %d cells", maxCells)
		}
	}
	seen := map[string]bool{}
	for _, v := range f.Values {
		if seen[v.String()] {
			return nil, v.Diagnose(at.Child("values"), "has %s twice", v)
		}
		seen[v.String()], a.Values = true, append(a.Values, v.Value())
	}
	a.replaced = a.leaves()
	return a, nil
}

// leaves returns the distinct paths of the values that the axis replaces.
func (a *axis) leaves() (paths []tree.Path) {
	for _, c := range a.changes() {
		paths = append(paths, c.leaves()...)
	}
	slices.SortFunc(paths, slices.Compare)
	return slices.CompactFunc(paths, slices.Equal)
}
