package features_test

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

type tomlTable = map[string]any

// A disguise rewrites a case in a way that should change no answer, and says what
// each metric is then called.
type disguise struct {
	name    string
	rewrite func(*testing.T, simtest.Case) simtest.Case
	metric  func(string) string
}

var disguises = []disguise{
	{"with the sides swapped", swapSides, otherSide},
	{"with every id renamed", renameIDs, renamed},
	{"with the tables in reverse", reverseTables, func(name string) string { return name }},
}

func TestNoSideNameOrTableOrderChangesAnExactAnswer(t *testing.T) {
	tried, solved := 0, 0
	for seed := range uint64(80) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			tried++
			c := simtest.Random(seed, simtest.Small)
			c.Scenario = edited(t, c.Scenario, levelTheGround)
			want := exactFigures(t, c, 2000)
			solved++
			for _, d := range disguises {
				got := exactFigures(t, d.rewrite(t, c), 20_000)
				for _, name := range slices.Sorted(maps.Keys(want)) {
					if value, ok := got[d.metric(name)]; !ok || math.Abs(value-want[name]) > 1e-7 {
						t.Fatalf("%s is %v, but %v %s (measured: %t)\n%s", name, want[name], value, d.name, ok, c)
					}
				}
			}
		})
	}
	if tried > 1 && solved < tried/2 {
		t.Errorf("only %d of %d fights were small enough to solve", solved, tried)
	}
}

// levelTheGround takes away the advantages that the manual gives a side or a name: a
// listed order, and a default list, which is made for a name's first seat and settles
// ties by id. It also gives the ground a known width, so that it can be mirrored.
func levelTheGround(scenario tomlTable) {
	fight := scenario["fight"].(tomlTable)
	if fight["order"] = "initiative"; fight["distance"] == nil {
		fight["distance"] = 1
	}
	for _, combatant := range scenario["combatants"].(tomlTable) {
		if c := combatant.(tomlTable); c["priority"] == nil {
			c["priority"] = []any{"act1", "act0", "auto_attack"}
		}
	}
}

// exactFigures skips the test if the case has too many states.
func exactFigures(t *testing.T, c simtest.Case, maxStates int) figures {
	t.Helper()
	r, err := exact.Solve(t.Context(), c.Load(t), exact.Options{MaxStates: maxStates, Workers: 1})
	if err != nil && strings.Contains(err.Error(), "more than the limit") {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	all := figures{}
	for _, m := range r.Cells[0].Metrics {
		all[m.Name] = m.Value
	}
	return all
}

func swapSides(t *testing.T, c simtest.Case) simtest.Case {
	c.Scenario = edited(t, c.Scenario, func(scenario tomlTable) {
		fight := scenario["fight"].(tomlTable)
		fight["a"], fight["b"] = fight["b"], fight["a"]
		if ambush, ok := fight["ambush"].(string); ok {
			fight["ambush"] = opposite[ambush]
		}
		for _, combatant := range scenario["combatants"].(tomlTable) {
			if place, ok := combatant.(tomlTable)["position"].([]any); ok {
				place[0] = fight["distance"].(int64) - place[0].(int64)
			}
		}
	})
	return c
}

var (
	opposite = map[string]string{"a": "b", "b": "a"}
	sideWord = regexp.MustCompile(`\.[ab]\d*\b`)
)

func otherSide(metric string) string {
	return sideWord.ReplaceAllStringFunc(metric, func(seat string) string { return "." + opposite[seat[1:2]] + seat[2:] })
}

var randomID = regexp.MustCompile(`\b((act|state|proc|tool|case|fighter)\d|Knight|Mage|Elf|Orc|undead|swift|fire|frost|arrow|herb|` +
	`sword|bow|mail|basic|advanced|spark|reflex|will|STR|DEX|WIT|(MAX_)?[HM]P)\b`)

// renamed spells each id in text so that their alphabetical order is reversed.
func renamed(text string) string {
	return randomID.ReplaceAllStringFunc(text, func(id string) string {
		base, isMaximum := strings.CutPrefix(id, "MAX_") // regeneration finds a maximum by this prefix
		spelling := map[bool]string{true: "MAX_"}[isMaximum] + "id"
		for _, letter := range base {
			spelling += strconv.Itoa(999 - int(letter))
		}
		return spelling
	})
}

func renameIDs(_ *testing.T, c simtest.Case) simtest.Case {
	return simtest.Case{Rules: renamed(c.Rules), Scenario: renamed(c.Scenario)}
}

func reverseTables(t *testing.T, c simtest.Case) simtest.Case {
	keep := func(tomlTable) {}
	return simtest.Case{Rules: edited(t, c.Rules, keep, slices.Reverse), Scenario: edited(t, c.Scenario, keep, slices.Reverse)}
}

// edited returns a TOML document after a change, with its keys sorted and then reordered.
func edited(t *testing.T, document string, change func(tomlTable), reorder ...func([]string)) string {
	t.Helper()
	var root tomlTable
	if err := toml.Unmarshal([]byte(document), &root); err != nil {
		t.Fatal(err)
	}
	change(root)
	var inline func(any) string
	pairs := func(table tomlTable) []string {
		keys := slices.Sorted(maps.Keys(table))
		for _, f := range reorder {
			f(keys)
		}
		for i, key := range keys {
			keys[i] = key + " = " + inline(table[key])
		}
		return keys
	}
	inline = func(value any) string {
		switch v := value.(type) {
		case tomlTable:
			return "{" + strings.Join(pairs(v), ", ") + "}"
		case []any:
			items := make([]string, len(v))
			for i, item := range v {
				items[i] = inline(item)
			}
			return "[" + strings.Join(items, ", ") + "]"
		case float64:
			return fmt.Sprintf("%f", v)
		}
		return fmt.Sprintf("%#v", value)
	}
	return strings.Join(pairs(root), "\n")
}
