package reports

import (
	"io"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/runs"
	"github.com/balancelab/balancelab/sim/result"
)

type door = inside.Door[internals]

// internals is what [inside.Of] returns for a report.
type internals struct{ *Report }

// jobSummary is a format of the reports that have [GitHub].
const jobSummary Format = "github-summary"

// WriteJobSummary writes Markdown that explains as many gates as a job summary holds.
func (r internals) WriteJobSummary(w io.Writer) error { return r.Write(w, jobSummary) }

// DrawAsEncounter makes the report of a run a short one, on what its first cell costs side a. Limited names
// the actions whose uses count as spent. Its page adds all the detail of [Run], and the text of the scenario.
func (r internals) DrawAsEncounter(run *result.Result, scenario string, limited []string) {
	r.describe = func() *document.Document { return runs.Encounter(run, scenario, limited) }
}
