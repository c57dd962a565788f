package tables

import (
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/tree"
)

// A lesson is what a class must unlock to use an action. The zero lesson is none.
type lesson struct {
	list string // "abilities" or "spells"
	id   string
}

func lessonOf(action *tree.Node) lesson {
	if id := textAt(action, "requires", "ability"); id != "" {
		return lesson{"abilities", id}
	}
	if id := textAt(action, "requires", "spell"); id != "" {
		return lesson{"spells", id}
	}
	return lesson{}
}

const levelPrefix = "level_"

// levelOf returns the first level at which a class unlocks a lesson, or 0 if it never does.
func levelOf(class *tree.Node, l lesson) int {
	first := 0
	for key, grants := range class.Get("unlocks").Entries() {
		level, err := strconv.Atoi(strings.TrimPrefix(key, levelPrefix))
		if err == nil && (first == 0 || level < first) && slices.ContainsFunc(grants.Get(l.list).Items(), l.is) {
			first = level
		}
	}
	return first
}

func (l lesson) is(item *tree.Node) bool { return textAt(item) == l.id }

// teach returns a class that unlocks a lesson at the row's level, and at no other.
func teach(class *tree.Node, l lesson, row Row) *tree.Node {
	if l == (lesson{}) || levelOf(class, l) == row.Level {
		return class
	}
	unlocks := class.Get("unlocks")
	for key, grants := range unlocks.Entries() {
		if list := grants.Get(l.list); slices.ContainsFunc(list.Items(), l.is) {
			others := slices.DeleteFunc(slices.Clone(list.Items()), l.is)
			unlocks = unlocks.With(key, grants.With(l.list, tree.NewArray(list.Origin(), others...)))
		}
	}
	path := tree.Path{levelPrefix + strconv.Itoa(row.Level), l.list}
	if !mayEnter(class, append(tree.Path{"unlocks"}, path...)) {
		return class
	}
	items := append(unlocks.Get(path...).Items(), tree.NewString(row.At, l.id))
	return class.With("unlocks", set(unlocks, path, tree.NewArray(row.At, items...)))
}

// mayEnter reports whether there are only tables on the way to a list. Anything else is
// left as written, for the decoder to refuse.
func mayEnter(n *tree.Node, path tree.Path) bool {
	for _, key := range path {
		if n != nil && n.Kind() != tree.Table {
			return false
		}
		n = n.Get(key)
	}
	return n == nil || n.Kind() == tree.Array
}
