// Package layers applies named, ordered bundles of changes, such as difficulties,
// to a scenario and its rules.
package layers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Change is what one step of a layer did to one value.
type Change struct {
	Layer         string
	Path          tree.Path
	Before, After *tree.Node // After's origin is the step
}

// An Outcome is what layers did.
type Outcome struct {
	Override *tree.Node // merged onto the root, it makes the changes
	Changes  []Change   // in order
	Warnings diag.List  // conflicts, and values that a pattern passed over
	Partial  bool       // some step was for a section that the root lacks
}

// Apply applies the named layers to root, a scenario's tree that has the whole
// ruleset under "rules". Steps on a section that root lacks are passed over, so it
// may also hold the ruleset alone.
func Apply(root *tree.Node, names []string) (Outcome, error) {
	chosen, err := choose(root.Get("rules", "layers"), names)
	if err != nil {
		return Outcome{}, err
	}
	a := applier{root: root, owners: map[string]string{}}
	for _, l := range chosen {
		for i, step := range l.Steps {
			a.apply(placedStep{step, l.id, l.node.Get("steps").Items()[i], tree.Path{"layers", l.id, "steps"}.Index(i)})
		}
	}
	_, a.Override = tree.Diff(root, a.root)
	return a.Outcome, a.faults.Err()
}

type layer struct {
	model.Layer
	id   string
	node *tree.Node
}

// choose returns the named layers in the order in which they apply.
func choose(defined *tree.Node, names []string) ([]layer, error) {
	var d decode.Decoder
	chosen := make([]layer, len(names))
	for i, name := range names {
		chosen[i] = layer{id: name, node: defined.Get(name)}
		if chosen[i].node == nil {
			return nil, errors.New(diag.Unknown("layer", name, defined.Keys()))
		}
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("the layer %q is chosen twice", name)
		}
		d.Decode(&chosen[i].Layer, chosen[i].node, "layers", name)
	}
	slices.SortStableFunc(chosen, func(a, b layer) int { return cmp.Compare(a.Order, b.Order) })
	return chosen, d.Err()
}

type placedStep struct {
	model.LayerStep
	layer string
	node  *tree.Node
	at    tree.Path
}

func (s placedStep) diagnose(format string, args ...any) diag.Diagnostic {
	return s.node.Diagnose(s.at, format, args...)
}

type applier struct {
	Outcome
	root   *tree.Node
	owners map[string]string // the layer that last changed each path
	faults diag.List
}

func (a *applier) apply(s placedStep) {
	pattern, _ := tree.ParsePath(s.Path) // decoding has checked it
	if a.root.Get(pattern[0]) == nil {
		a.Partial = true
		return
	}
	paths, err := a.reach(s, pattern)
	if err != nil {
		a.faults = append(a.faults, s.diagnose("%s: %v", pattern, err))
	}
	for _, path := range paths {
		if err := a.change(s, path); err != nil {
			a.faults = append(a.faults, s.diagnose("%s: %v", path, err))
		}
	}
}

// reach returns the paths that a step changes. A pattern reaches what is written,
// and for set also a last key that is not.
func (a *applier) reach(s placedStep, pattern tree.Path) ([]tree.Path, error) {
	if !pattern.IsPattern() {
		if err := a.checkPath(pattern); err != nil {
			return nil, err
		}
		return []tree.Path{pattern}, nil
	}
	paths := a.root.Match(pattern)
	parent, key := pattern[:len(pattern)-1], pattern[len(pattern)-1:]
	if !key.IsPattern() && !slices.Contains(parent, "**") {
		for _, table := range a.root.Match(parent) {
			if path := table.Child(key...); s.Set != nil && a.root.Get(path...) == nil {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("matches nothing that is written")
	}
	a.warnOfPassedOver(s, pattern, paths)
	return paths, nil
}

func (a *applier) checkPath(path tree.Path) error {
	switch combatants := a.root.Get("combatants"); {
	case path[0] == "rules":
		return decode.CheckPath[model.Rules](a.root.Get("rules"), path[1:], nil)
	case path[0] == "combatants" && combatants.Get(path[1]) == nil:
		return errors.New(diag.Unknown("combatant", path[1], combatants.Keys()))
	}
	return nil
}

// warnOfPassedOver names each combatant that a pattern aims at and leaves alone,
// since its value then comes from the rules, which is easy to overlook.
func (a *applier) warnOfPassedOver(s placedStep, pattern tree.Path, reached []tree.Path) {
	if pattern[0] != "combatants" || pattern[1] == "**" {
		return
	}
	for _, combatant := range a.root.Match(pattern[:2]) {
		if !slices.ContainsFunc(reached, func(path tree.Path) bool { return path.HasPrefix(combatant...) }) {
			a.Warnings = append(a.Warnings, s.diagnose("leaves %s alone, as %s is not written there", combatant, pattern[2:]))
		}
	}
}

func (a *applier) change(s placedStep, path tree.Path) error {
	before := a.root.Get(path...)
	if before == nil && path[0] == "rules" {
		before, _ = decode.Lookup[model.Rules](a.root.Get("rules"), path[1:], nil) // a bad path has no default
	}
	after, err := calculate(s.LayerStep, before, s.node.Origin())
	if err != nil || tree.Equal(before, after) {
		return err
	}
	root, err := a.root.Set(path, after)
	if err != nil {
		return err
	}
	if owner := a.owners[path.String()]; s.Set != nil && owner != "" && owner != s.layer {
		a.Warnings = append(a.Warnings, s.diagnose("conflicts with the layer %s: it sets %s to %s, which undoes that layer's %s", owner, path, after, before))
	}
	a.root, a.owners[path.String()] = root, s.layer
	a.Changes = append(a.Changes, Change{s.layer, path, before, after})
	return nil
}
