package reports

import (
	"github.com/balancelab/balancelab/reports/internal/lab"
	"github.com/balancelab/balancelab/sim/tune"
)

// Tune returns a report on a tuning. Saved names the file that holds its override, if any does.
func Tune(r *tune.Result, saved string) *Report {
	return newReport(r, lab.Tuning{Result: r, Saved: saved}.Describe)
}
