package scenarios

import (
	"errors"
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// check reports whether the change fits doc. allowed judges the keys and ids of a path.
func (c change) check(doc *tree.Node, allowed func(tree.Path) error) error {
	path := c.path
	for i := range path {
		if path[i:i+1].IsPattern() && doc.Get(path[:i+1]...) == nil { // but a name may be "Fireball*"
			return c.fail(errors.New("is a pattern; name each path in full"))
		}
	}
	if keys := c.value.Keys(); len(keys) > 0 && doc.Get(path...) == nil {
		path = path.Child(keys[0]) // so that a misspelt id does not become a new definition
	}
	if err := allowed(path); err != nil {
		return c.fail(err)
	}
	path = c.spelledOut(doc).path
	for i := 1; i < len(path); i++ {
		if n := doc.Get(path[:i]...); n != nil && n.Kind() != tree.Table && n.Kind() != tree.Array {
			return c.fail(fmt.Errorf("would lose %s = %s, which is written as one value; set that whole", path[:i], n))
		}
	}
	return nil
}

// checkInDoc checks a change to anything but the rules.
func (c change) checkInDoc(doc *tree.Node) error {
	return c.check(doc, func(path tree.Path) error {
		err := decode.CheckPath[format](doc, path, nil)
		if err != nil && !strings.Contains(err.Error(), ";") && decode.CheckPath[format](doc, path[:1], nil) != nil {
			return fmt.Errorf("%w; a path is written in full, as in rules.actions.ID.d20.cast_dc or combatants.ID.level", err)
		}
		return err
	})
}

// checkInRules checks a change whose path starts with rules.
func (c change) checkInRules(r *rules.Ruleset) error {
	if len(c.path) == 1 && c.value.Kind() != tree.Table {
		return c.fail(errors.New("must be a table of changes; the key that names a ruleset is ruleset"))
	}
	allowed := func(path tree.Path) error { return checkRulePath(r, path[1:]) }
	if err := c.check(asScenario(r), allowed); err != nil || !inside.Of(r).Model().Policy.StartAsStored {
		return err
	}
	// Schema 1 lets a file have any key, so nothing later would catch a slip inside a table.
	for _, leaf := range c.leaves() {
		if err := allowed(leaf); err != nil {
			return change{leaf, c.value}.fail(err)
		}
	}
	return nil
}

// checkRulePath is r.CheckPath, but where the format takes any key, as among default
// attributes, it also refuses a new one that looks like a slip for one that is there.
func checkRulePath(r *rules.Ruleset, path tree.Path) error {
	if err := inside.Of(r).CheckPath(path); err != nil || inside.Of(r).Tree().Get(path...) != nil {
		return err
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	siblings := inside.Of(r).Tree().Get(parent...).Keys()
	if diag.Suggest(key, siblings) != "" && inside.Of(r).CheckPath(parent.Child("any key")) == nil && !newVariant(r).mentions(key) {
		return errors.New(diag.Unknown("key", key, siblings))
	}
	return nil
}

// checkAxes checks the paths of every axis.
func (s *Scenario) checkAxes() error {
	var faults diag.List
	for _, a := range s.matrix.axes {
		for _, c := range a.changes() {
			// The fault is in the path, so it goes on that line.
			c.value = c.value.At(a.table.Get("path").Origin())
			if c.path[0] != "rules" {
				faults = append(faults, diag.From(c.checkInDoc(s.doc))...)
				continue
			}
			for _, r := range s.rulesets {
				faults = append(faults, diag.From(c.checkInRules(r))...)
			}
		}
	}
	return faults.Err()
}
