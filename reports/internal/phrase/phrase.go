// Package phrase has the words that several kinds of report share.
package phrase

import (
	"slices"
	"strings"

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
	if len(at) == 0 {
		return metric
	}
	return metric + " at " + at.String()
}
