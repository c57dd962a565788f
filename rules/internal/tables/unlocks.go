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

// teach returns a class that unlocks the action of each row at the row's level, and at no other.
func teach(class, rules *tree.Node, rows []Row) *tree.Node {
	// A table may be long, so what is wanted is settled first, and each list is then made once.
	wanted := map[lesson]Row{}
	var moved []lesson
	for _, row := range rows {
		l := lessonOf(rules.Get("actions", row.Action))
		if _, again := wanted[l]; l != (lesson{}) && (again || levelOf(class, l) != row.Level) && mayEnter(class, l.path(row.Level)) {
			if wanted[l] = row; !again {
				moved = append(moved, l)
			}
		}
	}
	for key, grants := range class.Get("unlocks").Entries() {
		for name, list := range grants.Entries() {
			others := slices.DeleteFunc(slices.Clone(list.Items()), func(item *tree.Node) bool { return wanted[lesson{name, textAt(item)}].Level > 0 })
			if len(others) < len(list.Items()) {
				class = set(class, tree.Path{"unlocks", key, name}, tree.NewArray(list.Origin(), others...))
			}
		}
	}
	type shelf struct {
		level int
		list  string
	}
	added := map[shelf][]*tree.Node{}
	var shelves []shelf
	for _, l := range moved {
		at := shelf{wanted[l].Level, l.list}
		if added[at] == nil {
			shelves = append(shelves, at)
		}
		added[at] = append(added[at], tree.NewString(wanted[l].At, l.id))
	}
	for _, at := range shelves {
		path := lesson{list: at.list}.path(at.level)
		class = set(class, path, tree.NewArray(added[at][0].Origin(), append(class.Get(path...).Items(), added[at]...)...))
	}
	return class
}

// path returns the list of a class that unlocks a lesson at a level.
func (l lesson) path(level int) tree.Path {
	return tree.Path{"unlocks", levelPrefix + strconv.Itoa(level), l.list}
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
