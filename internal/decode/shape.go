package decode

import (
	"reflect"
	"strconv"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Shape is what may be written at one place of a format. It lets a source without types of its
// own, such as a sheet of cells, be read as the format needs.
type Shape struct {
	typ  reflect.Type
	rule *rule
}

// ShapeOf returns the shape of what decodes into a T.
func ShapeOf[T any]() Shape { return Shape{reflect.TypeFor[T](), &rule{}} }

// IsFree reports whether anything at all may be written, at any depth.
func (s Shape) IsFree() bool { return s.typ == reflect.TypeFor[*tree.Node]() }

func (s Shape) kind() reflect.Kind { return longForm(s.typ).Kind() }

// IsText reports whether only text will do.
func (s Shape) IsText() bool { return s.kind() == reflect.String }

// IsBool reports whether only true or false will do.
func (s Shape) IsBool() bool { return s.kind() == reflect.Bool }

// IsAttribute reports whether the value is that of an attribute, which may be of any plain kind.
func (s Shape) IsAttribute() bool { return s.typ == reflect.TypeFor[model.Value]() }

// IsShare reports whether the value is a number that is at most 1.
func (s Shape) IsShare() bool { return s.rule.max != nil && *s.rule.max == 1 }

// IsMap reports whether the keys are ids, and what they are ids of if the format says.
func (s Shape) IsMap() (noun string, ok bool) { return s.rule.keys, s.kind() == reflect.Map }

// IsList reports whether the value is a list, and whether one item may stand for it.
func (s Shape) IsList() (ok, single bool) {
	return s.kind() == reflect.Slice || s.kind() == reflect.Array, s.rule.single
}

// Keys returns the keys of a table that has fixed ones, in order.
func (s Shape) Keys() []string {
	if s.kind() != reflect.Struct {
		return nil
	}
	return layoutOf(longForm(s.typ)).keys
}

// Child returns the shape at a key, an id or an index. A list passes any other key to its item.
func (s Shape) Child(key string) (Shape, bool) {
	switch t := longForm(s.typ); {
	case s.IsFree():
		return s, true
	case t.Kind() == reflect.Map:
		return Shape{t.Elem(), s.rule}, true
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		item := Shape{t.Elem(), s.rule}
		if _, err := strconv.ParseUint(key, 10, 16); err == nil {
			return item, true
		}
		return item.Child(key)
	case t.Kind() == reflect.Struct && layoutOf(t).field(key) != nil:
		f := layoutOf(t).field(key)
		return Shape{f.typ, &f.rule}, true
	}
	return ShapeOf[*tree.Node](), false
}

// At returns the shape at a path. It is free where the format has no such path.
func (s Shape) At(path ...string) Shape {
	for _, key := range path {
		s, _ = s.Child(key)
	}
	return s
}
