// Package tree holds TOML documents as immutable trees whose nodes know their
// file and line. An edit copies only the tables on its path, so a part that is
// unchanged is the same pointer before and after.
//
// A nil *Node is a value that is absent: every reading method accepts it.
package tree

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/diag"
)

// A Kind is the type of a value.
type Kind uint8

// The kinds of values.
const (
	Absent Kind = iota
	Table
	Array
	String
	Integer
	Float
	Bool
	Date // any date or time, kept as written
)

// String names the kind as a message to a designer would.
func (k Kind) String() string {
	return [...]string{"nothing", "a table", "a list", "text", "a whole number", "a decimal number", "true or false", "a date"}[k]
}

// An Origin is where a value was written. File may also be a flag, such as "--set".
type Origin struct {
	File string
	Line int // from 1; 0 if there is none. In a workbook it is the row.

	Sheet     string // in a workbook
	Column    int    // from 1, for a value in a cell of a workbook or a CSV file
	Separator rune   // between the cells of a CSV file
	Formula   bool   // a spreadsheet's formula works the cell out
	Merged    bool   // the cell covers others, which have its value too
}

// Cell returns the sheet and cell of a value in a workbook, as in "Classes!D5", and otherwise "".
func (o Origin) Cell() string {
	if o.Sheet == "" || o.Line == 0 {
		return o.Sheet
	}
	return o.Sheet + "!" + Letters(max(1, o.Column)) + strconv.Itoa(o.Line)
}

// Letters names a column, from 1, as a spreadsheet does: A to Z, then AA.
func Letters(column int) string {
	if column < 1 {
		return ""
	}
	return Letters((column-1)/26) + string(rune('A'+(column-1)%26))
}

// Diagnose returns a diagnostic about what was written here.
func (o Origin) Diagnose(path, message string) diag.Diagnostic {
	return diag.Diagnostic{Path: path, Message: message, File: o.File, Line: o.Line, Cell: o.Cell()}
}

// String returns "file:line" or "file:Sheet!D5".
func (o Origin) String() string { return o.Diagnose("", "").Place() }

// A Node is one value.
type Node struct {
	kind     Kind
	origin   Origin
	scalar   any            // string, int64, float64 or bool
	keys     []string       // of a table, in written order
	children []*Node        // of a table or an array
	index    map[string]int // of a table with many keys
}

// indexFrom is the number of keys at which a map beats a scan.
const indexFrom = 16

// Kind returns the type of the value.
func (n *Node) Kind() Kind {
	if n == nil {
		return Absent
	}
	return n.kind
}

// Origin returns where the value was written.
func (n *Node) Origin() Origin {
	if n == nil {
		return Origin{}
	}
	return n.origin
}

// Diagnose returns a diagnostic about this value, which is at path.
func (n *Node) Diagnose(path Path, format string, args ...any) diag.Diagnostic {
	return n.Origin().Diagnose(path.String(), fmt.Sprintf(format, args...))
}

func scalar[T any](n *Node, kind Kind) (value T, ok bool) {
	if n.Kind() != kind {
		return value, false
	}
	return n.scalar.(T), true
}

// Text returns the value of a String.
func (n *Node) Text() (string, bool) { return scalar[string](n, String) }

// Int returns the value of an Integer.
func (n *Node) Int() (int64, bool) { return scalar[int64](n, Integer) }

// Bool returns the value of a Bool.
func (n *Node) Bool() (value, ok bool) { return scalar[bool](n, Bool) }

// Number returns the value of an Integer or a Float.
func (n *Node) Number() (float64, bool) {
	if i, ok := n.Int(); ok {
		return float64(i), true
	}
	return scalar[float64](n, Float)
}

// Len returns the number of entries of a table or items of an array.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return len(n.children)
}

// Keys returns a table's keys in written order. The caller must not change them.
func (n *Node) Keys() []string {
	if n == nil {
		return nil
	}
	return slices.Clip(n.keys)
}

// Items returns an array's items. The caller must not change them.
func (n *Node) Items() []*Node {
	if n.Kind() != Array {
		return nil
	}
	return slices.Clip(n.children)
}

// Entries yields a table's keys and values in written order.
func (n *Node) Entries() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for i, key := range n.Keys() {
			if !yield(key, n.children[i]) {
				return
			}
		}
	}
}

// Get returns the value at a path below n, or nil.
func (n *Node) Get(path ...string) *Node {
	for _, key := range path {
		i := n.find(key)
		if i < 0 {
			return nil
		}
		n = n.children[i]
	}
	return n
}

// Nearest returns the value at a path, or else the deepest one on the way to it:
// the best place to report about a key that may not be written.
func (n *Node) Nearest(path ...string) *Node {
	for _, key := range path {
		next := n.Get(key)
		if next == nil {
			break
		}
		n = next
	}
	return n
}

// find returns the position of a key or an array index among the children, or -1.
func (n *Node) find(key string) int {
	switch {
	case n == nil:
	case n.kind == Array:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.children) {
			return i
		}
	case n.index == nil:
		return slices.Index(n.keys, key)
	default:
		if i, ok := n.index[key]; ok {
			return i
		}
	}
	return -1
}

// key returns the key or index of child i.
func (n *Node) key(i int) string {
	if n.kind == Array {
		return strconv.Itoa(i)
	}
	return n.keys[i]
}

// Value returns the value as a string, int64, float64, bool, []any or
// map[string]any, or nil if it is absent.
func (n *Node) Value() any {
	switch n.Kind() {
	case Absent:
		return nil
	case Table:
		table := make(map[string]any, len(n.keys))
		for key, child := range n.Entries() {
			table[key] = child.Value()
		}
		return table
	case Array:
		items := make([]any, len(n.children))
		for i, child := range n.children {
			items[i] = child.Value()
		}
		return items
	default:
		return n.scalar
	}
}
