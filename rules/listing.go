package rules

import (
	"cmp"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// An Action is what a combatant can choose to do. Its fields, like those of [Class] and [Creature], are
// the keys of the same names once the rules are resolved. [Ruleset.Values] gives every other key.
type Action struct {
	ID, Name, Description string
	Tags                  []string
	Kind                  string              // a label, such as attack or spell
	Target                string              // such as self or hostile_entity
	Cost                  map[string]Quantity // by attribute
	Cooldown              Quantity            // in rounds or seconds
	Charges               Quantity            // uses in a fight; 0 is unlimited
	// Ability and Spell, if set, are what a combatant must know to use it.
	Ability, Spell string
}

// A Quantity is a Number, unless it has a Formula that gives one in play.
type Quantity struct {
	Number  float64
	Formula string
}

// A Class is what a character is trained as.
type Class struct {
	ID, Name, Description string
	Tags                  []string
	PrestigeOf            string         // the class that it is grafted onto, if any
	Attributes            map[string]any // each a float64, a bool, a string or a []string
	Unlocks               []Unlock       // in order of level
}

// An Unlock is what is learnt at one level.
type Unlock struct {
	Level             int
	Abilities, Spells []string
}

// A Creature is a template for a combatant.
type Creature struct {
	ID, Name, Description string
	Tags                  []string
	Class                 string
	Level                 int            // 0 if it is not given
	Attributes            map[string]any // as for a Class
	Abilities, Spells     []string
	Unlocks               []Unlock
	Rating                *float64 // as the game prints it, if it does
}

// Actions returns the ruleset's actions, in order of id.
func (r *Ruleset) Actions() []Action {
	return inOrder(r.model().Actions, func(id string, a *model.Action) Action {
		cost := map[string]Quantity{}
		for attribute, v := range a.Cost {
			cost[attribute] = Quantity{formula.Decimal.Widen(v.Fixed), v.Formula.Text}
		}
		return Action{
			ID: id, Name: a.Name, Description: a.Description, Tags: slices.Clone(a.Tags), Kind: a.Kind, Target: string(a.Target), Cost: cost,
			Cooldown: Quantity{float64(a.Cooldown.Fixed) / model.Unit, a.Cooldown.Formula.Text},
			Charges:  Quantity{float64(a.Charges.Fixed), a.Charges.Formula.Text},
			Ability:  a.Requires.Ability, Spell: a.Requires.Spell,
		}
	})
}

// Classes returns the ruleset's classes, in order of id.
func (r *Ruleset) Classes() []Class {
	return inOrder(r.model().Classes, func(id string, c *model.Class) Class {
		class := Class{
			ID: id, Name: c.Name, Description: c.Description, Tags: slices.Clone(c.Tags),
			Attributes: plainValues(c.Attributes), Unlocks: inOrder(c.Unlocks, newUnlock),
		}
		if c.Prestige != nil {
			class.PrestigeOf = c.Prestige.Of
		}
		return class
	})
}

// Creatures returns the ruleset's creatures, in order of id.
func (r *Ruleset) Creatures() []Creature {
	return inOrder(r.model().Creatures, func(id string, c *model.Creature) Creature {
		creature := Creature{
			ID: id, Name: c.Name, Description: c.Description, Tags: slices.Clone(c.Tags), Class: c.Class, Level: c.Level,
			Attributes: plainValues(c.Attributes), Abilities: slices.Clone(c.Abilities), Spells: slices.Clone(c.Spells),
			Unlocks: inOrder(c.Unlocks, newUnlock),
		}
		if c.Rating != nil {
			creature.Rating = new(*c.Rating)
		}
		return creature
	})
}

func (r *Ruleset) model() *model.Rules { return cmp.Or(r.orZero().resolved.Rules, &model.Rules{}) }

func inOrder[K string | int, V, R any](entries map[K]V, describe func(K, V) R) (all []R) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		all = append(all, describe(key, entries[key]))
	}
	return all
}

func newUnlock(level int, g *model.Grants) Unlock {
	return Unlock{level, slices.Clone(g.Abilities), slices.Clone(g.Spells)}
}

func plainValues(values map[string]model.Value) map[string]any {
	plain := map[string]any{}
	for name, v := range values {
		switch v.Kind {
		case model.Integer, model.Real:
			plain[name] = formula.Decimal.Widen(v.Number)
		case model.Boolean:
			plain[name] = v.Number != 0
		case model.Text:
			plain[name] = v.Text
		case model.List:
			plain[name] = slices.Clone(v.List)
		case model.Missing:
		}
	}
	return plain
}
