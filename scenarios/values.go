package scenarios

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios/internal/setup"
)

// Value returns what is at a path, in the types of [Axis.Values]: as written in the
// scenario or its rules, or else the rule's default, or else the number that a
// combatant is built with, if the axes do not change that.
func (s *Scenario) Value(path string) (any, bool) {
	if misuse.Unmade(s) != nil {
		return nil, false
	}
	p, err := parsePath(path)
	if err != nil {
		return nil, false
	}
	if n := s.view().Get(p...); n != nil {
		return n.Value(), true
	}
	if p[0] != "rules" {
		return nil, false
	}
	return ruleDefault(reflect.ValueOf(inside.Of(s.base).Model()), p[1:])
}

// Match returns the paths that fit any of the patterns, in written order and
// without those that an axis overwrites. In a pattern, * stands for any part of one
// step and ** for any number of steps. A path without either need not be written,
// and one that is written, as for an action named "nova*", stands for itself.
// It is an error for a pattern to fit nothing.
func (s *Scenario) Match(patterns ...string) ([]string, error) {
	if err := misuse.Unmade(s); err != nil {
		return nil, err
	}
	var paths []string
	seen := map[string]bool{}
	for _, text := range patterns {
		pattern, err := tree.ParsePath(text)
		if err != nil {
			return nil, err
		}
		found, err := s.match(change{pattern, tree.NewInt(tree.Origin{}, 0)})
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			if text := path.String(); !seen[text] {
				paths, seen[text] = append(paths, text), true
			}
		}
	}
	return paths, nil
}

// match returns the paths that fit that of a change.
func (s *Scenario) match(c change) ([]tree.Path, error) {
	pattern := c.path
	found := s.view().Match(pattern)
	switch {
	case s.view().Get(pattern...) != nil:
		found = []tree.Path{pattern}
	case len(found) > 0:
	case pattern.IsPattern():
		return nil, c.fail(errors.New("matches nothing" + s.deadEnd(pattern)))
	case pattern[0] == "rules":
		found = []tree.Path{pattern}
		if err := c.checkInRules(s.base); err != nil {
			return nil, err
		}
	default:
		found = []tree.Path{pattern}
		if err := c.checkInDoc(s.doc); err != nil {
			return nil, err
		}
	}
	first := s.matrix.driver(found[0])
	if found = slices.DeleteFunc(found, func(p tree.Path) bool { return s.matrix.driver(p) != nil }); len(found) == 0 {
		return nil, c.fail(drivenBy(first))
	}
	return found, nil
}

// deadEnd names the first step of a pattern that leads nowhere.
func (s *Scenario) deadEnd(pattern tree.Path) string {
	for i, step := range pattern {
		if len(s.view().Match(pattern[:i+1])) > 0 {
			continue
		}
		var keys []string
		for _, path := range s.view().Match(pattern[:i].Child("*")) {
			keys = append(keys, path[len(path)-1])
		}
		slices.Sort(keys)
		return fmt.Sprintf(" from %q on%s", step, diag.Hint(step, slices.Compact(keys)))
	}
	return ""
}

// newView returns the rules, the written parts of a cell, and the implied numbers
// on which the probed cells agree.
func (s *Scenario) newView() *tree.Node {
	var implied *tree.Node
	for _, index := range s.matrix.probes() {
		d, err := s.draft(index)
		if err != nil {
			continue // Cell reports it
		}
		if here := setup.Implied(s.world(d.variant), d.doc); implied == nil {
			implied = here
		} else {
			implied = common(implied, here)
		}
	}
	view := asScenario(s.base)
	for _, key := range cellKeys {
		if n := tree.Merge(implied.Get(key), s.doc.Get(key)); n != nil {
			view = view.With(key, n)
		}
	}
	return view
}

// common returns a without the values that are different in b.
func common(a, b *tree.Node) *tree.Node {
	for path, value := range a.Leaves() {
		if !tree.Equal(value, b.Get(path...)) {
			a = a.Delete(path...)
		}
	}
	return a
}

// ruleDefault follows a path through the resolved model to a plain value.
func ruleDefault(v reflect.Value, path tree.Path) (any, bool) {
	for _, key := range path {
		if v = step(reflect.Indirect(v), key); !v.IsValid() {
			return nil, false
		}
	}
	if variable, ok := v.Interface().(interface{ Varies() bool }); ok && v.Kind() == reflect.Struct && !variable.Varies() {
		v = v.FieldByName("Fixed")
	}
	switch value := v.Interface().(type) {
	case model.Span:
		return setup.Units(value), true
	case model.Length:
		return setup.Units(value), true
	}
	if v.Kind() >= reflect.Array && v.Kind() != reflect.String || v.Kind() == reflect.String && v.IsZero() {
		return nil, false
	}
	n, err := tree.From(tree.Origin{}, v.Interface())
	return n.Value(), err == nil
}

// step returns the entry of a map or the field of a struct with a key, if there is one.
func step(v reflect.Value, key string) reflect.Value {
	if v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String {
		return v.MapIndex(reflect.ValueOf(key))
	}
	if v.Kind() == reflect.Struct && key != "-" && key != "" {
		for _, f := range reflect.VisibleFields(v.Type()) {
			if name, _, _ := strings.Cut(f.Tag.Get("toml"), ","); name == key {
				return v.FieldByIndex(f.Index)
			}
		}
	}
	return reflect.Value{}
}

// written returns the values that fit a pattern, in the scenario and then on its axes.
func (s *Scenario) written(pattern ...string) []*tree.Node {
	var values []*tree.Node
	for _, doc := range s.documents() {
		for _, path := range doc.Match(pattern) {
			values = append(values, doc.Get(path...))
		}
	}
	return values
}

// documents returns the scenario, and each value of an axis in the shape of one.
func (s *Scenario) documents() []*tree.Node {
	docs := []*tree.Node{s.doc}
	for _, a := range s.matrix.axes {
		for _, c := range a.changes() {
			docs = append(docs, tree.Nest(c.path, c.value))
		}
	}
	return docs
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
