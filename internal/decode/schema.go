package decode

import (
	"reflect"
	"slices"

	"github.com/balancelab/balancelab/internal/jsonschema"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Schema returns the JSON Schema of the trees that decode into a T. It requires no
// key, since a file may be one part of a whole or an override.
func Schema[T any]() *jsonschema.Schema {
	s := schemaOf(reflect.TypeFor[T](), &rule{})
	s.Definitions = map[string]*jsonschema.Schema{"step": structSchema(layoutOf(reflect.TypeFor[model.Step]()))}
	return s
}

func schemaOf(t reflect.Type, r *rule) *jsonschema.Schema {
	if _, ok := reflect.New(t).Interface().(variable); ok {
		formula := &jsonschema.Schema{Type: "string", Description: `A formula or dice, such as "1d4 + level".`}
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{schemaOf(t.Field(0).Type, r), formula}}
	}
	if t == reflect.TypeFor[model.Step]() {
		return &jsonschema.Schema{Ref: "#/definitions/step"} // steps hold steps
	}
	if s := specialSchema(t); s != nil {
		return s
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), r)
	case reflect.Struct:
		return structSchema(layoutOf(t))
	case reflect.Map:
		s := &jsonschema.Schema{Type: "object", Others: schemaOf(t.Elem(), r)}
		if t.Key().Kind() == reflect.Int {
			s.Names = &jsonschema.Schema{Pattern: "^level_[1-9][0-9]*$"}
		}
		return s
	case reflect.Slice:
		list := &jsonschema.Schema{Type: "array", Items: schemaOf(t.Elem(), r)}
		if r.single {
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{list.Items, {Type: "array", Items: schemaOf(t.Elem(), r)}}}
		}
		return list
	default:
		s := jsonschema.Plain(t)
		s.Minimum, s.Maximum = r.min, r.max
		if len(r.enum) > 0 {
			s.Enum = slices.Concat(r.enum, r.also)
		}
		if r.ref != "" {
			s.Description = "The id of a declared " + r.ref + "."
		}
		return s
	}
}

func structSchema(l *layout) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, Others: false}
	for _, f := range l.fields {
		s.Properties[f.key] = schemaOf(f.typ, &f.rule)
		s.Properties[f.key].Default = f.initial.Value()
	}
	if l.short != "" {
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{s, s.Properties[l.short]}}
	}
	return s
}

// specialSchema describes the types that have a written form of their own.
func specialSchema(t reflect.Type) *jsonschema.Schema {
	number := &jsonschema.Schema{Type: "number"}
	switch t {
	case reflect.TypeFor[*tree.Node]():
		return &jsonschema.Schema{}
	case reflect.TypeFor[model.Span]():
		return &jsonschema.Schema{Type: "number", Minimum: new(0.0), Maximum: new(float64(MaxUnits)), Description: "Seconds, or whole rounds."}
	case reflect.TypeFor[model.Length]():
		return &jsonschema.Schema{Type: "number", Maximum: new(float64(MaxUnits)), Description: "Tiles of one metre."}
	case reflect.TypeFor[model.Point]():
		return &jsonschema.Schema{Type: "array", Items: number, Description: "[x, y], in tiles."}
	case reflect.TypeFor[model.Value]():
		return &jsonschema.Schema{Type: []string{"number", "boolean", "string", "array"}}
	case reflect.TypeFor[model.Formula]():
		return &jsonschema.Schema{Type: []string{"number", "boolean", "string"}, Description: `A number, or a formula such as "10 + level / 2".`}
	case reflect.TypeFor[model.Range]():
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{number, schemaOf(reflect.TypeFor[rangeTable](), &rule{})}, Description: `Tiles, or "weapon".`}
	case reflect.TypeFor[model.Amount]():
		return &jsonschema.Schema{
			AnyOf:       []*jsonschema.Schema{{Type: []string{"integer", "string"}}, schemaOf(reflect.TypeFor[rollTable](), &rule{})},
			Description: `A number, dice such as "2d6+3", a roll table or the dotted path of one.`,
		}
	}
	return nil
}
