// Package tactics gives each combatant the list that it fights by: a default one if it has none,
// and a better one if it plays "searched".
package tactics

import (
	"context"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/search"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// Compile fills in the priority lists and compiles the cell.
func Compile(setup *model.Setup, options play.Options) (*play.Plan, error) {
	complete, err := Complete(setup)
	if err != nil {
		return nil, err
	}
	listChoices(complete, solves)
	plan, err := play.Compile(complete, options)
	if err != nil {
		return nil, err
	}
	if err := plan.Optimise(); err != nil {
		return nil, err
	}
	return plan, nil
}

// A Notebook hands the lists of one cell from one compiling to the next, since they take longer than the rest.
type Notebook struct{ lists spar.Lists }

// Provable reports whether writing a setup's lists compiles all that [Compile] could refuse.
func Provable(setup *model.Setup) bool {
	return setup.Crawl == nil && spar.Roles(setup.Fight, unlisted) != nil && spar.Roles(setup.Fight, solves) == nil
}

// Write writes the lists.
func (n *Notebook) Write(setup *model.Setup) error {
	complete, err := Complete(setup)
	if err != nil {
		return err
	}
	n.lists = spar.Lists{}
	written := Fights(complete)
	for i, fight := range Fights(setup) {
		for _, role := range spar.Roles(*fight, func(c *model.Combatant) bool { return unlisted(c) || searches(c) }) {
			n.lists[role] = role.In(*written[i]).Priority
		}
	}
	return nil
}

// Compile is [Compile]. It uses up the lists that were written for an equal setup, or else writes and keeps them.
func (n *Notebook) Compile(setup *model.Setup, options play.Options) (*play.Plan, error) {
	lists := n.lists
	if n.lists = nil; lists == nil {
		if err := n.Write(setup); err != nil {
			return nil, err
		}
		lists = n.lists
	}
	setup = copyOf(setup)
	for _, fight := range Fights(setup) {
		*fight = lists.Given(*fight)
	}
	endSearch(setup)
	return Compile(setup, options)
}

func solves(c *model.Combatant) bool   { return c.Play == model.Optimal }
func unlisted(c *model.Combatant) bool { return c.Priority == nil }
func searches(c *model.Combatant) bool { return c.Play == model.Searched }

// Outline is Compile for those who want only the names of the metrics. It searches and solves nothing.
func Outline(setup *model.Setup) (*play.Plan, error) {
	complete, err := Defaults(setup)
	if err != nil {
		return nil, err
	}
	listChoices(complete, func(c *model.Combatant) bool { return c.Play.LeavesItsList() })
	return play.Compile(complete, play.Options{})
}

// listChoices gives some combatants all that they can do in place of their lists.
func listChoices(setup *model.Setup, wants func(*model.Combatant) bool) {
	for _, fight := range Fights(setup) {
		lists := spar.Lists{}
		for _, role := range spar.Roles(*fight, wants) {
			lists[role] = spar.Choices(setup.Rules, role.In(*fight))
		}
		*fight = lists.Given(*fight)
	}
}

// Complete returns a copy of setup in which every combatant has the list that it fights by.
func Complete(setup *model.Setup) (*model.Setup, error) {
	complete, _, err := Search(context.Background(), setup, search.UsualWork)
	return complete, err
}

// Search is Complete on a budget of work, which all who play "searched" in one fight share. It also says
// what each of them gained. In the copy they play by their lists, so completing it again changes nothing.
// It uses one core, and the same setup and work always give the same lists.
func Search(ctx context.Context, setup *model.Setup, work int) (complete *model.Setup, findings []search.Finding, err error) {
	if complete, err = Defaults(setup); err != nil {
		return nil, nil, err
	}
	if findings, err = improve(ctx, complete, searches, work); err != nil {
		return nil, nil, err
	}
	endSearch(complete)
	return complete, findings, nil
}

// endSearch has those who searched play by the lists that they were given.
func endSearch(setup *model.Setup) {
	for _, fight := range Fights(setup) {
		for _, c := range slices.Concat(fight.Sides[:]...) {
			if searches(c) { // and so it is a copy
				c.Play = model.ByList
			}
		}
	}
}

// Paraphrase puts optimal play into words. It returns the chance of the side that has it, and gives those who
// play "optimal" in a complete setup the lists that come nearest to that. Without any it does nothing.
func Paraphrase(ctx context.Context, complete *model.Setup) (chance float64, findings []search.Finding, err error) {
	if !slices.ContainsFunc(Fights(complete), func(f *model.Fight) bool { return spar.Roles(*f, solves) != nil }) {
		return 0, nil, nil
	}
	plan, err := Compile(complete, play.Options{})
	if err != nil {
		return 0, nil, err
	}
	findings, err = improve(ctx, complete, solves, 2*search.UsualWork)
	return plan.OptimalChance(), findings, err
}

func improve(ctx context.Context, setup *model.Setup, wants func(*model.Combatant) bool, work int) (findings []search.Finding, err error) {
	err = eachFight(setup, wants, func(fight model.Fight, roles []spar.Role) (spar.Lists, error) {
		found, err := search.Improve(ctx, setup.Rules, []model.Fight{fight}, roles, work)
		lists := spar.Lists{}
		for _, f := range found {
			lists[f.Role] = f.List
		}
		findings = append(findings, found...)
		return lists, err
	})
	return findings, err
}

// Defaults returns a copy of setup in which those who had no list have their default one.
func Defaults(setup *model.Setup) (*model.Setup, error) {
	complete := copyOf(setup)
	return complete, eachFight(complete, unlisted, func(fight model.Fight, roles []spar.Role) (spar.Lists, error) {
		return devise(setup, fight, roles)
	})
}

// copyOf returns a setup whose [Fights] can be replaced.
func copyOf(setup *model.Setup) *model.Setup {
	complete := *setup
	if setup.Crawl != nil {
		complete.Crawl = &model.Crawl{Start: setup.Crawl.Start, Rooms: slices.Clone(setup.Crawl.Rooms)}
		for i := range complete.Crawl.Rooms {
			if room := &complete.Crawl.Rooms[i]; room.Fight != nil {
				room.Fight = new(*room.Fight)
			}
		}
	}
	return &complete
}

// Fights returns the fight of a setup, or a crawl's party and then its fights in the order of travel.
func Fights(setup *model.Setup) []*model.Fight {
	fights := []*model.Fight{&setup.Fight}
	if setup.Crawl != nil {
		for _, i := range setup.Crawl.TravelOrder() {
			if fight := setup.Crawl.Rooms[i].Fight; fight != nil {
				fights = append(fights, fight)
			}
		}
	}
	return fights
}

// eachFight gives lists to the roles that want them. Each is made for the first fight in which its role appears.
func eachFight(setup *model.Setup, wants func(*model.Combatant) bool, write func(model.Fight, []spar.Role) (spar.Lists, error)) error {
	lists, fights := spar.Lists{}, Fights(setup)
	for _, fight := range fights {
		roles := slices.DeleteFunc(spar.Roles(*fight, wants), func(r spar.Role) bool { _, has := lists[r]; return has })
		if len(roles) == 0 || len(fight.Sides[1]) == 0 {
			continue
		}
		written, err := write(lists.Given(*fight), roles)
		if err != nil {
			return err
		}
		maps.Copy(lists, written)
	}
	for _, role := range spar.Roles(setup.Fight, wants) {
		if _, has := lists[role]; !has { // of a crawl without a fight
			lists[role] = role.In(setup.Fight).Priority
		}
	}
	for _, fight := range fights {
		*fight = lists.Given(*fight)
	}
	return nil
}
