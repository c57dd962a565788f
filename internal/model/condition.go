package model

import "strings"

// A Condition is a lasting state of one combatant.
type Condition struct {
	Name            string         `toml:"name"`
	Duration        Variable[Span] `toml:"duration"`     // 0 lasts until removed
	MaxDuration     Span           `toml:"max_duration"` // the most time that it can have left; 0 is no limit
	Stacking        Stacking       `toml:"stacking" default:"refresh" enum:"refresh replace stack extend ignore"`
	MaxStacks       int            `toml:"max_stacks" min:"1" limit:"1000"` // default 99 when stacking, else 1
	ImmuneTraits    []string       `toml:"immune_traits"`
	PreventsActions bool           `toml:"prevents_actions"`
	Influence
	Periodic  *Periodic          `toml:"periodic" formula:"pulse"`
	Values    map[string]Formula `toml:"values,dice"`               // that it carries, worked out as it is applied
	EndsWith  string             `toml:"ends_with" ref:"condition"` // one of its source's
	Dismisses bool               `toml:"dismisses"`                 // its bearer leaves the fight when it ends
	Notes
}

// Stacking says what applying an active condition again does.
type Stacking string

// The stacking policies.
const (
	Refresh Stacking = "refresh"
	Replace Stacking = "replace"
	Stack   Stacking = "stack"
	Extend  Stacking = "extend"
	Ignore  Stacking = "ignore"
)

// A Modifier changes an effective attribute and leaves the stored one alone:
// (value + Σ add × stacks + value × Σ percent × stacks / 100) × Π multiply ^ stacks,
// then the strongest minimum and the strongest maximum.
type Modifier struct {
	Attribute string             `toml:"attribute,required" ref:"attribute"`
	Add       Variable[float32]  `toml:"add"`
	Percent   Variable[float32]  `toml:"percent"`
	Multiply  *Variable[float32] `toml:"multiply" min:"0"`
	Minimum   *float32           `toml:"minimum"`
	Maximum   *float32           `toml:"maximum"`
}

// Periodic effects pulse while a condition lasts, scaled by its stacks.
type Periodic struct {
	Interval     Span    `toml:"interval" min:"0.001"`
	On           Event   `toml:"on" enum:"turn_start turn_end round_start round_end used moved being_hit"` // of its bearer's, in place of an interval
	InitialDelay *Span   `toml:"initial_delay"`                                                            // absent: the interval
	Effects      []Pulse `toml:"effects"`
	Steps        []Step  `toml:"steps,single"`
}

// A Pulse is exactly one of damage, healing and an addition to a stored value.
type Pulse struct {
	Damage     Variable[float32] `toml:"damage" min:"0"`
	DamageKind string            `toml:"damage_kind" ref:"damage kind" default:"physical"`
	Healing    Variable[float32] `toml:"healing" min:"0"`
	Attribute  string            `toml:"attribute" ref:"attribute"`
	Resource   string            `toml:"resource" ref:"attribute"`
	Add        Variable[float32] `toml:"add"`
	Minimum    *float32          `toml:"minimum"`
	Maximum    *float32          `toml:"maximum"`
}

// Mirrors returns the condition, and the fact about it, that Eldiron shows in an
// attribute such as condition_burning_stacks. Both are empty for any other name.
func (r *Rules) Mirrors(attribute string) (id, fact string) {
	if rest, ok := strings.CutPrefix(attribute, "condition_"); ok {
		for _, fact := range []string{"stacks", "remaining", "tick_remaining", "source"} {
			if id, ok := strings.CutSuffix(rest, "_"+fact); ok && r.Conditions[id] != nil {
				return id, fact
			}
		}
	}
	return "", ""
}
