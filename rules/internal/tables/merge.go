package tables

import (
	"cmp"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// listKey is the key of a ruleset that lists its tables.
const listKey = "ability_tables"

// A Merged is a ruleset in which the rows of tables have become actions.
type Merged struct {
	Tree     *tree.Node
	Rows     []Row
	Warnings diag.List
}

// A merger gathers the rows of all the tables of one ruleset.
type merger struct {
	Merged
	*vocabulary
	files     Files
	base, own *tree.Node
	written   *tree.Node // both, without the rows
	defined   map[string]*definition
	poisons   map[string]*tree.Node // the conditions that rows have made
	faults    diag.List
}

// Merge lays own, a schema 2 ruleset, over its base, which may be nil. The rows
// of own's tables go between the two, so that a row changes an inherited action
// and own's [actions] add what a row cannot hold.
//
// The error is a [diag.List] with the faults of all rows.
func Merge(base, own *tree.Node, files Files) (Merged, error) {
	list := own.Get(listKey)
	if list == nil {
		return Merged{Tree: tree.Merge(base, own)}, nil
	}
	specs, err := decodeSpecs(list)
	if err != nil {
		return Merged{}, err
	}
	m := &merger{files: files, base: base, own: own.Delete(listKey), defined: map[string]*definition{}, poisons: map[string]*tree.Node{}}
	m.written = tree.Merge(m.base, m.own)
	m.vocabulary = vocabularyOf(m.written)
	for i, spec := range specs {
		if s := m.open(list.Items()[i], tree.Path{listKey}.Index(i), spec, abilitiesTable); s != nil {
			s.readAbilities()
		}
	}
	if m.faults != nil {
		return Merged{}, m.faults.Err()
	}
	m.Tree = m.withUnlocks(tree.Merge(m.baseWithRows(), m.own))
	return m.Merged, nil
}

func decodeSpecs(list *tree.Node) ([]model.AbilityTable, error) {
	var specs []model.AbilityTable
	var d decode.Decoder
	d.Decode(&specs, list, listKey)
	var keys []string
	for _, c := range columns {
		keys = append(keys, mapKey(c))
	}
	for i, spec := range specs {
		for _, key := range slices.Sorted(maps.Keys(spec.Columns)) {
			if !slices.Contains(keys, key) {
				path := tree.Path{listKey}.Index(i).Child("columns", key)
				d.Faults = append(d.Faults, list.Get(path[1:]...).Diagnose(path, "%s", diag.Unknown("column", key, keys)))
			}
		}
	}
	return specs, d.Err()
}

func (m *merger) baseWithRows() *tree.Node {
	var actions []tree.Entry
	for _, row := range m.Rows {
		actions = append(actions, tree.Entry{Key: row.Action, Value: m.defined[row.Action].action})
	}
	var conditions []tree.Entry
	for _, id := range slices.Sorted(maps.Keys(m.poisons)) {
		conditions = append(conditions, tree.Entry{Key: id, Value: m.poisons[id]})
	}
	return replaceIn(replaceIn(m.base, "actions", actions), "conditions", conditions)
}

func (m *merger) withUnlocks(rules *tree.Node) *tree.Node {
	if classes := rules.Get("classes"); classes != nil && classes.Kind() != tree.Table {
		return rules // for the decoder to refuse
	}
	var classes []tree.Entry
	rows := map[string][]Row{}
	for _, row := range m.Rows {
		if rows[row.Class] == nil {
			classes = append(classes, tree.Entry{Key: row.Class})
		}
		rows[row.Class] = append(rows[row.Class], row)
	}
	for i, class := range classes {
		classes[i].Value = teach(rules.Get("classes", class.Key), rules, rows[class.Key])
	}
	return replaceIn(rules, "classes", classes)
}

// replaceIn sets many entries of one section at once, each whole.
func replaceIn(rules *tree.Node, section string, entries []tree.Entry) *tree.Node {
	old := rules.Get(section)
	if len(entries) == 0 {
		return rules
	}
	var kept []tree.Entry
	for key, value := range old.Entries() {
		kept = append(kept, tree.Entry{Key: key, Value: value})
	}
	return rules.With(section, tree.NewTable(cmp.Or(old, entries[0].Value).Origin(), append(kept, entries...)...))
}
