package decode

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/tree"
)

// Limits on numbers, far above real use. Within them no sum in a fight overflows.
const (
	MaxMagnitude = 1_000_000 // of any number, unless its field states another limit
	MaxUnits     = 100_000   // seconds, rounds or tiles
)

// A field is one key of a struct, with what its tags say.
type field struct {
	key      string
	index    []int
	typ      reflect.Type
	required bool
	short    bool
	nested   bool // a struct, which has defaults even if the key is absent
	initial  *tree.Node
	rule
}

// A rule is the part of a field's tags that reaches down through lists, maps
// and pointers to the values in them.
type rule struct {
	min, max          *float64
	limit             float64 // 0: the limit of the type
	enum, also        []string
	ref, keys         string
	formula           string
	single, seconds   bool
	text, whole, dice bool
}

// A layout lists the keys of a struct, those of embedded structs included.
type layout struct {
	fields []field
	keys   []string
	short  string // the key that a plain value stands for, if any
}

var layouts sync.Map // reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{}
	for _, sf := range reflect.VisibleFields(t) {
		if tag := sf.Tag.Get("toml"); tag != "" && tag != "-" {
			f := newField(sf)
			l.fields, l.keys = append(l.fields, f), append(l.keys, f.key)
			if f.short {
				l.short = f.key
			}
		}
	}
	layouts.Store(t, l)
	return l
}

func hasKeys(t reflect.Type) bool { return t.Kind() == reflect.Struct && len(layoutOf(t).fields) > 0 }

func (l *layout) field(key string) *field {
	if i := slices.Index(l.keys, key); i >= 0 {
		return &l.fields[i]
	}
	return nil
}

func newField(sf reflect.StructField) field {
	options := strings.Split(sf.Tag.Get("toml"), ",")
	has := func(option string) bool { return slices.Contains(options[1:], option) }
	f := field{
		key: options[0], index: sf.Index, typ: sf.Type, required: has("required"), short: has("short"), nested: hasKeys(sf.Type),
		rule: rule{
			min: numberTag(sf, "min"), max: numberTag(sf, "max"),
			enum: strings.Fields(sf.Tag.Get("enum")), also: strings.Fields(sf.Tag.Get("also")),
			ref: sf.Tag.Get("ref"), keys: sf.Tag.Get("keys"), formula: sf.Tag.Get("formula"),
			single: has("single"), seconds: has("seconds"), text: has("text"), whole: has("whole"), dice: has("dice"),
		},
	}
	if limit := numberTag(sf, "limit"); limit != nil {
		f.limit = *limit
	}
	if text, ok := sf.Tag.Lookup("default"); ok {
		var err error
		if f.initial, err = tree.ParseValue(tree.Origin{}, text); err != nil || sf.Type.Kind() == reflect.String {
			f.initial = tree.NewString(tree.Origin{}, text)
		}
	}
	return f
}

func numberTag(sf reflect.StructField, name string) *float64 {
	v, err := strconv.ParseFloat(sf.Tag.Get(name), 64)
	if err != nil {
		return nil
	}
	return &v
}

// Keys returns the keys of a struct, in the order of its fields.
func Keys[T any]() []string { return slices.Clone(layoutOf(reflect.TypeFor[T]()).keys) }
