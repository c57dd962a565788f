package tree

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
)

// Equal reports whether two values are the same, whatever their origins and the
// order of their keys. 2 and 2.0 differ.
func Equal(a, b *Node) bool {
	switch {
	case a == b:
		return true
	case a.Kind() != b.Kind() || a.Len() != b.Len():
		return false
	case a.kind == Table:
		return !slices.ContainsFunc(a.keys, func(key string) bool { return !Equal(a.Get(key), b.Get(key)) })
	case a.kind == Array:
		return slices.EqualFunc(a.children, b.children, Equal)
	}
	return a.String() == b.String()
}

// Diff returns what turns table a into table b: the paths to delete, and then the
// least table to merge on.
func Diff(a, b *Node) (removed []Path, override *Node) {
	override = NewTable(b.Origin())
	for key := range a.Entries() {
		if b.Get(key) == nil {
			removed = append(removed, Path{key})
		}
	}
	for key, is := range b.Entries() {
		was := a.Get(key)
		if was == is || was.Kind() != Table || is.kind != Table {
			if !Equal(was, is) {
				override.put(key, is)
			}
			continue
		}
		gone, changed := Diff(was, is)
		for _, path := range gone {
			removed = append(removed, Path{key}.Child(path...))
		}
		if changed.Len() > 0 {
			override.put(key, changed)
		}
	}
	return removed, override
}

// Hash returns a SHA-256 digest, in hexadecimal, that is the same for Equal values.
func (n *Node) Hash() string {
	h := sha256.New()
	n.writeCanonical(h)
	return hex.EncodeToString(h.Sum(nil))
}

func (n *Node) writeCanonical(w io.Writer) {
	switch n.Kind() {
	case Table:
		fmt.Fprintf(w, "{%d", n.Len())
		for _, key := range slices.Sorted(slices.Values(n.keys)) {
			fmt.Fprint(w, quote(key))
			n.Get(key).writeCanonical(w)
		}
	case Array:
		fmt.Fprintf(w, "[%d", n.Len())
		for _, item := range n.children {
			item.writeCanonical(w)
		}
	default:
		fmt.Fprintf(w, "=%s;", n)
	}
}
