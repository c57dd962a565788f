package reports

import (
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/runs"
	"github.com/balancelab/balancelab/sim/result"
)

// Encounter returns a short report on what the first cell of a run costs side a. Limited names the actions
// whose uses count as spent. Its page adds all the detail of [Run], and the text of the scenario.
func Encounter(r *result.Result, scenario string, limited []string) *Report {
	report, err := Run(r, RunOptions{})
	if err != nil {
		return &Report{err: err}
	}
	report.describe = func() *document.Document { return runs.Encounter(r, scenario, limited) }
	return report
}
