package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// Priorities returns the priority list of each combatant of a cell, the default
// ones included, as TOML to paste into the scenario.
func Priorities(cell *scenarios.Cell) (string, error) {
	setup, err := tactics.Complete(inside.Of(cell).Setup())
	if err != nil {
		return "", err
	}
	combatants := slices.Concat(setup.Fight.Sides[:]...)
	if setup.Crawl != nil {
		for _, room := range setup.Crawl.Rooms {
			if room.Fight != nil {
				combatants = append(combatants, room.Fight.Sides[1]...)
			}
		}
	}
	var tables []string
	for _, c := range combatants {
		if table := priorityTable(c); !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return strings.Join(tables, "\n"), nil
}

func priorityTable(c *model.Combatant) string {
	var b strings.Builder
	fmt.Fprintf(&b, "[%s]\npriority = [\n", tree.Path{"combatants", c.Name})
	for _, e := range c.Priority {
		line := quoted(e.Action)
		if e.When.Root != nil || e.Overdraw {
			line = "{ action = " + line
			if e.When.Root != nil {
				line += ", when = " + quoted(e.When.Text)
			}
			if e.Overdraw {
				line += ", overdraw = true"
			}
			line += " }"
		}
		fmt.Fprintf(&b, "  %s,\n", line)
	}
	return b.String() + "]\n"
}

func quoted(text string) string { return tree.NewString(tree.Origin{}, text).String() }
