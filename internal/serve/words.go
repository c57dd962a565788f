package serve

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/internal/tree"
)

// describe names the value at a path in full, as in "Firebolt's cast DC".
func describe(text string) string {
	path, err := tree.ParsePath(text)
	if err != nil {
		return text
	}
	return spoken.Capital(spoken.Path(path))
}

// causes returns what is wrong with a field, without the places, as it stands beside the field.
func causes(err error) string {
	var all []string
	for _, d := range diag.From(err) {
		all = append(all, spoken.Capital(printable.Line(d.Message)))
	}
	return strings.Join(slices.Compact(all), ". ")
}
