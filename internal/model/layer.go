package model

import "github.com/balancelab/balancelab/internal/tree"

// A Layer is a named bundle of changes, such as a difficulty.
type Layer struct {
	Name  string      `toml:"name"`
	Order int         `toml:"order"` // lower goes first; equals go as selected
	Steps []LayerStep `toml:"steps"`
	Notes
}

// A LayerStep changes every value that its path or pattern reaches, in the order
// of these fields. Paths start at the scenario: rules.*, combatants.* or fight.*.
type LayerStep struct {
	Path     string     `toml:"path,required"`
	Set      *tree.Node `toml:"set"`
	Multiply *float64   `toml:"multiply"`
	Add      *float64   `toml:"add"`
	Round    string     `toml:"round" enum:"down nearest up none"` // default: nearest if the value was whole
	Minimum  *float64   `toml:"minimum"`
	Maximum  *float64   `toml:"maximum"`
}
