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

// Export writes the actions that a class unlocks as a table, in order of level.
// It returns a note for each action with keys that a row cannot hold.
func Export(w io.Writer, rules *tree.Node, class string, separator rune) (diag.List, error) {
	v := vocabularyOf(rules)
	class, found := v.classes.find(class)
	if !found {
		return nil, errors.New(diag.Unknown("class", class, v.classes.ids))
	}
	taught := taughtBy(rules, class)
	if len(taught) == 0 {
		return nil, fmt.Errorf("class %q unlocks no actions; a table holds those that require an ability or a spell listed in its unlocks", class)
	}
	var rows []map[*column]string
	var notes diag.List
	for _, row := range taught {
		action := rules.Get("actions", row.Action)
		cells, rest := v.cellsOf(row, action)
		rows = append(rows, cells)
		if rest.Len() > 0 {
			notes = append(notes, action.Diagnose(tree.Path{"actions", row.Action}, "a row cannot hold %s", keysOf(rest)))
		}
	}
	return notes, write(w, rows, separator)
}

func taughtBy(rules *tree.Node, class string) []Row {
	var rows []Row
	for id, action := range rules.Get("actions").Entries() {
		if level := levelOf(rules.Get("classes", class), lessonOf(action)); level > 0 {
			rows = append(rows, Row{Action: id, Class: class, Level: level})
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Level, b.Level) })
	return rows
}

// cellsOf returns an action's cells, and what is left of it without them.
func (v *vocabulary) cellsOf(row Row, action *tree.Node) (map[*column]string, *tree.Node) {
	name := displayName(row.Action, action)
	cells := map[*column]string{nameColumn: guard(name), levelColumn: strconv.Itoa(row.Level)}
	if idOf(name) != row.Action {
		cells[idColumn] = guard(row.Action)
	}
	rest := action.Delete("name")
	if lessonOf(action).list == "abilities" {
		rest = set(rest, tree.Path{"requires", "ability"}, nil)
	} else {
		rest = set(rest, tree.Path{"requires", "spell"}, nil)
	}
	for _, c := range columns {
		if c.path == nil {
			continue
		}
		if text, held := cellFor(c, action.Get(v.pathOf(c)...)); held {
			cells[c], rest = text, set(rest, v.pathOf(c), nil)
		}
	}
	return cells, rest
}

func displayName(id string, action *tree.Node) string {
	return cmp.Or(oneLine(textAt(action, "name")), oneLine(strings.ReplaceAll(id, "_", " ")), id)
}

// cellFor returns the cell that holds a value. It is empty if none can.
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

func write(w io.Writer, rows []map[*column]string, separator rune) error {
	records := make([][]string, 1+len(rows))
	for _, c := range columns {
		if c.usual || slices.ContainsFunc(rows, func(cells map[*column]string) bool { return cells[c] != "" }) {
			records[0] = append(records[0], c.name)
			for i, cells := range rows {
				records[1+i] = append(records[1+i], cells[c])
			}
		}
	}
	// Without a byte order mark, Excel takes UTF-8 for a legacy encoding.
	if strings.ContainsFunc(strings.Join(slices.Concat(records...), ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	out := csv.NewWriter(w)
	out.Comma = separator
	return out.WriteAll(records)
}
