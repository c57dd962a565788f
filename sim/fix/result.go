package fix

import (
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/tune"
)

// A Result is a fix, or the nearest to one that was found.
type Result struct {
	Format int `json:"format"`
	// Fixed says that with Changes, which may be none, the audit passes or every expectation is met.
	Fixed       bool   `json:"fixed"`
	Name        string `json:"name"`
	Seed        uint64 `json:"seed"`
	ConfirmedOn uint64 `json:"confirmed_on"` // the seed of the last verdict, which the search never played
	Version     string `json:"version"`
	RulesHash   string `json:"rules_hash"` // before the changes

	Changes []Change `json:"changes"`
	// Obstacles say what still fails, unless Fixed.
	Obstacles []string `json:"obstacles,omitempty"`
	// Edits say where the changes go, and Applied that they are written.
	Edits   []tune.Edit `json:"edits,omitempty"`
	Applied bool        `json:"applied"`
	// Override is the least TOML file that makes the changes.
	Override string `json:"override,omitempty"`

	// Before and After are a ruleset's audits. If Before fails by far, it is of fewer trials.
	Before *audit.Result `json:"before,omitempty"`
	After  *audit.Result `json:"after,omitempty"`
	// Goals are a scenario's expectations, before and after.
	Goals []tune.Goal `json:"goals,omitempty"`
}

// A Change gives a path of a scenario another value.
type Change struct {
	Path   string `json:"path"`
	Before any    `json:"before"`
	After  any    `json:"after"`
	Reason string `json:"reason"` // the figure that it was chosen to mend, as a clause
}
