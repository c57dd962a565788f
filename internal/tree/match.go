package tree

import (
	"iter"
	"slices"
	"strings"
)

// IsPattern reports whether any step holds a *.
func (p Path) IsPattern() bool {
	return slices.ContainsFunc(p, func(key string) bool { return strings.Contains(key, "*") })
}

// Matches reports whether path fits pattern p, in which * stands for any part of
// one step and a step of ** for any number of steps.
func (p Path) Matches(path Path) bool {
	return wildcard(p, path, "**", func(pattern, key string) bool {
		return pattern == key || wildcard([]byte(pattern), []byte(key), '*', func(a, b byte) bool { return a == b })
	})
}

// wildcard matches text against a pattern in which star stands for any run. It
// only ever backs up to the last star, so no pattern takes more than quadratic time.
func wildcard[T comparable](pattern, text []T, star T, fits func(p, t T) bool) bool {
	p, lastStar, resume := 0, -1, 0
	for t := 0; t < len(text); {
		switch {
		case p < len(pattern) && pattern[p] == star:
			lastStar, resume, p = p, t, p+1
		case p < len(pattern) && fits(pattern[p], text[t]):
			p, t = p+1, t+1
		case lastStar < 0:
			return false
		default:
			resume++
			p, t = lastStar+1, resume
		}
	}
	return !slices.ContainsFunc(pattern[p:], func(step T) bool { return step != star })
}

// Match returns the paths of the values below n that fit a pattern, in written order.
func (n *Node) Match(pattern Path) []Path {
	// Steps before the first ** can be followed without a search.
	fixed := slices.Index(pattern, "**")
	if fixed < 0 {
		fixed = len(pattern)
	}
	var found []Path
	n.walk(nil, func(path Path, _ *Node) bool {
		last := len(path) - 1
		if last < fixed && !pattern[last:last+1].Matches(path[last:]) {
			return false
		}
		if pattern.Matches(path) {
			found = append(found, slices.Clone(path))
		}
		return fixed < len(pattern) || len(path) < fixed
	})
	return found
}

// Leaves yields every value below n that is not a table with entries, in written
// order. An array is one leaf.
func (n *Node) Leaves() iter.Seq2[Path, *Node] {
	return func(yield func(Path, *Node) bool) {
		more := true
		n.walk(nil, func(path Path, child *Node) bool {
			if len(child.keys) > 0 {
				return more
			}
			more = more && yield(slices.Clone(path), child)
			return false
		})
	}
}

// walk visits the values below n, and those below each for which visit returns
// true. The path is only valid during the visit.
func (n *Node) walk(path Path, visit func(Path, *Node) bool) {
	for i := range n.Len() {
		if path := append(path, n.key(i)); visit(path, n.children[i]) {
			n.children[i].walk(path, visit)
		}
	}
}
