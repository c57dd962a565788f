package scenarios

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// A change lays a value over what is at a path of a scenario: tables merge deeply,
// and other values replace. Settings and axes are both made of changes.
type change struct {
	path  tree.Path
	value *tree.Node
}

func parsePath(text string) (tree.Path, error) { return tree.ParsePath(strings.TrimSpace(text)) }

// leaves returns the paths of the values that the change replaces.
func (c change) leaves() []tree.Path {
	if c.value.Kind() != tree.Table {
		return []tree.Path{c.path}
	}
	var paths []tree.Path
	for below, leaf := range c.value.Leaves() {
		if leaf.Kind() != tree.Table {
			paths = append(paths, c.path.Child(below...))
		}
	}
	return paths
}

func (c change) fail(err error) error { return diag.List{c.value.Diagnose(c.path, "%v", err)} }

func splitRules(changes []change) (ofRules, others []change) {
	for _, c := range changes {
		if c.path[0] == "rules" {
			ofRules = append(ofRules, c)
		} else {
			others = append(others, c)
		}
	}
	return ofRules, others
}

// patch returns the least table that, merged onto doc, makes the changes.
func patch(doc *tree.Node, changes ...change) (*tree.Node, error) {
	var all *tree.Node
	for i, c := range changes {
		c = c.spelledOut(doc)
		one, err := doc.Patch(c.path, c.value)
		if err != nil {
			return nil, c.fail(err)
		}
		if all = tree.Merge(all, one); i < len(changes)-1 {
			doc = tree.Merge(doc, one)
		}
	}
	return all, nil
}

// spelledOut keeps the action when a change gives a key to a priority entry that
// is written as its bare action.
func (c change) spelledOut(doc *tree.Node) change {
	n := len(c.path)
	if n < 3 || c.path[n-3] != "priority" || doc.Get(c.path[:n-1]...).Kind() != tree.String {
		return c
	}
	entry := c.path[:n-1]
	return change{entry, tree.NewTable(c.value.Origin(), tree.Entry{Key: "action", Value: doc.Get(entry...)}, tree.Entry{Key: c.path[n-1], Value: c.value})}
}

// asScenario returns a ruleset's tree where a scenario's paths expect it.
func asScenario(r *rules.Ruleset) *tree.Node {
	return tree.Nest(tree.Path{"rules"}, inside.Of(r).Tree())
}

// changedRules returns r with changes whose paths start with rules.
func changedRules(r *rules.Ruleset, changes []change) (*rules.Ruleset, error) {
	edit, err := patch(asScenario(r), changes...)
	if err != nil {
		return nil, err
	}
	return override(r, edit.Get("rules"))
}

// override is r.Override with faults at the paths that a scenario uses.
func override(r *rules.Ruleset, edit *tree.Node) (*rules.Ruleset, error) {
	changed, err := inside.Of(r).Override(edit)
	return changed, underRules(diag.From(err)).Err()
}

func underRules(list diag.List) diag.List {
	list = slices.Clone(list)
	for i := range list {
		list[i].Path = strings.TrimSuffix("rules."+list[i].Path, ".")
	}
	return list
}

// changeDoc checks and makes changes to anything but the rules.
func (s *Scenario) changeDoc(changes []change) error {
	for _, c := range changes {
		c, err := s.addressAxis(c)
		if err != nil {
			return err
		}
		if err := c.checkInDoc(s.doc); err != nil {
			return err
		}
		edit, err := patch(s.doc, c)
		if err != nil {
			return err
		}
		s.doc = tree.Merge(s.doc, edit)
	}
	return nil
}

// addressAxis lets a path give an axis by name, as in matrix.dc.values. New values
// take the place of a range or a choice, and the other way round.
func (s *Scenario) addressAxis(c change) (change, error) {
	if len(c.path) < 3 || c.path[0] != "matrix" {
		return c, nil
	}
	var names []string
	for i, table := range s.doc.Get("matrix").Items() {
		name := axisName(table)
		index := strconv.Itoa(i)
		if names = append(names, name); c.path[1] != name && c.path[1] != index {
			continue
		}
		sources := []string{"values", "range", "choose"}
		for _, rival := range sources {
			if rival != c.path[2] && slices.Contains(sources, c.path[2]) {
				s.doc = s.doc.Delete("matrix", index, rival)
			}
		}
		return change{tree.Path{"matrix", index}.Child(c.path[2:]...), c.value}, nil
	}
	return c, c.fail(errors.New(diag.Unknown("axis", c.path[1], names)))
}

// axisName returns the name that an axis gives itself, or else the last key of its first path.
func axisName(table *tree.Node) string {
	if name, ok := table.Get("name").Text(); ok {
		return name
	}
	text, _ := cmp.Or(table.Get("path", "0"), table.Get("path")).Text()
	if path, err := tree.ParsePath(text); err == nil && len(path) > 0 {
		return path[len(path)-1]
	}
	return ""
}

// changeRules checks and makes changes whose paths start with rules. They are
// resolved together, as one may need another.
func (s *Scenario) changeRules(changes []change) error {
	rulesets, base := map[string]*rules.Ruleset{}, s.base
	for _, name := range sortedKeys(s.rulesets) {
		r := s.rulesets[name]
		for _, c := range changes {
			if err := c.checkInRules(r); err != nil {
				return err
			}
		}
		changed, err := changedRules(r, changes)
		if err != nil {
			return err
		}
		if rulesets[name] = changed; r == s.base {
			base = changed
		}
	}
	s.rulesets, s.base = rulesets, base
	return nil
}
