package result

import (
	"reflect"

	"github.com/balancelab/balancelab/internal/jsonschema"
)

// JSONSchema returns the JSON Schema of a result file.
func JSONSchema() []byte {
	return jsonschema.Of(reflect.TypeFor[Result](), map[reflect.Type]reflect.Type{
		reflect.TypeFor[At]():      reflect.TypeFor[map[string]any](),
		reflect.TypeFor[Metrics](): reflect.TypeFor[map[string]Estimate](),
	}).Document("Balance Lab result")
}
