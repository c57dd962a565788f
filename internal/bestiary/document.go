package bestiary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/tree"
)

// A table is keys and values in turn, in the order that they are written.
type table []any

// steps are a list of tables.
type steps = []table

// nodeOf returns nil for what is empty, which a table then leaves out.
func nodeOf(value any) *tree.Node {
	var at tree.Origin
	var items []*tree.Node
	switch v := value.(type) {
	case table:
		var entries []tree.Entry
		for pair := range slices.Chunk(v, 2) {
			entries = append(entries, tree.Entry{Key: pair[0].(string), Value: nodeOf(pair[1])})
		}
		if n := tree.NewTable(at, entries...); n.Len() > 0 {
			return n
		}
	case steps:
		for _, t := range v {
			items = append(items, nodeOf(t))
		}
		if len(items) == 1 {
			return items[0]
		}
	case []any:
		for _, item := range v {
			items = append(items, nodeOf(item))
		}
	case []string:
		for _, item := range v {
			items = append(items, nodeOf(item))
		}
	case *tree.Node:
		return v
	default:
		if value != nil && value != "" && value != false {
			n, _ := tree.From(at, value) // it is text, a number or true
			return n
		}
	}
	if items == nil {
		return nil
	}
	return tree.NewArray(at, items...)
}

// unlessZero is n, or nothing for 0.
func unlessZero(n int) any {
	if n == 0 {
		return nil
	}
	return n
}

// A document is the ruleset that is being written.
type document struct {
	base     *tree.Node
	body     strings.Builder
	defined  map[string]*tree.Node
	replaced []string // paths of the base, which must not show through
}

func newDocument(base *tree.Node) *document {
	return &document{base: base, defined: map[string]*tree.Node{}}
}

// define writes a definition. Creatures share one that is the same.
func (d *document) define(section, id string, t table) {
	path, n := tree.Path{section, id}, nodeOf(t)
	if d.defined[path.String()] != nil {
		return
	}
	d.defined[path.String()] = n
	if old := d.base.Get(path...); old != nil && !tree.Equal(old, n) {
		d.replaced = append(d.replaced, path.String())
	}
	fmt.Fprintf(&d.body, "\n[%s]\n", path)
	for key, value := range n.Entries() {
		text := value.String()
		if value.Kind() == tree.Array && len(text) > 110 && key != "traits" {
			text = "[\n"
			for _, item := range value.Items() {
				text += "  " + item.String() + ",\n"
			}
			text += "]"
		}
		fmt.Fprintf(&d.body, "%s = %s\n", key, text)
	}
}

func (d *document) String() string {
	head := "[ruleset]\nschema_version = \"2\"\nextends = \"srd5\"\n"
	if d.replaced != nil {
		head += "remove = " + nodeOf(d.replaced).String() + "\n"
	}
	return head + d.body.String()
}

// all joins tests, of which some may be empty.
func all(tests ...string) string {
	return strings.Join(slices.Compact(slices.DeleteFunc(slices.Clone(tests), func(test string) bool { return test == "" })), " && ")
}

func addOnce(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
