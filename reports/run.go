package reports

import (
	"cmp"
	"fmt"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/reports/internal/lab"
	"github.com/balancelab/balancelab/reports/internal/runs"
	"github.com/balancelab/balancelab/sim/result"
)

// RunOptions choose what a report of a run shows. JSON always holds the whole result.
type RunOptions struct {
	// Metrics are shown in place of the usual figures. In a name, * stands for any text.
	Metrics []string
	// Cell, if set, is the index of the one cell to show, in detail.
	Cell *int
	// Scenario is what follows "balance replay" in the commands that the report suggests.
	// The default is a placeholder and the result's seed.
	Scenario string
	// Over holds the names of axes to average out.
	Over []string
}

// Run returns a report on a run or a comparison.
// It fails if the options name a metric, cell or axis that r lacks.
func Run(r *result.Result, options RunOptions) (*Report, error) {
	if err := misuse.Nil(r); err != nil {
		return nil, err
	}
	if cell := *cmp.Or(options.Cell, new(0)); cell < 0 || cell >= len(r.Cells) {
		return nil, fmt.Errorf("no cell %d; the cells are 0 to %d", cell, len(r.Cells)-1)
	}
	if len(options.Metrics) == 0 && r.Measured != nil {
		options.Metrics = []string{"*"} // all that it has, as the usual figures would show the rest as 0
	}
	metrics, err := runs.Select(r, options.Metrics)
	if err != nil {
		return nil, err
	}
	scenario := cmp.Or(options.Scenario, fmt.Sprint("SCENARIO --seed ", r.Seed))
	view, err := runs.View{Result: r, Metrics: metrics, Cell: options.Cell, Scenario: scenario}.Over(options.Over)
	if err != nil {
		return nil, err
	}
	report := newReport(r, view.Describe)
	if r.Changes != nil {
		report.describe = lab.Diff{View: view}.Describe
	}
	report.direct[JSON] = r.WriteJSON
	return report, nil
}
