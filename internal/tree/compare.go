package tree

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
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
	sum := sha256.Sum256(n.appendCanonical(nil))
	return hex.EncodeToString(sum[:])
}

func (n *Node) appendCanonical(b []byte) []byte {
	switch n.Kind() {
	case Table:
		b = strconv.AppendInt(append(b, '{'), int64(n.Len()), 10)
		keys := slices.Clone(n.keys)
		slices.Sort(keys)
		for _, key := range keys {
			b = n.Get(key).appendCanonical(append(b, quote(key)...))
		}
	case Array:
		b = strconv.AppendInt(append(b, '['), int64(n.Len()), 10)
		for _, item := range n.children {
			b = item.appendCanonical(b)
		}
	default:
		b = append(append(append(b, '='), n.String()...), ';')
	}
	return b
}
