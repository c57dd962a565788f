package tree

import (
	"fmt"
	"slices"
)

// withChildren returns a copy of n whose children may be replaced. It shares
// n's keys until ownKeys is called.
func (n *Node) withChildren() *Node {
	c := *n
	c.children = slices.Clone(n.children)
	return &c
}

// ownKeys readies a copy for keys to be added.
func (n *Node) ownKeys() { n.keys, n.index = slices.Clip(n.keys), nil }

// At returns the same value with another origin. Its children keep theirs.
func (n *Node) At(origin Origin) *Node {
	c := *n
	c.origin = origin
	return &c
}

// With returns table n with one key set, or removed if value is nil. If n is not
// a table, an empty one takes its place.
func (n *Node) With(key string, value *Node) *Node {
	if n.Kind() != Table {
		return NewTable(value.Origin(), Entry{key, value})
	}
	if value == nil {
		return n.Delete(key)
	}
	c := n.withChildren()
	if n.find(key) < 0 {
		c.ownKeys()
	}
	c.put(key, value)
	return c
}

// Merge lays over on base: tables merge deeply, and any other value replaces
// what was there. Either may be nil.
func Merge(base, over *Node) *Node {
	if over == nil || over.kind == Table && base.Kind() == Table && over.Len() == 0 {
		return base
	}
	if over.kind != Table || base.Kind() != Table {
		return over
	}
	merged := base.withChildren()
	if slices.ContainsFunc(over.keys, func(key string) bool { return base.find(key) < 0 }) {
		merged.ownKeys()
	}
	for key, value := range over.Entries() {
		merged.put(key, Merge(base.Get(key), value))
	}
	return merged
}

// Set returns n with the value at path replaced. Missing tables are made, and
// take the place of any plain value on the way. It fails on an index that an
// array lacks.
func (n *Node) Set(path Path, value *Node) (*Node, error) {
	if len(path) == 0 {
		return value, nil
	}
	child, err := n.Get(path[0]).Set(path[1:], value)
	if err != nil {
		return nil, err
	}
	if n.Kind() != Array {
		return n.With(path[0], child), nil
	}
	i := n.find(path[0])
	if i < 0 {
		return nil, fmt.Errorf("no item %q in a list of %d; items are numbered from 0", path[0], n.Len())
	}
	c := n.withChildren()
	c.children[i] = child
	return c, nil
}

// Patch returns the least override that, merged onto n, lays value over what is
// at path. As merging replaces arrays, it holds the whole of any on the way.
func (n *Node) Patch(path Path, value *Node) (*Node, error) {
	if len(path) == 0 {
		return value, nil
	}
	if n.Kind() == Array {
		return n.Set(path, Merge(n.Get(path...), value))
	}
	child, err := n.Get(path[0]).Patch(path[1:], value)
	if err != nil {
		return nil, err
	}
	return NewTable(value.Origin(), Entry{path[0], child}), nil
}

// Nest returns value inside new tables, at path.
func Nest(path Path, value *Node) *Node {
	for _, key := range slices.Backward(path) {
		value = NewTable(value.Origin(), Entry{key, value})
	}
	return value
}

// Delete returns n without the value at path, or n itself if there is none.
func (n *Node) Delete(path ...string) *Node {
	if len(path) == 0 || n.Get(path...) == nil {
		return n
	}
	i, c := n.find(path[0]), n.withChildren()
	if len(path) > 1 {
		c.children[i] = c.children[i].Delete(path[1:]...)
		return c
	}
	if n.kind == Array {
		c.children = slices.Delete(c.children, i, i+1)
		return c
	}
	c = NewTable(n.origin)
	for key, child := range n.Entries() {
		if key != path[0] {
			c.put(key, child)
		}
	}
	return c
}
