package tree

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Path leads from a node to one below it. A step into an array is a number from 0.
type Path []string

// pathStep is a step with what leads up to it: .key, ."key", .'key' or [index].
var pathStep = regexp.MustCompile(`^(?:\.\s*(?:([^.\[\]"'=\s](?:[^.\[\]"'=]*[^.\[\]"'=\s])?)|("(?:[^"\\]|\\.)*")|('[^']*'))|\[(\d+|\*)\])\s*`)

// ParsePath reads a path or a pattern, such as actions."fire bolt".cost,
// modifiers[0].add or modifiers.0.add.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := "." + text; rest != ""; {
		m := pathStep.FindStringSubmatch(rest)
		if m == nil {
			return nil, fmt.Errorf("%q is not a path; write keys with dots between them, as in actions.bolt.cooldown", text)
		}
		key := m[1] + m[4] + strings.Trim(m[3], "'")
		if m[2] != "" {
			var err error
			if key, err = strconv.Unquote(m[2]); err != nil {
				return nil, fmt.Errorf("%q is not a path: %s has a bad escape", text, m[2])
			}
		}
		if path, rest = append(path, key), rest[len(m[0]):]; len(path) > MaxDepth {
			return nil, fmt.Errorf("a path has more than the limit of %d steps", MaxDepth)
		}
	}
	return path, nil
}

// String returns the path as ParsePath reads it.
func (p Path) String() string {
	steps := make([]string, len(p))
	for i, key := range p {
		steps[i] = key
		if key == "" || strings.ContainsFunc(key, func(r rune) bool { return !isBare(r) && r != '*' }) {
			steps[i] = quote(key)
		}
	}
	return strings.Join(steps, ".")
}

// Child returns a new path with more steps.
func (p Path) Child(keys ...string) Path { return slices.Concat(p, keys) }

// Index returns a new path to item i of the array at p.
func (p Path) Index(i int) Path { return p.Child(strconv.Itoa(i)) }

// HasPrefix reports whether p is prefix or leads through it.
func (p Path) HasPrefix(prefix ...string) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}
