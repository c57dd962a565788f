package scenarios

import (
	"slices"

	"github.com/balancelab/balancelab/internal/tree"
)

// loadSet loads a scenario with the settings of its options. A pattern stands for the paths that it
// fits once the other settings are made, and takes effect in its own place among them.
func loadSet(l loader) (*Scenario, error) {
	l.s.store, l.s.flags = tree.Store{FS: l.FS}, l.flags()
	var all []change
	for _, text := range l.Set {
		c, err := parseSetting(text)
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	load := func(settings []change) (*Scenario, error) {
		fresh := l
		fresh.s, fresh.settings = new(*l.s), settings
		return fresh.load()
	}
	plain := slices.DeleteFunc(slices.Clone(all), change.isPattern)
	s, err := load(plain)
	if len(plain) == len(all) {
		return s, err
	}
	if err != nil { // it may be a path that has a * in a name, which the other settings need
		if s, literalErr := load(all); literalErr == nil {
			return s, nil
		}
		return nil, err
	}
	var expanded []change
	for _, c := range all {
		paths := []tree.Path{c.path}
		if c.isPattern() && !s.spells(c.path) {
			if paths, err = s.fitting(c); err != nil {
				return nil, err
			}
		}
		for _, path := range paths {
			expanded = append(expanded, change{path, c.value})
		}
	}
	return load(expanded)
}

// fitting returns the paths that a pattern sets. A combatant's own key, such as play, need not be written.
func (s *Scenario) fitting(c change) ([]tree.Path, error) {
	if len(c.path) != 3 || c.path[0] != "combatants" || c.path[1] == "**" || c.path[2:].IsPattern() {
		return s.match(c)
	}
	var paths []tree.Path
	for _, combatant := range s.view().Match(c.path[:2]) {
		if path := combatant.Child(c.path[2]); s.matrix.driver(path) == nil {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return s.match(c) // which says why
	}
	return paths, nil
}

func (c change) isPattern() bool { return c.path.IsPattern() }

// spells reports whether each * of a path is part of a name that is written, such as "nova*".
func (s *Scenario) spells(path tree.Path) bool {
	for i := range path {
		if path[i:i+1].IsPattern() && s.view().Get(path[:i+1]...) == nil && s.doc.Get(path[:i+1]...) == nil {
			return false
		}
	}
	return true
}
