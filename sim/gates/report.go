package gates

import "github.com/balancelab/balancelab/sim/result"

// A Verdict is the outcome of a gate, or the worst of several.
type Verdict string

// The verdicts, from best to worst.
const (
	Pass      Verdict = "pass"      // the interval is inside the band
	Undecided Verdict = "undecided" // it still straddled an edge when the trials ran out
	Fail      Verdict = "fail"      // it is outside
)

func worse(a, b Verdict) Verdict {
	if a == Fail || b == Pass {
		return a
	}
	return b
}

// A Report is the outcome of checking a suite.
type Report struct {
	Format  int     `json:"format"`
	Version string  `json:"version"`
	Verdict Verdict `json:"verdict"`
	// ErrorBudget bounds the chance that luck gave any gate a wrong pass or fail, or
	// showed any drift that is not there.
	ErrorBudget float64    `json:"error_budget"`
	Scenarios   []Scenario `json:"scenarios"`
}

// A Scenario is the outcome for one scenario or saved result.
type Scenario struct {
	Name      string      `json:"name"`
	Source    string      `json:"source"` // its path or bundled name
	Seed      uint64      `json:"seed"`
	RulesHash string      `json:"rules_hash"`
	Saved     bool        `json:"saved,omitempty"` // a result, judged without playing
	Gates     []Gate      `json:"gates,omitempty"` // by expectation, then by cell
	Baseline  *Comparison `json:"baseline,omitempty"`
}

// A Gate is one expectation in one cell, or in the average of several.
type Gate struct {
	Verdict Verdict   `json:"verdict"`
	Metric  string    `json:"metric"`
	Cells   []int     `json:"cells"` // one, unless it is an average
	At      result.At `json:"at"`
	Over    []string  `json:"over,omitempty"` // the axes that are averaged over, which At lacks
	// Figure has the interval that the verdict rests on, which is wider than 95%.
	Figure  result.Estimate `json:"figure"`
	Trials  int64           `json:"trials"` // in each cell
	AtLeast *float64        `json:"at_least,omitempty"`
	AtMost  *float64        `json:"at_most,omitempty"`
	File    string          `json:"file,omitempty"` // of the expectation
	Line    int             `json:"line,omitempty"`
	Replay  string          `json:"replay,omitempty"` // a command that shows a telling trial, unless it passed
	Share   bool            `json:"share,omitempty"`  // the metric is from 0 to 1
	// From is set if the gate is on a step of a curve. It is the value of the axis before At's,
	// and Before is its cells, whose metric Figure has had subtracted.
	From   result.At `json:"from,omitempty"`
	Before []int     `json:"before,omitempty"`
}

// A Comparison sets a scenario's figures against its baseline's.
type Comparison struct {
	Verdict   Verdict `json:"verdict"`
	File      string  `json:"file"`
	Strict    bool    `json:"strict,omitempty"`
	Tolerance float64 `json:"tolerance"`
	Updated   bool    `json:"updated,omitempty"` // the file was written, which accepts all below
	Figures   int     `json:"figures"`           // how many were compared
	Drifts    []Drift `json:"drifts,omitempty"`  // outcomes first, then the largest
	// Mismatches are other differences that fail, such as a cell that only one has.
	Mismatches []string `json:"mismatches,omitempty"`
	// RulesChanged is set if the rules hash differs. Changes says how, if both hold rule values.
	RulesChanged bool     `json:"rules_changed,omitempty"`
	Changes      []Change `json:"changes,omitempty"`
}

// A Drift is a figure that moved by more than the tolerance.
type Drift struct {
	Verdict Verdict   `json:"verdict"` // Undecided if noise could explain it
	Metric  string    `json:"metric"`
	Cell    int       `json:"cell"`
	At      result.At `json:"at"`
	Before  float64   `json:"before"`
	After   float64   `json:"after"`
}

// A Change is a rule value that differs from the baseline's. An empty side lacks it.
type Change struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
}
