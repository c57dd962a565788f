package scenarios

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Setting gives a value to a path of a scenario, such as
// rules.actions.bolt.cooldown or combatants.mage.level.
type Setting struct {
	Path  string
	Value any // a string, number or bool, or a slice or string-keyed map of those
}

// With returns the scenario with settings applied, in order. It reads no files, and
// its cost follows the size of the change. A setting that an axis would overwrite
// is an error.
func (s *Scenario) With(settings ...Setting) (*Scenario, error) {
	if err := misuse.Unmade(s); err != nil {
		return nil, err
	}
	changes, err := changesOf(settings)
	if err != nil {
		return nil, err
	}
	if err := s.checkNotDriven(changes); err != nil {
		return nil, err
	}
	changed := *s
	ofRules, others := splitRules(changes)
	if err := changed.changeDoc(others); err != nil {
		return nil, err
	}
	if err := changed.changeRules(ofRules); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(others, func(c change) bool { return !slices.Contains(cellKeys, c.path[0]) }) {
		if err := changed.readHeader(); err != nil {
			return nil, err
		}
		if err := changed.checkAxes(); err != nil {
			return nil, err
		}
	}
	if err := (&loader{s: &changed, dir: filepath.Dir(s.source)}).loadTemplates(); err != nil {
		return nil, err
	}
	if err := changed.ready([]int{0}); err != nil {
		return nil, err
	}
	return &changed, nil
}

// OverrideTOML returns the least file that, among [Options.Overrides], does what
// With does. Lists are replaced whole, so it holds all of any that a path leads into.
func (s *Scenario) OverrideTOML(settings ...Setting) (string, error) {
	if _, err := s.With(settings...); err != nil {
		return "", err
	}
	changes, err := changesOf(settings)
	if err != nil {
		return "", err
	}
	edit, err := patch(s.doc.With("rules", inside.Of(s.base).Tree()), changes...)
	return edit.TOML(), err
}

func changesOf(settings []Setting) ([]change, error) {
	changes := make([]change, len(settings))
	for i, setting := range settings {
		path, err := parsePath(setting.Path)
		if err != nil {
			return nil, err
		}
		value, err := tree.From(tree.Origin{}, setting.Value)
		if path[0] == "ruleset" || path[0] == "bases" {
			err = errors.New("cannot change once the scenario is loaded")
		}
		if err != nil {
			return nil, diag.List{{Path: path.String(), Message: err.Error()}}
		}
		changes[i] = change{path, value}
	}
	return changes, nil
}

// parseSetting reads PATH=VALUE.
func parseSetting(text string) (change, error) {
	at := tree.Origin{File: "--set"}
	pathText, valueText, _ := strings.Cut(text, "=")
	if valueText = strings.TrimSpace(valueText); valueText == "" {
		return change{}, diag.List{{File: at.File, Message: fmt.Sprintf("%q has no value; write PATH=VALUE, as in fight.max_time=20", text)}}
	}
	path, err := parsePath(pathText)
	if err != nil {
		return change{}, diag.List{{File: at.File, Message: err.Error()}}
	}
	value, err := tree.ParseValue(at, valueText)
	switch {
	case err == nil:
		return change{path, value}, nil
	case strings.ContainsAny(valueText[:1], `[{"'`):
		return change{}, diag.List{{File: at.File, Path: path.String(), Message: fmt.Sprintf(
			`%s is not TOML; text in a list or a table needs quotes that the shell leaves alone, as in 'fight.scene=["rain"]'`, valueText)}}
	}
	return change{path, tree.NewString(at, valueText)}, nil
}

// checkNotDriven refuses changes that no cell would see.
func (s *Scenario) checkNotDriven(changes []change) error {
	for _, c := range changes {
		for _, leaf := range c.leaves() {
			if a := s.matrix.driver(leaf); a != nil {
				return change{leaf, c.value}.fail(drivenBy(a))
			}
		}
	}
	return nil
}

func drivenBy(a *axis) error {
	return fmt.Errorf("axis %q overwrites this in its cells; to choose the axis's values, set %s", a.Name, tree.Path{"matrix", a.Name, "values"})
}
