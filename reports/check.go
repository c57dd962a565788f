package reports

import (
	"io"

	"github.com/balancelab/balancelab/reports/internal/checks"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/gates"
)

// The formats that only a report of a check has, but for JUnit, which an audit has too.
const (
	JUnit  Format = "junit"  // XML for a CI server, with a test case for each gate
	GitHub Format = "github" // workflow commands that annotate as many lines as GitHub shows
)

// Check returns a report on the verdicts of a suite.
func Check(r *gates.Report) *Report {
	report := newReport(r, func() *document.Document { return checks.Describe(r) })
	report.direct[JUnit] = func(w io.Writer) error { return checks.WriteJUnit(w, r) }
	report.direct[GitHub] = func(w io.Writer) error { return checks.WriteGitHub(w, r) }
	report.direct[jobSummary] = func(w io.Writer) error { return checks.WriteJobSummary(w, r) }
	return report
}
