// Package encounter writes the scenario of a party against some foes, for those who have no file.
package encounter

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
)

// A Table is part of a scenario.
type Table = map[string]any

// A Member is some combatants of one class or creature.
type Member struct {
	ID      string
	Count   int
	IsClass bool
}

// ParseSide reads a list such as "2 ogre, 6 goblin". Case and plurals do not matter, and a space may stand for an underscore.
func ParseSide(rules *model.Rules, list string) (side []Member, err error) {
	ids := slices.Concat(slices.Sorted(maps.Keys(rules.Classes)), slices.Sorted(maps.Keys(rules.Creatures)))
	for item := range strings.SplitSeq(list, ",") {
		words, count := strings.Fields(item), 1
		if len(words) > 1 {
			if n, err := strconv.Atoi(words[0]); err == nil {
				words, count = words[1:], n
			}
		}
		name := strings.Join(words, "_")
		at := slices.Index(ids, name)
		for _, spelling := range []string{name, strings.TrimSuffix(name, "s")} {
			if at < 0 {
				at = slices.IndexFunc(ids, func(id string) bool { return strings.EqualFold(id, spelling) })
			}
		}
		if at < 0 {
			return nil, fmt.Errorf("%q: %s", list, diag.Unknown("class or creature", name, ids))
		}
		if count < 1 {
			return nil, fmt.Errorf("%q: there must be at least 1 %s", list, ids[at])
		}
		if earlier := slices.IndexFunc(side, func(m Member) bool { return m.ID == ids[at] }); earlier >= 0 {
			side[earlier].Count += count
		} else {
			side = append(side, Member{ids[at], count, at < len(rules.Classes)})
		}
	}
	return side, nil
}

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

// Text returns a scenario as a file would hold it.
func Text(scenario Table) []byte {
	text, _ := toml.Marshal(scenario) // it holds nothing but text, numbers, lists and tables
	return text
}
