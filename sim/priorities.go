package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/search"
	"github.com/balancelab/balancelab/sim/internal/spar"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// Priorities returns the priority list of each combatant of a cell, the default and searched
// ones included, as TOML to paste into the scenario. Comments say what a search gained.
func Priorities(cell *scenarios.Cell) (string, error) {
	if cell == nil || inside.Of(cell).Cell == nil {
		return "", errors.New("the cell is of no scenario; use one from Scenario.Cell")
	}
	setup, findings, err := tactics.Search(context.Background(), inside.Of(cell).Setup(), search.UsualWork)
	if err != nil {
		return "", err
	}
	remarks := map[spar.Role]string{}
	for _, f := range findings {
		remarks[f.Role] = searchRemark(f)
	}
	chance, findings, err := tactics.Paraphrase(context.Background(), setup)
	if err != nil {
		return "", err
	}
	for _, f := range findings {
		remarks[f.Role] = fmt.Sprintf("# Optimal: its side wins %.4f%%, with a move of its own for each state and round.\n"+
			"# The nearest list that was found wins %.1f%% of %d fresh fights.\n", 100*chance, 100*f.Wins, f.Fights)
	}
	var tables []string
	printed := map[spar.Role]string{} // whatever the side
	for _, fight := range tactics.Fights(setup) {
		for _, role := range spar.Roles(*fight, func(*model.Combatant) bool { return true }) {
			table, name := priorityTable(role.In(*fight)), spar.Role{Name: role.Name, Companion: role.Companion}
			switch first, known := printed[name]; {
			case !known:
				printed[name], tables = table, append(tables, remarks[role]+table)
			case first != table:
				other := "# On side b it has another list. To paste both, give each side a combatant of its own.\n" + remarks[role] + commented(table)
				if !slices.Contains(tables, other) {
					tables = append(tables, other)
				}
			}
		}
	}
	return strings.Join(tables, "\n"), nil
}

func searchRemark(f search.Finding) string {
	if !f.Improved {
		return fmt.Sprintf("# Searched: no list won more than the %.1f%% that it started from, in %d fresh fights.\n", 100*f.Before, f.Fights)
	}
	const confidence = 1.96 // standard errors, for 95%
	return fmt.Sprintf("# Searched: its side wins %.1f%% of %d fresh fights, a gain of %.1f ±%.1f points.\n",
		100*f.Wins, f.Fights, 100*(f.Wins-f.Before), 100*confidence*f.StandardError)
}

func commented(text string) string {
	return "# " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n# ") + "\n"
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
