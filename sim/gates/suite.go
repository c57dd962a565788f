package gates

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/result"
)

// A Suite is the scenarios and saved results that are checked together.
type Suite struct{ subjects []*subject }

// A subject is a scenario to play or a saved result to read.
type subject struct {
	source   string
	scenario *scenarios.Scenario
	saved    *result.Result
}

// Load reads a suite. A source is a scenario's path or bundled name, a result saved
// as .json, or a folder, which stands for the scenarios anywhere below it. It reports
// the faults of all sources at once.
func Load(sources []string, options scenarios.Options) (*Suite, error) {
	var paths []string
	for _, source := range sources {
		found, err := expand(tree.Store{FS: options.FS}, source)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	suite, seen := &Suite{}, map[string]bool{}
	var faults []error
	for _, path := range paths {
		if seen[filepath.Clean(path)] {
			continue
		}
		seen[filepath.Clean(path)] = true
		sub := &subject{source: path}
		suite.subjects, faults = append(suite.subjects, sub), append(faults, sub.load(options))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return suite, nil
}

// Files returns the files that a check with these options reads.
func (s *Suite) Files(o Options) []string {
	if misuse.Unmade(s) != nil {
		return nil
	}
	var files []string
	for _, sub := range s.subjects {
		if o.Baseline != "" {
			files = append(files, baselinePath(o.Baseline, sub.source))
		}
		if sub.saved != nil {
			files = append(files, sub.source)
		} else {
			files = append(files, sub.scenario.Files()...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Warnings returns what loading the scenarios warned of.
func (s *Suite) Warnings() []rules.Diagnostic {
	if misuse.Unmade(s) != nil {
		return nil
	}
	var warnings diag.List
	for _, sub := range s.subjects {
		if sub.scenario != nil {
			warnings = append(warnings, sub.scenario.Warnings()...)
		}
	}
	return warnings.Sorted()
}

func (s *subject) load(options scenarios.Options) (err error) {
	if !hasExtension(s.source, ".json") {
		s.scenario, err = scenarios.Load(s.source, options)
		return err
	}
	if len(options.Set)+len(options.Overrides) > 0 || options.Ruleset != "" {
		return fmt.Errorf("%s: a saved result cannot take changes to the rules; check its scenario instead", s.source)
	}
	s.saved, err = readResult(tree.Store{FS: options.FS}, s.source)
	return err
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func readResult(store tree.Store, path string) (*result.Result, error) {
	in, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	r, err := result.Read(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if r.Changes != nil {
		return nil, fmt.Errorf("%s: this holds the differences that `balance diff` found; use a result of `balance run`", path)
	}
	return r, nil
}

// expand returns the scenarios in a folder, or else the source itself.
func expand(store tree.Store, source string) ([]string, error) {
	if !store.IsFolder(source) {
		return []string{source}, nil // it may be a bundled name; loading it says if not
	}
	found, err := scenariosBelow(store, source)
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s: nothing to check: the folder holds no scenario", source)
	}
	return found, err
}

func scenariosBelow(store tree.Store, folder string) (found []string, err error) {
	entries, err := store.ReadDir(folder)
	for _, e := range entries {
		switch path := filepath.Join(folder, e.Name()); {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir():
			below, err := scenariosBelow(store, path)
			if err != nil {
				return nil, err
			}
			found = append(found, below...)
		case hasExtension(path, ".toml") && mayBeScenario(store, path):
			found = append(found, path)
		}
	}
	return found, err
}

// mayBeScenario tells scenarios from the rules and overrides beside them. A file that
// cannot be parsed counts, so that a slip in it fails the check instead of leaving it out.
func mayBeScenario(store tree.Store, path string) bool {
	root, err := store.ReadFile(path)
	if err != nil {
		return true
	}
	return root.Get("expect") != nil || root.Get("ruleset").Kind() == tree.String // in rules it is a table
}
