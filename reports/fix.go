package reports

import (
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/lab"
	"github.com/balancelab/balancelab/sim/fix"
)

// Fix returns a report on a fix: each change with its place and its reason, and the figures before and after.
func Fix(r *fix.Result) *Report {
	return newReport(r, func() *document.Document { return lab.Fix(r) })
}
