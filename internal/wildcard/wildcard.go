// Package wildcard chooses metrics by names in which * stands for any text.
package wildcard

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
)

// Matches reports whether a pattern names a metric.
func Matches(pattern, metric string) bool {
	// To path.Match a * stops at a /, which an id may hold. A malformed pattern matches only itself.
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(metric, "/", "\x00"))
	return matched || pattern == metric
}

// Select returns the known metrics that a pattern names, and fails if there are none.
func Select(pattern string, known []string) ([]string, error) {
	found := slices.DeleteFunc(slices.Clone(known), func(metric string) bool { return !Matches(pattern, metric) })
	if len(found) == 0 {
		return nil, fmt.Errorf("no metric %q%s", pattern, cmp.Or(diag.Hint(pattern, known), `; "*" shows them all`))
	}
	return found, nil
}
