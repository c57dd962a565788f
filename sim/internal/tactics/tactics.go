// Package tactics writes a priority list for each combatant that has none.
//
// It compiles the fight once with every known action listed, and asks the engine what
// each is worth against the actual opposition, in points of health. It then orders
// them by rehearsing the fight without dice. docs/priorities.md gives the rules.
package tactics

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// Compile fills in the missing priority lists and compiles the cell.
func Compile(setup *model.Setup, options play.Options) (*play.Plan, error) {
	complete, err := Complete(setup)
	if err != nil {
		return nil, err
	}
	return play.Compile(complete, options)
}

// Complete returns a copy of setup in which every combatant has a priority list.
// A name has one list, made for the first fight and seat in which it appears.
func Complete(setup *model.Setup) (*model.Setup, error) {
	complete := *setup
	fights := []*model.Fight{&complete.Fight}
	if setup.Crawl != nil {
		complete.Crawl = &model.Crawl{Start: setup.Crawl.Start, Rooms: slices.Clone(setup.Crawl.Rooms)}
		for _, i := range setup.Crawl.TravelOrder() {
			if room := &complete.Crawl.Rooms[i]; room.Fight != nil {
				room.Fight = new(*room.Fight)
				fights = append(fights, room.Fight)
			}
		}
	}
	lists := map[string][]model.Entry{}
	for _, fight := range fights {
		if err := devise(setup.Rules, fight, lists); err != nil {
			return nil, err
		}
	}
	for _, fight := range fights {
		*fight = withLists(*fight, func(c *model.Combatant) []model.Entry { return lists[c.Name] })
	}
	return &complete, nil
}

// withLists returns fight with list's answer for each combatant that has none.
func withLists(fight model.Fight, list func(*model.Combatant) []model.Entry) model.Fight {
	for side, combatants := range fight.Sides {
		fight.Sides[side] = slices.Clone(combatants)
		for i, c := range combatants {
			if c.Priority == nil {
				listed := *c
				listed.Priority = list(c)
				fight.Sides[side][i] = &listed
			}
		}
	}
	return fight
}

// devise adds to lists those that fight still lacks.
func devise(rules *model.Rules, fight *model.Fight, lists map[string][]model.Entry) error {
	combatants := slices.Concat(fight.Sides[:]...)
	lacking := func(c *model.Combatant) bool { return c.Priority == nil && lists[c.Name] == nil }
	if len(fight.Sides[1]) == 0 || !slices.ContainsFunc(combatants, lacking) {
		return nil
	}
	trial := withLists(*fight, func(c *model.Combatant) []model.Entry { return program.Repertoire(rules, c) })
	probe, err := play.NewEstimator(rules, trial)
	if err != nil {
		return err
	}
	a := newAppraiser(rules, probe, &trial)
	for seat, c := range combatants {
		switch {
		case !lacking(c):
		case c.Random:
			lists[c.Name] = a.combatants[seat].Priority
		default:
			lists[c.Name] = a.list(seat)
		}
	}
	return nil
}
