package tune

import (
	"github.com/balancelab/balancelab/internal/writeback"
	"github.com/balancelab/balancelab/sim/result"
)

// A Result is what tuning found. All its figures come from dice that the search never saw.
type Result struct {
	Format    int    `json:"format"`
	Name      string `json:"name"`
	Seed      uint64 `json:"seed"`
	FreshSeed uint64 `json:"fresh_seed"` // of the figures
	Version   string `json:"version"`
	RulesHash string `json:"rules_hash"` // before tuning

	// Met says that with Best every goal's whole interval is in its band.
	Met bool `json:"met"`
	// Best gives every knob's value, by path.
	Best map[string]any `json:"best"`
	// RunnerUp is the setting that missed next least, unless Met, if there is another.
	RunnerUp map[string]any `json:"runner_up,omitempty"`
	// Undecided says that the trials showed neither that Best fits, nor that all which were raced miss.
	Undecided bool `json:"undecided"`
	// Tried counts the settings that were played, and Exhaustive says that there are no others.
	Tried      int  `json:"tried"`
	Exhaustive bool `json:"exhaustive"`

	Knobs []Knob `json:"knobs"`
	Goals []Goal `json:"goals"`
	// Override is the least TOML file that makes the changes of Best.
	Override string `json:"override"`
	// Applied holds what `balance tune --apply` wrote. [Run] leaves it empty.
	Applied []Edit `json:"applied,omitempty"`
}

// An Edit is a value at a Path that is written to a File, at a Line or in a Cell, as New in place
// of Old. If that is not where the value came from it says Why, and whether the file is a new Override.
type Edit = writeback.Edit

// A Knob is a value that could be turned.
type Knob struct {
	Path    string `json:"path"`
	Before  any    `json:"before"` // nil if there was none
	Changed bool   `json:"changed"`
	// AtLimit says that it was turned to an end of its range.
	AtLimit bool `json:"at_limit,omitempty"`
	// Sweep shows the goals along its range, with the other knobs as in Best. It is there
	// only if it was asked for, and there are few goals, and few knobs that matter.
	Sweep []Point `json:"sweep,omitempty"`
}

// A Point is one value of a knob, and each goal's figure with its 95% interval.
type Point struct {
	Value   any               `json:"value"`
	Figures []result.Estimate `json:"figures"`
}

// A Goal is a target in one cell, or its average over some axes. The intervals of all
// goals hold together with a chance of 95%, so they are wider than those of a run.
type Goal struct {
	Metric  string    `json:"metric"`
	Share   bool      `json:"share"` // the metric is from 0 to 1
	AtLeast *float64  `json:"at_least,omitempty"`
	AtMost  *float64  `json:"at_most,omitempty"`
	At      result.At `json:"at"`
	Over    []string  `json:"over,omitempty"`
	// From is set if the goal is a step of a curve: the value of the axis before At's.
	From result.At `json:"from,omitempty"`

	Before   Figure  `json:"before"`
	After    Figure  `json:"after"`
	RunnerUp *Figure `json:"runner_up,omitempty"`
}

// A Figure is a goal's metric under one setting.
type Figure struct {
	result.Estimate
	Trials int64 `json:"trials"` // in each cell
	// Miss is how far the value is outside the band: 0 if it is inside, and for a metric
	// that is not a share, as a part of the band's upper edge or only edge.
	Miss float64 `json:"miss"`
	// Sure says that the whole interval is inside the band, or outside it.
	Sure bool `json:"sure"`
}
