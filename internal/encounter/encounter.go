// Package encounter writes the scenario of a party against some foes, for those who have no file.
package encounter

import (
	"github.com/pelletier/go-toml/v2"

	"github.com/balancelab/balancelab/internal/model"
)

// A Table is part of a scenario.
type Table = map[string]any

// Seat adds a side to the combatants of a scenario, and returns their names. Classes are of a level.
func Seat(combatants Table, side []Member, level int) (names []string) {
	for _, m := range side {
		combatant, name := Table{"creature": m.ID}, m.ID
		if m.IsClass {
			combatant = Table{"class": m.ID, "level": level}
		}
		if m.Count > 1 {
			combatant["count"] = m.Count
		}
		for combatants[name] != nil {
			name = "other_" + name
		}
		combatants[name], names = combatant, append(names, name)
	}
	return names
}

// Ground returns the [fight] table of sides that start one move apart, each in ranks with half a move between neighbours.
func Ground(rules *model.Rules) Table {
	move := float64(rules.Combat.Speed) / model.Unit
	return Table{"distance": move, "spacing": float64(rules.Combat.Speed/2) / model.Unit}
}

// Limited returns the actions and triggers whose uses run out and do not come back in a fight, as metrics name them.
func Limited(rules *model.Rules) (ids []string) {
	add := func(id string, price model.Price) {
		if price.Charges.Given() && price.Recharge == nil {
			ids = append(ids, id)
		}
	}
	for id, action := range rules.Actions {
		add(id, action.Price)
	}
	for id, trigger := range rules.Triggers {
		add("trigger."+id, trigger.Price)
	}
	return ids
}

// Text returns a scenario as a file would hold it.
func Text(scenario Table) []byte {
	text, _ := toml.Marshal(scenario) // it holds nothing but text, numbers, lists and tables
	return text
}
