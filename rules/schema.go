package rules

import (
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/model"
)

// JSONSchema returns the JSON Schema of a file of schema 2 rules, for editors.
func JSONSchema() []byte { return decode.Schema[model.Rules]().Document("Balance Lab ruleset") }
