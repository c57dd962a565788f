package model

import (
	"slices"
	"strings"
)

// A RestRule is a kind of rest that the rooms of a crawl may name. Each member of the party gets
// its shares, then its charges, and then takes its steps.
type RestRule struct {
	Health   float64  `toml:"health" min:"0" max:"1"`
	Pool     float64  `toml:"pool" min:"0" max:"1"`
	Restores []string `toml:"restores,single" ref:"owner of charges"` // actions, and triggers as trigger.ID
	Steps    []Step   `toml:"steps,single" formula:"steps"`
	Notes
}

// OnRest is the event of a rest's own steps. No trigger of a ruleset waits for it.
const OnRest Event = "rest"

// Recharged returns the ids of all whose charges the rest restores or modifies.
func (r *RestRule) Recharged() []string {
	ids := slices.Clone(r.Restores)
	WalkSteps(r.Steps, nil, func(s *Step, _ []string) {
		for _, m := range s.Modify {
			if id, ok := strings.CutPrefix(m.State, "charges."); ok {
				ids = append(ids, id)
			}
		}
	})
	return ids
}
