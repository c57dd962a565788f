package model

import (
	"strings"
)

// An Ability is an ability or a spell: something to learn, and a home for roll
// tables. One that an action requires exists without a table.
type Ability struct {
	Name       string  `toml:"name"`
	Kind       string  `toml:"kind"`   // a label
	School     string  `toml:"school"` // a label
	Damage     *Amount `toml:"damage"`
	DamageKind string  `toml:"damage_kind" ref:"damage kind"`
	Healing    *Amount `toml:"healing"`
	Notes
}

// An InvocationScheme is a vocabulary whose phrases stand for actions.
type InvocationScheme struct {
	Name          string                       `toml:"name"`
	Kind          string                       `toml:"kind" enum:"token_sequence"`
	Tokens        []string                     `toml:"tokens,required"`
	Separator     string                       `toml:"separator" default:" "`
	MaxTokens     int                          `toml:"max_tokens" min:"1"` // 0: no limit
	CaseSensitive bool                         `toml:"case_sensitive"`
	Lexicon       map[string]map[string]string `toml:"lexicon"` // for display
	Notes
}

// Same reports whether the scheme reads two tokens or phrases alike.
func (s *InvocationScheme) Same(a, b string) bool {
	return a == b || !s.CaseSensitive && strings.EqualFold(a, b)
}

// An Invocation binds a phrase to an action.
type Invocation struct {
	Scheme   string   `toml:"scheme,required" ref:"invocation scheme"`
	Sequence []string `toml:"sequence,required"`
}

// Invoked returns the id of the action that a phrase such as "LO VI" stands for.
func (r *Rules) Invoked(phrase string) (id string, ok bool) {
	phrase = strings.Join(strings.Fields(phrase), " ")
	for _, id := range r.InvokedActions {
		for _, bound := range r.Actions[id].Invocations {
			s := r.InvocationSchemes[bound.Scheme]
			if s != nil && (s.Same(phrase, strings.Join(bound.Sequence, " ")) || s.Same(phrase, strings.Join(bound.Sequence, s.Separator))) {
				return id, true
			}
		}
	}
	return "", false
}
