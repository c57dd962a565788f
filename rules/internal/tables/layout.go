package tables

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

// This file lays a whole ruleset out as tables, with each number in a cell of its own.

// A Table is a header and the rows under it.
type Table struct {
	Name    string
	Keys    int // how many columns name a row
	Records [][]string
}

// widest is the most columns that one key of a section spreads over. A key that needs more, as
// do perks that each have a name of their own, would leave most cells empty, and goes to the settings.
const widest = 32

// fewest is how many entries earn a section a table.
const fewest = 3

// Layout returns the tables of a book that reads as some rules.
func Layout(rules *tree.Node) []Table {
	v := vocabularyOf(rules)
	abilities, rules := v.abilityTable(rules)
	tables := []Table{abilities}
	for _, section := range slices.Concat(usualSections, slices.DeleteFunc(sections(), func(section string) bool {
		return slices.Contains(usualSections, section) || rules.Get(section).Len() < fewest
	})) {
		var table Table
		if table, rules = v.sectionTable(rules, section); len(table.Records) > 1 || slices.Contains(usualSections, section) {
			tables = append(tables, table)
		}
	}
	settings := Table{Name: title(settingsTable), Keys: 1, Records: [][]string{{"key", valueColumn.name}}}
	for _, cell := range flatten(nil, key{shape: rulesShape}, tree.Merge(tree.Nest(tree.Path{"ruleset"}, rules.Get("ruleset")), rules)) {
		settings.Records = append(settings.Records, []string{cell.path.String(), cell.text})
	}
	return append(tables, settings)
}

// Sheet returns the table as a sheet of a workbook.
func (t Table) Sheet() workbook.Sheet {
	return workbook.Sheet{Name: t.Name, Keys: t.Keys, Rows: func(yield func([]workbook.Cell, bool) bool) {
		for i, record := range t.Records {
			cells := make([]workbook.Cell, len(record))
			for j, text := range record {
				cells[j] = workbook.Typed(text)
			}
			if !yield(cells, i == 0) {
				return
			}
		}
	}}
}

// A filled is the cell of a key.
type filled struct {
	path tree.Path
	text string
}

// flatten appends the cells that hold a value. Tables, and lists of them, are taken apart.
func flatten(cells []filled, k key, value *tree.Node) []filled {
	isList, _ := k.shape.IsList()
	switch {
	case value.Kind() == tree.Table && value.Len() > 0:
		for name, child := range value.Entries() {
			cells = flatten(cells, key{k.path.Child(name), k.shape.At(name)}, child)
		}
	case isList && slices.ContainsFunc(value.Items(), func(item *tree.Node) bool { return item.Kind() == tree.Table }):
		for i, item := range value.Items() {
			cells = flatten(cells, key{k.path.Index(i), k.shape.At("0")}, item)
		}
	case k.path != nil:
		cells = append(cells, filled{k.path, textOf(k, value)})
	}
	return cells
}

// spread returns a column for each key of some entries, in the order of the format. It also returns
// what is left of each entry, for want of room.
func spread(shape decode.Shape, entries []*tree.Node) (paths []tree.Path, rows [][]string, left []*tree.Node) {
	texts := make([]map[string]string, len(entries))
	byKey := map[string][]tree.Path{}
	for i, entry := range entries {
		texts[i] = map[string]string{}
		for _, cell := range flatten(nil, key{shape: shape}, entry) {
			texts[i][cell.path.String()] = cell.text
			if known := byKey[cell.path[0]]; len(known) <= widest || cell.path[0] == "attributes" {
				byKey[cell.path[0]] = withPath(known, cell.path)
			}
		}
	}
	maps.DeleteFunc(byKey, func(key string, paths []tree.Path) bool {
		first := slices.IndexFunc(entries, func(entry *tree.Node) bool { return entry.Get(key) != nil })
		shared := len(entries) < fewest || slices.ContainsFunc(entries[first+1:], func(entry *tree.Node) bool { return entry.Get(key) != nil })
		return key != "attributes" && (len(paths) > widest || len(paths) > widest/2 && !shared)
	})
	// Prose goes last, where its width is in nobody's way.
	for _, key := range append(slices.DeleteFunc(slices.Clone(shape.Keys()), func(key string) bool { return key == "description" }), "description") {
		paths = append(paths, byKey[key]...)
	}
	for i, entry := range entries {
		row := make([]string, len(paths))
		for j, path := range paths {
			if row[j] = texts[i][path.String()]; row[j] != "" {
				entry = entry.Delete(path[0])
			}
		}
		rows, left = append(rows, row), append(left, entry)
	}
	return paths, rows, left
}

// withPath adds a path, if it is new, after the last of those that share most of it.
func withPath(paths []tree.Path, path tree.Path) []tree.Path {
	if slices.ContainsFunc(paths, func(other tree.Path) bool { return slices.Equal(other, path) }) {
		return paths
	}
	for shared := len(path); shared > 0; shared-- {
		for i, other := range slices.Backward(paths) {
			if other.HasPrefix(path[:shared]...) {
				return slices.Insert(paths, i+1, path)
			}
		}
	}
	return append(paths, path)
}

// sectionTable returns a section's table, and the rules without what it holds.
func (v *vocabulary) sectionTable(rules *tree.Node, section string) (Table, *tree.Node) {
	shape, grouped := entryShape(section)
	table := Table{Name: title(section), Records: [][]string{{"id"}}}
	places := rules.Match(tree.Path{section, "*"})
	if grouped {
		table.Records[0], places = []string{groupColumn.name, "id"}, rules.Match(tree.Path{section, "*", "*"})
	}
	table.Keys = len(table.Records[0])
	places = slices.DeleteFunc(places, func(place tree.Path) bool {
		id := place[len(place)-1]
		return rules.Get(place...).Kind() != tree.Table || id == "" || id != oneLine(unguard(id)) || isComment(id) || isSummary(id) ||
			grouped && place[1] != strings.ToLower(place[1])
	})
	entries := make([]*tree.Node, len(places))
	for i, place := range places {
		entries[i] = rules.Get(place...)
	}
	paths, rows, left := spread(shape, entries)
	if paths == nil {
		paths = []tree.Path{{"name"}, {"description"}} // to start from
	}
	for _, path := range paths {
		heading := path.String()
		if short, err := v.keyOf(shape, path[len(path)-1]); err == nil && slices.Equal(short.path, path) {
			heading = path[len(path)-1]
		}
		table.Records[0] = append(table.Records[0], heading)
	}
	rest := map[string]*tree.Node{}
	for i, place := range places {
		if cmp.Or(rows[i]...) != "" { // an id alone would be a note
			table.Records, rest[place.String()] = append(table.Records, slices.Concat(place[1:], rows[i])), left[i]
		}
	}
	return table, rules.With(section, remainder(rules.Get(section), tree.Path{section}, table.Keys, rest))
}

// remainder returns a table in which some entries, so many steps down, are what is left of them.
// What that empties goes.
func remainder(n *tree.Node, at tree.Path, depth int, left map[string]*tree.Node) *tree.Node {
	if rest, changed := left[at.String()]; changed && rest.Len() == 0 {
		return nil
	} else if changed || depth == 0 || n.Len() == 0 {
		return cmp.Or(rest, n)
	}
	var entries []tree.Entry
	for id, child := range n.Entries() {
		entries = append(entries, tree.Entry{Key: id, Value: remainder(child, at.Child(id), depth-1, left)})
	}
	if table := tree.NewTable(n.Origin(), entries...); table.Len() > 0 {
		return table
	}
	return nil
}
