package scenarios

import (
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/model"
)

// JSONSchema returns the JSON Schema of a scenario file, for editors.
func JSONSchema() []byte {
	s := decode.Schema[format]()
	s.Properties["rules"] = decode.Schema[model.Rules]()
	s.Properties["rules"].Definitions = nil
	return s.Document("Balance Lab scenario")
}
