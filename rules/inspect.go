package rules

import (
	"fmt"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/layers"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Value is one value of a ruleset and where it came from.
type Value struct {
	Path  string `json:"path"`
	TOML  string `json:"toml"`           // empty if it is not set and has no default
	File  string `json:"file,omitempty"` // empty for a default
	Line  int    `json:"line,omitempty"`
	Cell  string `json:"cell,omitempty"`  // in a workbook, as in Classes!D5
	Layer string `json:"layer,omitempty"` // the layer that made it so, if one did
	// Earlier holds what it was before each step of a layer, oldest first.
	Earlier []Value `json:"earlier,omitempty"`
}

func newValue(path tree.Path, n *tree.Node, layer string) Value {
	return Value{Path: path.String(), TOML: n.String(), File: n.Origin().File, Line: n.Origin().Line, Cell: n.Origin().Cell(), Layer: layer}
}

// Values returns the values at and below a path or pattern, in written order,
// once the named layers are applied. The empty pattern gives all values, or with
// layers, those that they change. The warnings are the layers' conflicts.
func (r *Ruleset) Values(pattern string, layerNames ...string) (values []Value, warnings []Diagnostic, err error) {
	if err := misuse.Unmade(r); err != nil {
		return nil, nil, err
	}
	layered, outcome, err := r.withLayers(layerNames)
	if err != nil {
		return nil, nil, err
	}
	if pattern == "" && len(layerNames) > 0 {
		for path := range outcome.Override.Get("rules").Leaves() {
			values = append(values, layered.history(path, outcome.Changes)...)
		}
		return values, outcome.Warnings, nil
	}
	paths, err := layered.leaves(pattern)
	for _, path := range paths {
		values = append(values, layered.history(path, outcome.Changes)...)
	}
	return values, outcome.Warnings, err
}

// CheckLayers tries each layer on the rules alone, and returns all that goes wrong.
func (r *Ruleset) CheckLayers() error {
	if err := misuse.Unmade(r); err != nil {
		return err
	}
	var faults diag.List
	for name := range inside.Of(r).Model().Layers {
		_, _, err := r.withLayers([]string{name})
		faults = append(faults, diag.From(err)...)
	}
	return faults.Err()
}

func (r *Ruleset) withLayers(names []string) (*Ruleset, layers.Outcome, error) {
	outcome, err := layers.Apply(tree.Nest(tree.Path{"rules"}, r.written), names)
	if err != nil {
		return nil, outcome, err
	}
	layered, err := inside.Of(r).Override(outcome.Override.Get("rules"))
	return layered, outcome, err
}

// leaves returns the paths of the values at and below a pattern, each once.
func (r *Ruleset) leaves(text string) (paths []tree.Path, err error) {
	var pattern tree.Path
	if text != "" {
		if pattern, err = tree.ParsePath(text); err != nil {
			return nil, err
		}
	}
	below := pattern.Child("**")
	for path := range r.written.Leaves() {
		if below.Matches(path) {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		paths = r.written.Match(pattern) // inside a list
	}
	if paths != nil || text == "" {
		return paths, nil
	}
	if pattern.IsPattern() {
		return nil, fmt.Errorf("%s: matches nothing", text)
	}
	if err := inside.Of(r).CheckPath(pattern); err != nil {
		return nil, fmt.Errorf("%s: %w", text, err)
	}
	// A last step may be a new id when setting, but when reading it is more likely a slip.
	if near := diag.Suggest(pattern[len(pattern)-1], r.written.Get(pattern[:len(pattern)-1]...).Keys()); near != "" && r.lookup(pattern) == nil {
		return nil, fmt.Errorf("%s: is not set; did you mean %q?", text, near)
	}
	return []tree.Path{pattern}, nil
}

func (r *Ruleset) lookup(path tree.Path) *tree.Node {
	n, _ := decode.Lookup[model.Rules](r.written, path, nil) // callers have checked the path
	return n
}

// history returns the value at a path, and any inside or around it that layers changed.
func (r *Ruleset) history(path tree.Path, changes []layers.Change) []Value {
	var values []Value
	position := map[string]int{}
	for _, c := range changes {
		changed := c.Path[1:]
		if !changed.HasPrefix(path...) && !path.HasPrefix(changed...) {
			continue
		}
		before, after := c.Before, c.After
		if len(changed) < len(path) {
			before, after, changed = before.Get(path[len(changed):]...), after.Get(path[len(changed):]...), path
		}
		if tree.Equal(before, after) {
			continue
		}
		i, seen := position[changed.String()]
		if !seen {
			i, position[changed.String()] = len(values), len(values)
			values = append(values, newValue(changed, before, ""))
		}
		was := values[i]
		values[i] = newValue(changed, after, c.Layer)
		values[i].Earlier, was.Earlier = was.Earlier, nil
		values[i].Earlier = append(values[i].Earlier, was)
	}
	if values == nil {
		return []Value{newValue(path, r.lookup(path), "")}
	}
	return values
}

// Diff returns, as TOML, the least override that turns one ruleset into another.
// What the second lacks is listed under ruleset.remove. Manifests are not compared,
// and rulesets of different schemas are compared in schema 2.
func Diff(from, to *Ruleset) string {
	from, to = from.orZero(), to.orZero()
	a, b := from.written, to.written
	if isSchema1(a) != isSchema1(b) {
		a, b = from.resolved.Tree, to.resolved.Tree
	}
	removed, override := tree.Diff(a.Delete("ruleset"), b.Delete("ruleset"))
	if len(removed) == 0 {
		return override.TOML()
	}
	paths := make([]*tree.Node, len(removed))
	for i, path := range removed {
		paths[i] = tree.NewString(tree.Origin{}, path.String())
	}
	return tree.Merge(tree.Nest(tree.Path{"ruleset", "remove"}, tree.NewArray(tree.Origin{}, paths...)), override).TOML()
}
