package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/sim/result"
)

// A command is a `balance run` of the stage. Its methods return changed copies.
type command struct {
	*design
	seats   [2]map[string]any
	axes    []any
	metrics []string
}

// fight returns the command that plays one duel.
func (d *design) fight(a, b entrant) command {
	return command{design: d, seats: [2]map[string]any{a.keys(d.Result.Roster), b.keys(d.Result.Roster)}}
}

// against returns the command that has a cell for each foe.
func (d *design) against(self entrant, foes []entrant) command {
	c := d.fight(self, foes[0])
	if len(foes) == 1 {
		return c
	}
	var names []any
	for _, foe := range foes {
		names = append(names, foe.name)
	}
	delete(c.seats[1], d.Result.Roster)
	return c.across("foe", "combatants.b."+d.Result.Roster, names...)
}

// searched is against, with the list that search found for each.
func (b *book) searched(self entrant, foes ...entrant) command {
	withList := func(e entrant) map[string]any {
		keys := e.keys(b.Result.Roster)
		if list := b.searchedList(e); list != nil {
			keys["priority"] = written(list)
		}
		return keys
	}
	c := b.against(self, foes)
	c.seats[0] = withList(self)
	switch {
	case len(foes) == 1:
		c.seats[1] = withList(foes[0])
	case slices.ContainsFunc(foes, func(foe entrant) bool { return b.searchedList(foe) != nil }):
		var each []any
		for _, foe := range foes {
			each = append(each, withList(foe))
		}
		c.seats[1], c.axes = nil, nil
		return c.across("foe", "combatants.b", each...)
	}
	return c
}

// written returns a priority list as a scenario has it.
func written(list []result.Entry) (entries []any) {
	for _, e := range list {
		keys := map[string]any{"action": e.Action}
		if e.When != "" {
			keys["when"] = e.When
		}
		if e.Overdraw {
			keys["overdraw"] = true
		}
		if entries = append(entries, keys); len(keys) == 1 {
			entries[len(entries)-1] = e.Action
		}
	}
	return entries
}

func (c command) with(side int, key string, value any) command {
	c.seats[side] = maps.Clone(c.seats[side])
	c.seats[side][key] = value
	return c
}

func (c command) atRandom() command { return c.with(0, "random", true).with(1, "random", true) }

// only has side a use one action and nothing else.
func (c command) only(action string) command { return c.with(0, "priority", []any{action}) }

func (c command) showing(metrics ...string) command {
	c.metrics = metrics
	return c
}

func (c command) across(name, path string, values ...any) command {
	c.axes = append(slices.Clip(c.axes), map[string]any{"name": name, "path": path, "values": values})
	return c
}

func (c command) acrossBan(action string) command {
	return c.across("ban", "combatants.a.banned", []any{}, []any{action})
}

// acrossPlay compares side a's default list with random play, which uses all that it can.
func (c command) acrossPlay() command { return c.across("random", "combatants.a.random", false, true) }

func (c command) acrossAttribute(name string) command {
	return c.across("value", tree.Path{"combatants", "a", "attributes", name}.String(), 0, 100)
}

// acrossModifiers compares conditions as they are with the same less their modifiers.
func (c command) acrossModifiers(conditions []string) command {
	bare := map[string]any{}
	for _, id := range conditions {
		bare[id] = map[string]any{"modifiers": []any{}}
	}
	return c.across("conditions", "rules.conditions", map[string]any{}, bare)
}

// acrossRaces compares the usual race with others.
func (c command) acrossRaces(races []string) command {
	values := []any{map[string]any{}}
	for _, race := range races {
		values = append(values, map[string]any{"race": race})
	}
	return c.across("race", "combatants.a", values...)
}

// acrossRule compares a number in the rules with a much greater one. Any other value has
// no such stand-in, so the command merely plays by it.
func (c command) acrossRule(path tree.Path, value *tree.Node) command {
	values := []any{value.Value()}
	if n, ok := value.Int(); ok {
		values = append(values, 10*n+10)
	} else if x, ok := value.Number(); ok {
		values = append(values, float64(10*x)+10)
	}
	return c.across("value", "rules."+path.String(), values...)
}

func (c command) String() string {
	words := []string{"balance run", c.Arguments}
	set := func(path string, value any) {
		n, _ := tree.From(tree.Origin{}, value) // it holds only what TOML can
		words = append(words, "--set", shell.Word(path+"="+n.String()))
	}
	for side, keys := range c.seats {
		if len(keys) > 0 {
			set("combatants."+seatNames[side], keys)
		}
	}
	if c.axes != nil {
		set("matrix", c.axes)
	}
	for _, metric := range c.metrics {
		words = append(words, "--metric", shell.Word(metric))
	}
	return strings.Join(words, " ")
}
