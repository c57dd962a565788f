package knobs

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
)

// A Nudge is a small turn of one knob, and the scenario after it.
type Nudge struct {
	Path     string
	From, To any
	Scenario *scenarios.Scenario
}

// Find returns the paths of everything that the cast's actions, conditions, gear and stats hold.
func Find(s *scenarios.Scenario, cast Cast) []string {
	owned := func(patterns ...string) (paths []string) {
		for _, pattern := range patterns {
			found, _ := s.Match(pattern) // a ruleset need not have every part
			paths = append(paths, slices.DeleteFunc(found, func(path string) bool { return !cast.Owns(path) })...)
		}
		return paths
	}
	paths := owned("rules.actions.**", "rules.abilities.**", "rules.spells.**", "rules.conditions.**", "rules.triggers.**",
		"rules.tools.**", "rules.items.**", "combatants.*.level", "combatants.*.items.*", "combatants.*.attributes.*")
	// A stat that differs from cell to cell is not among a combatant's values; its class's stands in.
	held := map[[2]string]bool{} // by class and stat
	for _, path := range owned("combatants.*.attributes.*") {
		steps, _ := tree.ParsePath(path)
		if class, _ := s.Value(steps[:2].Child("class").String()); class != nil {
			held[[2]string{fmt.Sprint(class), steps[3]}] = true
		}
	}
	return append(paths, slices.DeleteFunc(owned("rules.classes.*.attributes.*"), func(path string) bool {
		steps, _ := tree.ParsePath(path)
		return held[[2]string{steps[2], steps[4]}]
	})...)
}

// Counts returns the paths of the counts of the cast's groups. A second of who stands alone is no small turn.
func Counts(s *scenarios.Scenario, cast Cast) []string {
	paths, _ := s.Match("combatants.*.count") // an axis may set them all
	return slices.DeleteFunc(paths, func(path string) bool {
		value, _ := s.Value(path)
		count, _ := size(value)
		return count < 2 || !cast.Owns(path)
	})
}

// Nudges returns the turns of the value at a path: one point up, or down if the rules forbid
// that; for a decimal, about a tenth of itself; and for a roll also the next larger die.
func Nudges(s *scenarios.Scenario, path string) ([]Nudge, error) {
	current, _ := s.Value(path)
	now, ok := size(current)
	if !ok {
		return nil, errors.New(path + " has no number or roll to turn")
	}
	step := 1.0
	if _, isDecimal := current.(float64); isDecimal && now != 0 {
		step = roundStep(math.Abs(now) / 10)
	}
	var nudges []Nudge
	try := func(value any) error {
		changed, err := s.With(scenarios.Setting{Path: path, Value: value})
		if err == nil {
			nudges = append(nudges, Nudge{path, current, value, changed})
		}
		return err
	}
	if err := try(plus(current, step)); err != nil && try(plus(current, -step)) != nil {
		return nil, fmt.Errorf("%s can be turned neither up nor down: %w", path, err)
	}
	usual := []int{2, 3, 4, 6, 8, 10, 12, 20}
	if i := slices.Index(usual, sides(current)); i >= 0 && i+1 < len(usual) {
		_ = try(withSides(current.(string), usual[i+1])) // the first nudge stands without it
	}
	return nudges, nil
}
