package sim

import (
	"errors"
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
	if cell == nil || inside.Of(cell).Cell == nil {
		return "", errors.New("the cell is of no scenario; use one from Scenario.Cell")
	}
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
	home := tree.Path{"combatants", c.Name}
	if c.Companion { // it has no table in the scenario
		home = tree.Path{"rules", "creatures", c.Name}
	}
	b.WriteString(tree.Nest(home, tree.NewTable(tree.Origin{})).TOML() + "priority = [\n")
	for _, e := range c.Priority {
		line := quoted(e.Action)
		if e.When.Root != nil || e.Overdraw {
			line = "{ action = " + line
			if e.When.Root != nil {
				line += ", when = " + asTOML(e.When)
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

func asTOML(f model.Formula) string {
	if len(f.Root.Names()) == 0 && (f.Text == "true" || f.Text == "false") {
		return f.Text // in quotes it would be a name
	}
	return quoted(f.Text)
}

func quoted(text string) string { return tree.NewString(tree.Origin{}, text).String() }
