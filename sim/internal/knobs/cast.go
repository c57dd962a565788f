package knobs

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// A Cast holds the ids of what takes part in some cells: combatants, and their classes,
// races, gear, actions, conditions and triggers. It tells which knobs are likely to
// matter, and proves nothing.
type Cast map[string]bool

// Add takes in a cell and the plan that was compiled from it.
func (c Cast) Add(s *scenarios.Scenario, index int, plan *play.Plan) error {
	cell, err := s.Cell(index)
	if err != nil {
		return err
	}
	setup := inside.Of(cell).Setup()
	sides := setup.Sides()
	for _, who := range slices.Concat(sides[:]...) {
		c.addCombatant(setup.Rules, who)
		creature, _ := s.Value(tree.Path{"combatants", who.Name, "creature"}.String())
		c.addNames(creature)
	}
	c.addNames(cell.At) // a combatant does not remember the creature that an axis made it
	for _, m := range plan.Metrics() {
		c[m.Name[strings.LastIndex(m.Name, ".")+1:]] = true
	}
	c[setup.Rules.AttackAction] = true
	return nil
}

// addNames takes in every text within a value.
func (c Cast) addNames(value any) {
	switch v := value.(type) {
	case string:
		c[v] = true
	case []any:
		for _, item := range v {
			c.addNames(item)
		}
	case map[string]any:
		for _, item := range v {
			c.addNames(item)
		}
	}
}

func (c Cast) addCombatant(rules *model.Rules, who *model.Combatant) {
	c[who.Name], c[who.Class], c[who.Race], c[who.Tool] = true, true, true, true
	for _, gear := range who.Worn {
		c[gear.ID] = true
	}
	for _, known := range []map[string]int{who.Abilities, who.Spells} {
		for id, level := range known {
			c[id] = c[id] || level <= who.Level
		}
	}
	if who.Priority == nil {
		for _, entry := range program.Repertoire(rules, who) {
			c[entry.Action] = true
		}
	}
}

// Owns reports whether a path leads into something of the cast.
func (c Cast) Owns(path string) bool {
	steps, _ := tree.ParsePath(path) // Match wrote it
	owner := 1                       // combatants.ID
	if len(steps) > 1 && steps[0] == "rules" {
		if owner = 2; steps[1] == "items" { // rules.actions.ID, rules.items.weapons.ID
			owner = 3
		}
	}
	return owner < len(steps) && c[steps[owner]]
}
