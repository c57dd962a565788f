package result

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/misuse"
)

// At places a cell: one coordinate for each axis, in the order of the axes. In JSON
// it is an object in the same order.
type At []Coordinate

// A Coordinate is one value of an [Axis].
type Coordinate struct {
	Axis  string
	Value any
}

// String returns the place as people read it, such as "dc=12, level=5". It is empty
// for the one cell of a scenario without a matrix.
func (at At) String() string {
	parts := make([]string, len(at))
	for i, c := range at {
		parts[i] = c.Axis + "=" + Label(c.Value)
	}
	return strings.Join(parts, ", ")
}

// Label returns a value of an [Axis] as people read it.
func Label(value any) string {
	var parts []string
	switch v := value.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []any:
		for _, item := range v {
			parts = append(parts, Label(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, key+"="+Label(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}

// MarshalJSON implements [json.Marshaler].
func (at At) MarshalJSON() ([]byte, error) {
	b := []byte{'{'}
	for i, c := range at {
		if i > 0 {
			b = append(b, ',')
		}
		value, err := jsonfile.Marshal(c.Value)
		if err != nil {
			return nil, fmt.Errorf("axis %s: %w", c.Axis, err)
		}
		b = append(append(jsonfile.AppendString(b, c.Axis), ':'), value...)
	}
	return append(b, '}'), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (at *At) UnmarshalJSON(data []byte) error {
	if err := misuse.Nil(at); err != nil {
		return err
	}
	*at = nil
	return jsonfile.Members(jsonfile.NewDecoder(data), func(axis string, d *json.Decoder) error {
		var value any
		err := d.Decode(&value)
		*at = append(*at, Coordinate{axis, asTOML(value)})
		return err
	})
}

// UnmarshalJSON implements [json.Unmarshaler]. Whole numbers become int64.
func (a *Axis) UnmarshalJSON(data []byte) error {
	if err := misuse.Nil(a); err != nil {
		return err
	}
	type fields Axis
	err := jsonfile.NewDecoder(data).Decode((*fields)(a))
	asTOML(a.Values)
	return err
}

// asTOML gives decoded numbers the types that they had in the scenario, in place.
func asTOML(value any) any {
	switch v := value.(type) {
	case json.Number:
		if whole, err := v.Int64(); err == nil {
			return whole
		}
		if number, err := v.Float64(); err == nil {
			return number
		}
	case []any:
		for i := range v {
			v[i] = asTOML(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = asTOML(v[key])
		}
	}
	return value
}
