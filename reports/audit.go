package reports

import (
	"github.com/balancelab/balancelab/reports/internal/audits"
	"github.com/balancelab/balancelab/sim/audit"
)

// Audit returns a report on an audit: its findings, and then the figures behind them.
func Audit(r *audit.Result) *Report {
	view := audits.View{Result: r}
	report := newReport(r, view.Describe)
	report.direct[JUnit] = view.WriteJUnit
	return report
}
