package fix

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/knobs"
)

// A knob is a number that a fix may change.
type knob struct {
	knobs.Knob
	steps  tree.Path
	rest   int    // the index of its current value
	reach  []bool // by cell, whether it may matter there
	price  float64
	locked bool
	reason string // why it was last chosen
}

// shared are the numbers that belong to nobody, and yet are a game's to balance by.
var shared = []tree.Path{{"rules", "attributes", "defaults", "*"}, {"rules", "combat", "**"}}

// fixed are the last keys of numbers that say what a thing is, and not how strong.
var fixed = []string{"level", "targets", "max_stacks", "max_level", "min_level"}

// numbers returns every number and roll of a scenario's rules, and those that it writes for its combatants.
func numbers(s *scenarios.Scenario) (all []*knob) {
	cell, err := s.Cell(0)
	if err != nil {
		return nil // it has loaded, so it has one
	}
	written, level := inside.Of(cell).Written(), inside.Of(cell).Setup().Rules.Attributes.Roles.Level
	add := func(path string, value *tree.Node) {
		steps, _ := tree.ParsePath(path) // it was written from one
		last := steps[len(steps)-1]
		if k, ok := knobs.Round(path, value.Value()); ok && last != level && !slices.Contains(fixed, last) {
			all = append(all, &knob{Knob: k, steps: steps, rest: k.Nearest(), price: priceOfChange})
			if value.Origin().Formula { // it would have to go to an override
				all[len(all)-1].price *= 3
			}
		}
	}
	for _, pattern := range []string{"rules.**", "combatants.*.attributes.*", "combatants.*.count"} {
		paths, _ := s.Match(pattern) // it need not have any
		for _, path := range paths {
			steps, _ := tree.ParsePath(path)
			if value := written.Get(steps...); value.Len() == 0 {
				add(path, value)
			}
		}
	}
	// Health is the finest knob that a class has, even if it is left to the default.
	roles := inside.Of(cell).Setup().Rules.Attributes.Roles
	for _, path := range written.Match(tree.Path{"rules", "classes", "*"}) {
		if path = path.Child("attributes", roles.MaxHealth); written.Get(path...) == nil {
			if _, err := s.Match(path.String()); err == nil {
				add(path.String(), written.Get("rules", "attributes", "defaults", roles.MaxHealth))
			}
		}
	}
	return all
}

// inPlay returns the knobs that may matter to those who fight in each cell, with their reach.
func inPlay(all []*knob, casts []knobs.Cast) []*knob {
	const mostOwnerSteps = 4 // rules.items.weapons.ID
	byOwner := map[string][]bool{}
	return slices.DeleteFunc(all, func(k *knob) bool {
		owner := k.steps[:min(len(k.steps), mostOwnerSteps)].String()
		if byOwner[owner] == nil {
			everywhere := slices.ContainsFunc(shared, func(pattern tree.Path) bool { return pattern.Matches(k.steps) })
			for _, cast := range casts {
				byOwner[owner] = append(byOwner[owner], everywhere || cast.Owns(owner))
			}
		}
		k.reach = byOwner[owner]
		return !slices.Contains(k.reach, true)
	})
}

// parseLocks returns patterns for all that is at or below some paths. One that names nothing is a slip.
func parseLocks(s *scenarios.Scenario, texts []string) (locks []tree.Path, err error) {
	for _, text := range texts {
		if _, err := s.Match(text); err != nil {
			return nil, fmt.Errorf("lock: %w", err)
		}
		pattern, _ := tree.ParsePath(text) // Match has read it
		locks = append(locks, pattern.Child("**"))
	}
	return locks, nil
}
