package audits

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/junit"
	"github.com/balancelab/balancelab/sim/audit"
)

// WriteJUnit writes a test case for the verdict and one for each finding. Notes pass, and so do the
// findings that a baseline holds.
func (v View) WriteJUnit(w io.Writer) error {
	suite, review := junit.NewSuite(v.Name), cmp.Or(v.Review, &audit.Review{})
	add := func(name string, s audit.Severity, message string, more ...string) {
		suite.Add(junit.Test{Name: name, Class: v.Name}, string(s), message, strings.Join(append([]string{message}, more...), "\n"))
	}
	if review.Baseline == "" {
		add("verdict", v.Verdict, v.verdict().Text, v.verdict().Detail)
	} else {
		var moved []string
		for _, s := range review.Shifts {
			if s.Seen {
				moved = append(moved, told(s))
			}
		}
		add("baseline", review.Baseline, baselineTexts[review.Baseline], moved...)
	}
	met := map[string]int{}
	for _, f := range v.Findings {
		if review.Baseline != "" && !slices.ContainsFunc(review.Brought, func(b audit.Finding) bool { return b.Message == f.Message }) {
			f.Severity = audit.Note
		}
		name := f.Subject + ": " + string(f.Kind)
		if met[name]++; met[name] > 1 { // servers tell cases apart by name
			name = fmt.Sprintf("%s (%d)", name, met[name])
		}
		add(name, f.Severity, f.Message, f.Evidence, f.Command)
	}
	return junit.Write(w, "balance audit", suite)
}
