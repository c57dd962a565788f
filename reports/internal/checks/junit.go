package checks

import (
	"io"

	"github.com/balancelab/balancelab/reports/internal/junit"
	"github.com/balancelab/balancelab/sim/gates"
)

// WriteJUnit writes a test suite for each scenario.
func WriteJUnit(w io.Writer, r *gates.Report) error {
	var suites []*junit.Suite
	for _, s := range r.Scenarios {
		suite := junit.NewSuite(s.Source)
		for _, c := range casesOf(s) {
			suite.Add(junit.Test{Name: c.name, Class: s.Source, File: c.file, Line: c.line}, string(c.verdict), c.text, c.body())
		}
		suites = append(suites, suite)
	}
	return junit.Write(w, "balance check", suites...)
}
