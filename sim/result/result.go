// Package result holds what simulations find, and the file that it is saved in.
//
// A result names no clock time, path, host or worker count, and its figures are
// rounded, so equal inputs give equal bytes on every platform.
package result

import "slices"

// Format is the version of the result file that this package writes.
const Format = 1

// partialFormat is that of a result with Measured. A reader of format 1 would take the metrics
// that it leaves out for 0.
const partialFormat = 2

// A Result is the figures of every cell of a scenario.
type Result struct {
	Format    int    `json:"format"`
	Name      string `json:"name"`
	Seed      uint64 `json:"seed"`
	Method    Method `json:"method"`
	Version   string `json:"version"`
	RulesHash string `json:"rules_hash"`
	Clock     string `json:"clock"` // "rounds" or "realtime"
	// IntervalVersion says how sampled intervals were drawn. From 1 they allow for events too
	// rare to have been seen; at 0 they are plainly Wilson's and Student's.
	IntervalVersion int `json:"interval_version,omitempty"`
	// Precision is the half-width that win rates were played to; 0 for a fixed number of trials.
	Precision float64 `json:"precision,omitempty"`
	// MaxTrials is set with Precision: the most trials that a cell could play.
	MaxTrials int64 `json:"max_trials,omitempty"`
	// BaseRulesHash is set in a comparison: the hash of the rules before the change.
	BaseRulesHash string `json:"base_rules_hash,omitempty"`
	// Changes is set in a comparison, whose every metric is changed minus unchanged.
	Changes      []string      `json:"changes,omitempty"`
	Axes         []Axis        `json:"axes,omitempty"`
	Definitions  []Definition  `json:"definitions,omitempty"`
	Expectations []Expectation `json:"expectations,omitempty"`
	Warnings     []Warning     `json:"warnings,omitempty"`
	// Rules is set in a baseline: the text of every rule value, by path.
	Rules map[string]string `json:"rules,omitempty"`
	// Measured is set in a baseline, whose cells hold these metrics and say nothing of any other.
	Measured []string `json:"measured,omitempty"`
	// Cells is the product of the axes; the last axis varies fastest.
	Cells []Cell `json:"cells"`
}

// A Method is the way that a result was found.
type Method string

// The methods.
const (
	MonteCarlo Method = "monte_carlo" // intervals are 95% confidence intervals
	Exact      Method = "exact"       // intervals bound the truncation error
)

// An Axis is one dimension of a matrix. Its values are TOML values: int64, float64,
// string, bool, []any or map[string]any.
type Axis struct {
	Name   string `json:"name"`
	Values []any  `json:"values"`
}

// An Expectation is a band that a metric should lie in. A nil bound is open.
type Expectation struct {
	Metric  string   `json:"metric"`
	AtLeast *float64 `json:"at_least,omitempty"`
	AtMost  *float64 `json:"at_most,omitempty"`
	Over    []string `json:"over,omitempty"`  // the axes that the metric is averaged over
	Cells   []int    `json:"cells,omitempty"` // ascending; nil for every cell
	// Along, if set, is an axis, and the band is for each step: the metric at one of its values less that at the one before.
	Along string `json:"along,omitempty"`
}

// Covers reports whether the expectation applies to the cell with this index.
func (e Expectation) Covers(cell int) bool {
	_, listed := slices.BinarySearch(e.Cells, cell)
	return listed || e.Cells == nil
}

// A Cell is the figures at one point of the matrix.
type Cell struct {
	At        At         `json:"at"`
	Trials    int64      `json:"trials,omitempty"` // 0 in an exact result
	Seats     []Seat     `json:"seats,omitempty"`
	Metrics   Metrics    `json:"metrics"`
	Before    Metrics    `json:"before,omitempty"` // in a comparison, the unchanged figures
	Durations *Durations `json:"durations,omitempty"`
	Notable   []Notable  `json:"notable,omitempty"`
	Warnings  []Warning  `json:"warnings,omitempty"`
	Digest    string     `json:"digest,omitempty"` // in a baseline, stands for the figures that are left out
	// Bounds holds each sampled percentile again, with an interval that is wide enough for any verdict.
	Bounds Metrics `json:"bounds,omitempty"`
}

// A Seat says who fought in one place, and how.
type Seat struct {
	Seat     string  `json:"seat"` // such as a1
	Name     string  `json:"name"`
	Priority []Entry `json:"priority,omitempty"`
}

// An Entry is one line of a priority list.
type Entry struct {
	Action   string `json:"action"`
	When     string `json:"when,omitempty"`
	Overdraw bool   `json:"overdraw,omitempty"`
}

// Durations describes how long fights last, in rounds or seconds. A percentile is
// the least duration that at least that share of fights do not exceed.
type Durations struct {
	Min       float64   `json:"min"`
	P5        float64   `json:"p5"`
	P25       float64   `json:"p25"`
	P50       float64   `json:"p50"`
	P75       float64   `json:"p75"`
	P95       float64   `json:"p95"`
	Max       float64   `json:"max"`
	Histogram Histogram `json:"histogram"`
}

// A Histogram gives the share of fights in each of its bins. Bin i starts at
// Start + i*Width and stops short of the next.
type Histogram struct {
	Start  float64   `json:"start"`
	Width  float64   `json:"width"`
	Shares []float64 `json:"shares"`
}

// A Notable is a trial worth replaying.
type Notable struct {
	Kind     NotableKind `json:"kind"`
	Trial    int64       `json:"trial"`
	Duration float64     `json:"duration"`
}

// A NotableKind says why a trial is worth replaying.
type NotableKind string

// The kinds of notable trial.
const (
	Shortest NotableKind = "shortest"
	Median   NotableKind = "median"
	Longest  NotableKind = "longest"
	Upset    NotableKind = "upset" // won by the side that wins less often
)

// A Warning says why figures may not mean what they seem to. Warnings of different
// cells that share a Kind and a Subject are about the same thing.
type Warning struct {
	Kind    WarningKind `json:"kind"`
	Subject string      `json:"subject,omitempty"`
	Message string      `json:"message"` // stands alone
}

// A WarningKind names a kind of Warning. Later versions may add kinds.
type WarningKind string

// The kinds of warning, each with its Subject.
const (
	WarnInput     WarningKind = "input"     // a path in the scenario or its rules
	WarnNote      WarningKind = "note"      // none: something known before play
	WarnTimeout   WarningKind = "timeout"   // none
	WarnStarved   WarningKind = "starved"   // a metric, such as starved.a1
	WarnUnused    WarningKind = "unused"    // a metric, such as uses.a1.firebolt
	WarnTactics   WarningKind = "tactics"   // a seat, whose priority list differs between two versions
	WarnLeftOut   WarningKind = "left_out"  // a metric that an exact result cannot hold
	WarnImprecise WarningKind = "imprecise" // none: there were too few trials
)
