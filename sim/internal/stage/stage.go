// Package stage picks an actor, an action and a target out of a cell, and readies the
// engine to be asked about that one use.
package stage

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/result"
)

// A Stage is a fight at its first instant, in which one combatant is the actor.
type Stage struct {
	Rules *model.Rules
	// Combatants and Seats list side a and then side b. Actor is an index in them.
	Combatants []*model.Combatant
	Seats      []result.Seat
	Actor      int

	fight  model.Fight
	target int // −1 if none was named
}

// New finds an actor and a target, each given by name or by seat. The actor is a1 if
// it is empty, and the target is then left to each action. In a crawl, the fight is
// that of the first room which has both.
func New(cell *scenarios.Cell, actor, target string) (*Stage, error) {
	setup := inside.Of(cell).Setup()
	fights := []*model.Fight{&setup.Fight}
	if setup.Crawl != nil {
		for _, room := range slices.Backward(setup.Crawl.Rooms) {
			if room.Fight != nil {
				fights = slices.Insert(fights, 0, room.Fight)
			}
		}
	}
	var known []string
	for _, fight := range fights {
		s := seated(setup.Rules, fight)
		s.Actor = s.find(cmp.Or(actor, "a1"), 0)
		s.target = s.find(target, len(fight.Sides[0]))
		if s.Actor >= len(fight.Sides[0]) {
			s.target = s.find(target, 0)
		}
		if s.Actor >= 0 && (s.target >= 0 || target == "") {
			return s, nil
		}
		for _, seat := range s.Seats {
			known = append(known, seat.Name, seat.Seat)
		}
	}
	slices.Sort(known)
	for _, name := range []string{actor, target} {
		if name != "" && !slices.Contains(known, name) {
			return nil, fmt.Errorf("no combatant %q is in the fight%s", name, diag.Hint(name, slices.Compact(known)))
		}
	}
	return nil, fmt.Errorf("%s and %s are never in the same room", actor, target)
}

func seated(rules *model.Rules, fight *model.Fight) *Stage {
	s := &Stage{Rules: rules, Combatants: slices.Concat(fight.Sides[:]...), fight: *fight}
	for side, combatants := range fight.Sides {
		for i, c := range combatants {
			s.Seats = append(s.Seats, result.Seat{Seat: "ab"[side:side+1] + strconv.Itoa(i+1), Name: c.Name})
		}
	}
	return s
}

// find looks from one index on and then wraps round, so that in a mirror match a
// target's name means the foe.
func (s *Stage) find(name string, from int) int {
	for i := range s.Seats {
		if at := (from + i) % len(s.Seats); s.Seats[at].Name == name || s.Seats[at].Seat == name {
			return at
		}
	}
	return -1
}

// Setup returns the fight with nothing for anybody to do but the actor's actions,
// which it knows whatever its level.
func (s *Stage) Setup(actions ...string) *model.Setup {
	idle := make([]*model.Combatant, len(s.Combatants))
	for i, c := range s.Combatants {
		idle[i] = new(*c)
		idle[i].Priority, idle[i].Banned = nil, nil
	}
	actor := idle[s.Actor]
	actor.KnowsAll = true
	for _, id := range actions {
		actor.Priority = append(actor.Priority, model.Entry{Action: id})
	}
	fight, split := s.fight, len(s.fight.Sides[0])
	fight.Sides = [2][]*model.Combatant{idle[:split], idle[split:]}
	return &model.Setup{Rules: s.Rules, Fight: fight}
}

// Actions lists all that a priority list may name.
func (s *Stage) Actions() []string {
	return append(slices.Sorted(maps.Keys(s.Rules.Actions)), model.AutoAttack, model.UseTool)
}

// Action returns the id that a name or an invocation phrase stands for.
func (s *Stage) Action(name string) (string, error) {
	if actor := s.Combatants[s.Actor]; name == model.UseTool && actor.Tool == "" {
		return "", fmt.Errorf("%s holds no tool; give it tool = ID", actor.Name)
	}
	if slices.Contains(s.Actions(), name) {
		return name, nil
	}
	if id, ok := s.Rules.Invoked(name); ok {
		return id, nil
	}
	return "", errors.New(diag.Unknown("action", name, s.Actions()))
}
