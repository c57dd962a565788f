package spar

import (
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
)

// A Role is all the combatants of one name on one side. They share a list.
type Role struct {
	Name      string
	Companion bool // the name is a creature's
	Side      int
}

func roleOf(c *model.Combatant, side int) Role { return Role{c.Name, c.Companion, side} }

// Lists are the priority lists of some roles.
type Lists map[Role][]model.Entry

// Roles returns the roles of a fight whose combatants pass a test, as they are listed.
func Roles(fight model.Fight, wanted func(*model.Combatant) bool) (roles []Role) {
	for side, combatants := range fight.Sides {
		for _, c := range combatants {
			if role := roleOf(c, side); wanted(c) && !slices.Contains(roles, role) {
				roles = append(roles, role)
			}
		}
	}
	return roles
}

// In returns the first combatant of a fight that has the role.
func (r Role) In(fight model.Fight) *model.Combatant {
	side := fight.Sides[r.Side]
	return side[slices.IndexFunc(side, func(c *model.Combatant) bool { return roleOf(c, r.Side) == r })]
}

// Given returns a copy of a fight in which the roles have these lists.
func (l Lists) Given(fight model.Fight) model.Fight {
	for side, combatants := range fight.Sides {
		fight.Sides[side] = slices.Clone(combatants)
		for i, c := range combatants {
			if list, ok := l[roleOf(c, side)]; ok {
				listed := *c
				listed.Priority = append([]model.Entry{}, list...)
				fight.Sides[side][i] = &listed
			}
		}
	}
	return fight
}

// Same reports whether two entries are written alike.
func Same(a, b model.Entry) bool {
	return a.Action == b.Action && a.When.Text == b.When.Text && a.Overdraw == b.Overdraw
}

// Menu joins lists, and keeps the first of entries that are the same.
func Menu(lists ...[]model.Entry) (menu []model.Entry) {
	for _, e := range slices.Concat(lists...) {
		if !slices.ContainsFunc(menu, func(known model.Entry) bool { return Same(known, e) }) {
			menu = append(menu, e)
		}
	}
	return menu
}

// Choices lists all that a combatant can do: each action that it knows or has in its list, and
// each that costs pool again with overdraw, where the rules allow that.
func Choices(rules *model.Rules, c *model.Combatant) []model.Entry {
	choices := program.Repertoire(rules, c)
	for _, e := range c.Priority {
		choices = append(choices, model.Entry{Action: e.Action})
	}
	choices = Menu(choices)
	for _, e := range choices {
		if action := rules.Actions[e.Action]; action != nil && rules.D20.Overdraw {
			if _, costs := action.Cost[rules.Attributes.Roles.Pool]; costs {
				choices = append(choices, model.Entry{Action: e.Action, Overdraw: true})
			}
		}
	}
	return choices
}

// Formula parses text that the program wrote from names that it spelt, and so cannot be wrong.
func Formula(text string) model.Formula {
	root, _ := formula.Parse(text, formula.Extended)
	return model.Formula{Text: text, Root: root}
}

// When returns an entry with some more tests that must hold.
func When(e model.Entry, tests ...string) model.Entry {
	for _, text := range tests {
		test := Formula(text)
		if had := e.When; had.Root != nil { // which may be a user's, and so is not parsed again
			if had.Root.Op == formula.Or {
				had.Text = "(" + had.Text + ")"
			}
			test = model.Formula{Text: had.Text + " && " + text, Root: formula.Call(formula.And, had.Root, test.Root), Place: had.Place}
		}
		e.When = test
	}
	return e
}
