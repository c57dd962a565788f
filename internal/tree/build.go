package tree

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// An Entry is a key of a table and its value.
type Entry struct {
	Key   string
	Value *Node
}

// NewTable returns a table. Entries with a nil value are left out, and of two
// with the same key the later wins.
func NewTable(at Origin, entries ...Entry) *Node {
	n := &Node{kind: Table, origin: at}
	for _, e := range entries {
		if e.Value != nil {
			n.put(e.Key, e.Value)
		}
	}
	return n
}

// NewArray returns an array, which keeps items.
func NewArray(at Origin, items ...*Node) *Node {
	return &Node{kind: Array, origin: at, children: items}
}

// NewString returns a String.
func NewString(at Origin, s string) *Node { return &Node{kind: String, origin: at, scalar: s} }

// NewInt returns an Integer.
func NewInt(at Origin, i int64) *Node { return &Node{kind: Integer, origin: at, scalar: i} }

// NewFloat returns a Float.
func NewFloat(at Origin, f float64) *Node { return &Node{kind: Float, origin: at, scalar: f} }

// NewBool returns a Bool.
func NewBool(at Origin, b bool) *Node { return &Node{kind: Bool, origin: at, scalar: b} }

// From converts a Go value: a string, number, bool or *Node, or a slice or a
// string-keyed map of those. A map's keys are sorted.
func From(at Origin, value any) (*Node, error) {
	if n, ok := value.(*Node); ok && n != nil {
		return n, nil
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return NewString(at, v.String()), nil
	case v.Kind() == reflect.Bool:
		return NewBool(at, v.Bool()), nil
	case v.CanInt():
		return NewInt(at, v.Int()), nil
	case v.CanUint() && int64(v.Uint()) >= 0:
		return NewInt(at, int64(v.Uint())), nil
	case v.CanFloat():
		// By way of text, so that float32(0.1) stays 0.1.
		f, err := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), 64)
		return NewFloat(at, f), err
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		return fromSlice(at, v)
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return fromMap(at, v)
	}
	return nil, fmt.Errorf("%v is not a TOML value", value)
}

func fromSlice(at Origin, v reflect.Value) (*Node, error) {
	items := make([]*Node, v.Len())
	for i := range items {
		var err error
		if items[i], err = From(at, v.Index(i).Interface()); err != nil {
			return nil, err
		}
	}
	return NewArray(at, items...), nil
}

func fromMap(at Origin, v reflect.Value) (*Node, error) {
	values := map[string]any{}
	for key, value := range v.Seq2() {
		values[key.String()] = value.Interface()
	}
	table := NewTable(at)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		child, err := From(at, values[key])
		if err != nil {
			return nil, err
		}
		table.put(key, child)
	}
	return table, nil
}

// put sets a key of a table that nobody else can see yet.
func (n *Node) put(key string, value *Node) {
	if i := n.find(key); i >= 0 {
		n.children[i] = value
		return
	}
	n.keys, n.children = append(n.keys, key), append(n.children, value)
	if len(n.keys) < indexFrom {
		return
	}
	if n.index == nil {
		n.index = make(map[string]int, 2*len(n.keys))
	}
	for i := len(n.index); i < len(n.keys); i++ {
		n.index[n.keys[i]] = i
	}
}
