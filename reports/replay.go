package reports

import (
	"encoding/json"
	"io"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/replays"
	"github.com/balancelab/balancelab/sim/result"
)

// JSONLines is a format of replays: a line that names the trial, then a line for each event.
const JSONLines Format = "jsonl"

// Replay returns a report on one trial.
func Replay(r *result.Replay) *Report {
	report := newReport(r, func() *document.Document { return replays.Describe(r) })
	report.direct[JSONLines] = func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		head := *r
		head.Events = nil
		if err := encoder.Encode(head); err != nil {
			return err
		}
		for _, event := range r.Events {
			if err := encoder.Encode(event); err != nil {
				return err
			}
		}
		return nil
	}
	return report
}
