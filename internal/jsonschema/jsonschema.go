// Package jsonschema builds JSON Schemas, draft 7, which editors use for completion.
package jsonschema

import (
	"encoding/json"
	"reflect"
	"strings"
)

// A Schema describes the values allowed in one place.
type Schema struct {
	Draft       string             `json:"$schema,omitempty"`
	Definitions map[string]*Schema `json:"definitions,omitempty"` // of use only at the top of a document
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        any                `json:"type,omitempty"` // a name or a list of them
	Enum        []string           `json:"enum,omitempty"`
	Default     any                `json:"default,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Patterns    map[string]*Schema `json:"patternProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Names       *Schema            `json:"propertyNames,omitempty"`
	Others      any                `json:"additionalProperties,omitempty"` // false or a *Schema
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
	If          *Schema            `json:"if,omitempty"`
	Then        *Schema            `json:"then,omitempty"`
}

// At returns the schema of the values at a path of keys, in which * is any key of a map.
func (s *Schema) At(path ...string) *Schema {
	for _, key := range path {
		if key == "*" {
			s = s.Others.(*Schema)
		} else {
			s = s.Properties[key]
		}
	}
	return s
}

// Document returns s as a file of its own.
func (s Schema) Document(title string) []byte {
	s.Draft, s.Title = "http://json-schema.org/draft-07/schema#", title
	text, _ := json.MarshalIndent(s, "", "  ") // a Schema holds only what JSON can
	return append(text, '\n')
}

// Plain returns the schema of a string, a bool or a number. Any other type allows anything.
func Plain(t reflect.Type) *Schema {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		return &Schema{Type: "string"}
	case t.Kind() == reflect.Bool:
		return &Schema{Type: "boolean"}
	case zero.CanFloat():
		return &Schema{Type: "number"}
	case zero.CanInt() || zero.CanUint():
		return &Schema{Type: "integer"}
	}
	return &Schema{}
}

// Of returns the schema of what encoding/json writes for a type. A type that
// writes itself needs an entry in writtenAs: a type that is written the same way.
func Of(t reflect.Type, writtenAs map[reflect.Type]reflect.Type) *Schema {
	if other, ok := writtenAs[t]; ok {
		t = other
	}
	switch t.Kind() {
	case reflect.Pointer:
		return Of(t.Elem(), writtenAs)
	case reflect.Slice, reflect.Array:
		return &Schema{Type: "array", Items: Of(t.Elem(), writtenAs)}
	case reflect.Map:
		return &Schema{Type: "object", Others: Of(t.Elem(), writtenAs)}
	case reflect.Struct:
		s := &Schema{Type: "object", Properties: map[string]*Schema{}}
		for _, f := range reflect.VisibleFields(t) {
			if key, options, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" {
				s.Properties[key] = Of(f.Type, writtenAs)
				if !strings.Contains(options, "omit") {
					s.Required = append(s.Required, key)
				}
			}
		}
		return s
	default:
		return Plain(t)
	}
}
