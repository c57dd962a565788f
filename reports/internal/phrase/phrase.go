// Package phrase has the words that several kinds of report share.
package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// Figure names what an expectation is about, such as "win.a over foe at level=3". With from it
// is a step: "the step in win.a from level=2 to 3".
func Figure(metric string, over []string, from, at result.At) string {
	if len(over) > 0 {
		metric += " over " + strings.Join(over, ", ")
	}
	if i := slices.IndexFunc(at, func(c result.Coordinate) bool { return len(from) > 0 && c.Axis == from[0].Axis }); i >= 0 {
		metric, at = "the step in "+metric+" from "+from.String()+" to "+result.Label(at[i].Value), slices.Concat(at[:i], at[i+1:])
	}
	return Placed(metric, at)
}

// Placed says where in the matrix a figure is, if there is a matrix.
func Placed(name string, at result.At) string {
	if len(at) == 0 {
		return name
	}
	return name + " at " + at.String()
}

// Counted writes "1 figure" or "2 figures".
func Counted[T int | int64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Numbers writes "1, 5, 10".
func Numbers(all []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(all), "[]"), " ", ", ")
}

// Value returns the cell of a value of an axis or a knob.
func Value(value any) document.Cell {
	switch value.(type) {
	case nil:
		return document.Text("unset")
	case int64, float64:
		return document.Cell{Text: result.Label(value), Numeric: true}
	}
	return document.Text(result.Label(value))
}
