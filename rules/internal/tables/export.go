package tables

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// Export returns the actions that a class unlocks as a table, in order of level, and a note for
// each action with keys that its row does not hold.
func Export(rules *tree.Node, class string) (Table, diag.List, error) {
	v := vocabularyOf(rules)
	class, found := v.classes.find(class)
	if !found {
		return Table{}, nil, errors.New(diag.Unknown("class", class, v.classes.ids))
	}
	taught := taughtBy(rules, class)
	if len(taught) == 0 {
		return Table{}, nil, fmt.Errorf("class %q unlocks no actions; a table holds those that require an ability or a spell listed in its unlocks", class)
	}
	table, left := v.tableOf(rules, taught, false)
	var notes diag.List
	for i, row := range taught {
		if left[i].Len() > 0 {
			notes = append(notes, rules.Get("actions", row.Action).Diagnose(tree.Path{"actions", row.Action}, "a row cannot hold %s", keysOf(left[i])))
		}
	}
	return table, notes, nil
}

// taughtBy returns the actions that each of some classes unlocks, in the order of its unlocks.
func taughtBy(rules *tree.Node, classes ...string) (rows []Row) {
	actions := map[lesson][]string{}
	for id, action := range rules.Get("actions").Entries() {
		actions[lessonOf(action)] = append(actions[lessonOf(action)], id)
	}
	for _, class := range classes {
		type unlock struct {
			lesson
			level, position int
		}
		var unlocks []unlock
		for key, grants := range rules.Get("classes", class, "unlocks").Entries() {
			level, _ := strconv.Atoi(strings.TrimPrefix(key, levelPrefix)) // the rules have been checked
			for _, list := range []string{"abilities", "spells"} {
				for i, id := range texts(grants.Get(list)) {
					unlocks = append(unlocks, unlock{lesson{list, id}, level, i})
				}
			}
		}
		slices.SortStableFunc(unlocks, func(a, b unlock) int { return cmp.Or(a.level-b.level, a.position-b.position) })
		seen := map[lesson]bool{}
		for _, u := range unlocks {
			if !seen[u.lesson] {
				for _, id := range actions[u.lesson] {
					rows = append(rows, Row{Action: id, Class: class, Level: u.level})
				}
			}
			seen[u.lesson] = true
		}
	}
	return rows
}

// tableOf returns the table of some rows, and what is left of each action without its cells.
// In a book it names the classes, and its cells give each value exactly as it is written.
func (v *vocabulary) tableOf(rules *tree.Node, rows []Row, inBook bool) (Table, []*tree.Node) {
	cells, rests := make([]map[*column]string, len(rows)), make([]*tree.Node, len(rows))
	for i, row := range rows {
		cells[i], rests[i] = v.cellsOf(row, rules.Get("actions", row.Action), inBook)
	}
	paths, keyed, left := spread(actionShape(), rests)
	table := Table{Name: title(abilitiesTable), Keys: 1, Records: make([][]string, 1+len(rows))}
	order := slices.DeleteFunc(slices.Clone(columns), func(c *column) bool {
		return c == classColumn || !c.usual && !slices.ContainsFunc(cells, func(row map[*column]string) bool { return row[c] != "" })
	})
	if inBook {
		order, table.Keys = slices.Insert(order, 0, classColumn), 2
	}
	for _, c := range order {
		table.Records[0] = append(table.Records[0], c.name)
		for i := range rows {
			table.Records[1+i] = append(table.Records[1+i], cells[i][c])
		}
	}
	for _, path := range paths {
		heading := path.String()
		if _, named := headings[fold(heading)]; named || len(path) == 1 {
			heading = actionPrefix + heading
		}
		table.Records[0] = append(table.Records[0], heading)
	}
	for i := range rows {
		table.Records[1+i] = append(table.Records[1+i], keyed[i]...)
	}
	return table, left
}

// cellsOf returns an action's cells in the named columns, and what is left of it without them.
func (v *vocabulary) cellsOf(row Row, action *tree.Node, exact bool) (map[*column]string, *tree.Node) {
	name := displayName(row.Action, action)
	if exact {
		name = textAt(action, "name")
	}
	cells := map[*column]string{nameColumn: name, levelColumn: strconv.Itoa(row.Level), classColumn: row.Class}
	if idOf(name) != row.Action {
		cells[idColumn] = row.Action
	}
	rest := action.Delete("name")
	if lessonOf(action) == (lesson{"abilities", row.Action}) {
		rest = set(rest, tree.Path{"requires", "ability"}, nil)
	}
	for _, c := range columns {
		if c.path == nil {
			continue
		}
		value := action.Get(v.pathOf(c)...)
		text, held := c.write(value)
		if text = strings.TrimSpace(text); !held {
			continue
		}
		reader := cellReader{vocabulary: v, exact: true}
		if read, err := reader.value(c, text); err == nil && (!exact || tree.Equal(read, value) && reader.implied == nil && survives(text)) {
			cells[c], rest = text, set(rest, v.pathOf(c), nil)
		}
	}
	return cells, rest
}

// abilityTable returns the table of all that classes unlock, and the rules without what it holds.
// An action that would not be read back as it is stays among the others.
func (v *vocabulary) abilityTable(rules *tree.Node) (Table, *tree.Node) {
	rows := taughtBy(rules, rules.Get("classes").Keys()...)
	for {
		table, left := v.tableOf(rules, rows, true)
		rest := map[string]*tree.Node{}
		for i, row := range rows {
			rest[tree.Path{"actions", row.Action}.String()] = left[i]
		}
		own := rules.With("actions", remainder(rules.Get("actions"), tree.Path{"actions"}, 1, rest))
		read, all := v.readBack(table, own), len(rows)
		if rows = slices.DeleteFunc(rows, func(row Row) bool { return !tree.Equal(read[row.Action], rules.Get("actions", row.Action)) }); len(rows) == all {
			return table, withoutUnlocks(own, rules, rows)
		}
	}
}

// readBack returns the actions that a table gives beside a ruleset's own keys.
func (v *vocabulary) readBack(table Table, own *tree.Node) map[string]*tree.Node {
	records := make([]record, len(table.Records))
	for i, cells := range table.Records {
		records[i] = record{cells: cells, line: i + 1, row: i + 1}
	}
	s := sheet{merger: &merger{vocabulary: v, own: own, written: own, defined: map[string]*definition{}}, tab: table.Name}
	s.header = s.abilityHeader(records[0])
	s.readRows(slices.DeleteFunc(records[1:], s.isRemark))
	actions := map[string]*tree.Node{}
	for _, row := range s.Rows {
		actions[row.Action] = s.withOwnKeys(row, s.defined[row.Action].action)
	}
	return actions
}

// withoutUnlocks takes out of own the unlocks that rows give, where the rows alone restore them.
func withoutUnlocks(own, rules *tree.Node, rows []Row) *tree.Node {
	byClass := map[string][]Row{}
	for _, row := range rows {
		byClass[row.Class] = append(byClass[row.Class], row)
	}
	var classes []tree.Entry
	for id, class := range rules.Get("classes").Entries() {
		taught, bare := byClass[id], class
		for _, row := range taught {
			bare = set(bare, lessonOf(rules.Get("actions", row.Action)).path(row.Level), nil)
		}
		if tree.Equal(teach(bare, rules, taught), class) {
			classes = append(classes, tree.Entry{Key: id, Value: bare})
		}
	}
	return replaceIn(own, "classes", classes)
}

func displayName(id string, action *tree.Node) string {
	return cmp.Or(oneLine(textAt(action, "name")), oneLine(strings.ReplaceAll(id, "_", " ")), id)
}

// cellFor returns the cell of a file of text that holds a value. It is empty if none can.
func cellFor(c *column, value *tree.Node) (text string, held bool) {
	text, held = c.write(value)
	return guard(strings.TrimSpace(text)), held
}

func writePlain(value *tree.Node) (string, bool) {
	if n, ok := value.Number(); ok {
		return strconv.FormatFloat(n, 'f', -1, 64), true
	}
	return value.Text()
}

func writeList(value *tree.Node) (string, bool) {
	if ids := texts(value); value.Kind() == tree.Array && len(ids) == value.Len() {
		return strings.Join(ids, ", "), true
	}
	return value.Text()
}

func keysOf(table *tree.Node) string {
	var keys []string
	for path := range table.Leaves() {
		keys = append(keys, path.String())
	}
	return strings.Join(keys, ", ")
}

// Write writes the table as text, with a separator between its cells.
func (t Table) Write(w io.Writer, separator rune) error {
	// Without a byte order mark, Excel takes UTF-8 for a legacy encoding.
	if strings.ContainsFunc(strings.Join(slices.Concat(t.Records...), ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	records := make([][]string, len(t.Records))
	for i, record := range t.Records {
		for _, text := range record {
			if !numeral().MatchString(text) {
				text = guard(text)
			}
			records[i] = append(records[i], text)
		}
	}
	out := csv.NewWriter(w)
	out.Comma = separator
	return out.WriteAll(records)
}
