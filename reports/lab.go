package reports

import (
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/lab"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/fix"
	"github.com/balancelab/balancelab/sim/tune"
)

// Tune returns a report on a tuning. Saved names the file that holds its override, if any does.
func Tune(r *tune.Result, saved string) *Report {
	return newReport(r, lab.Tuning{Result: r, Saved: saved}.Describe)
}

// Sensitivity returns a report on what each knob is worth. For a comparison, see [Run].
func Sensitivity(r *compare.Ranking) *Report {
	return newReport(r, func() *document.Document { return lab.Sensitivity(r) })
}

// Fix returns a report on a fix: each change with its place and its reason, and the figures before and after.
func Fix(r *fix.Result) *Report {
	return newReport(r, func() *document.Document { return lab.Fix(r) })
}
