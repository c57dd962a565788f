package rules

import (
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/jsonschema"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/rules/internal/eldiron"
)

// JSONSchema returns the JSON Schema of a file of rules, for editors. A file that says
// it is in schema 2 is held to that. Any other, which may be one part of a folder,
// may also have the keys of Eldiron's schema 1.
func JSONSchema() []byte {
	s := decode.Schema[model.Rules]()
	eldiron.Widen(s)
	having := func(key string, value *jsonschema.Schema) *jsonschema.Schema {
		return &jsonschema.Schema{Required: []string{key}, Properties: map[string]*jsonschema.Schema{key: value}}
	}
	s.If = having("ruleset", having("schema_version", &jsonschema.Schema{Enum: []string{"2"}}))
	s.Then = decode.Schema[model.Rules]()
	s.Then.Definitions = nil
	return s.Document("Balance Lab ruleset")
}
