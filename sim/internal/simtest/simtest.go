// Package simtest makes fights for tests: random ones from a seed, and written ones
// on a small fixed ruleset.
package simtest

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

var cases = flag.Int("cases", 0, "how many random fights each property is tried on; 0 means a quick few")

// A Case is a ruleset and a scenario that is played by it, both as TOML.
type Case struct{ Rules, Scenario string }

// String returns both files, to paste and run.
func (c Case) String() string {
	return fmt.Sprintf("# rules.toml\n%s\n# scenario.toml\nruleset = \"rules.toml\"\n%s", c.Rules, c.Scenario)
}

// Load fails the test unless the case is valid.
func (c Case) Load(t testing.TB) *scenarios.Scenario {
	t.Helper()
	r, err := rules.Parse("rules.toml", []byte(c.Rules), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenarios.Parse("scenario.toml", []byte(c.Scenario), scenarios.Options{Rules: r})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// A Size bounds a random fight.
type Size int

const (
	// Small fights mostly have few enough states to solve exactly.
	Small Size = iota
	// Large fights have up to four a side, and more of everything.
	Large
	// Crawl is a large party in a few rooms.
	Crawl
	// Shorthand fights are large ones without steps, so that the dice of one action fall in few ways.
	Shorthand
)

// ForRandom tries a property on the fights of seeds 0 to quick−1, or on as many as
// the test's -cases flag asks for. Each is a subtest named by its seed, which prints
// its files if it fails.
func ForRandom(t *testing.T, size Size, quick int, property func(*testing.T, *scenarios.Scenario)) {
	for seed := range max(quick, *cases) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			c := Random(uint64(seed), size)
			t.Cleanup(func() {
				if t.Failed() {
					t.Log(c)
				}
			})
			property(t, c.Load(t))
		})
	}
}

// Random returns a valid case of either schema and either clock.
func Random(seed uint64, size Size) Case {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(size))), large: size != Small}
	g.eldiron = g.oneIn(4)
	g.realtime = g.eldiron || g.oneIn(2)
	ruleset, scenario := g.ruleset(), g.scenario()
	if !g.eldiron && size != Shorthand && g.oneIn(2) {
		g.addLanguage(ruleset)
	}
	if size == Crawl {
		g.addCrawl(scenario)
	}
	if g.realtime && !g.eldiron && size != Shorthand && g.oneIn(6) {
		ruleset["combat"].(table)["game_loop"] = table{"ticks_per_second": pick(g, 2, 4, 10)}
		defaults := ruleset["attributes"].(table)["defaults"].(table)
		defaults["autodamage"], defaults["player"] = g.oneIn(2), g.oneIn(3)
	}
	return Case{marshal(ruleset), marshal(scenario)}
}

type table = map[string]any

func marshal(t table) string {
	text, err := toml.Marshal(t)
	if err != nil {
		panic(err) // tables hold only numbers, text, lists and tables
	}
	return string(text)
}

// A generator draws the parts of one case.
type generator struct {
	*rand.Rand
	large, eldiron, realtime bool
	inTrigger                bool // formulas have the names of a trigger, and not of an action

	actions, conditions, triggers, tools []string
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) between(low, high int) int { return low + g.IntN(high-low+1) }

// upTo returns a number from 1 to the limit for the case's size.
func (g *generator) upTo(small, large int) int {
	if g.large {
		return g.between(1, large)
	}
	return g.between(1, small)
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

// some returns at most n of from, in a random order.
func (g *generator) some(n int, from []string) []string {
	chosen := []string{}
	for _, i := range g.Perm(len(from))[:g.IntN(min(n, len(from))+1)] {
		chosen = append(chosen, from[i])
	}
	return chosen
}

// maybe sets a key one time in n.
func (g *generator) maybe(n int, t table, key string, value any) {
	if g.oneIn(n) {
		t[key] = value
	}
}

func names(prefix string, n int) (ids []string) {
	for i := range n {
		ids = append(ids, fmt.Sprint(prefix, i))
	}
	return ids
}

// each returns a table with a fresh entry for every id.
func each(ids []string, entry func() table) table {
	t := table{}
	for _, id := range ids {
		t[id] = entry()
	}
	return t
}

// list returns 1 to n entries, no two of which name the same attribute, resource or id.
func (g *generator) list(n int, entry func() table) (entries []table) {
	for range g.between(1, n) {
		e := entry()
		field := cmp.Or(e["attribute"], e["resource"], e["id"])
		if field == nil || !slices.ContainsFunc(entries, func(o table) bool { return cmp.Or(o["attribute"], o["resource"], o["id"]) == field }) {
			entries = append(entries, e)
		}
	}
	return entries
}

// span returns a length of time. Real-time ones often fall between ticks.
func (g *generator) span() any {
	switch {
	case !g.realtime:
		return g.between(1, 4)
	case g.large:
		return pick(g, 0.1, 0.3, 0.5, 0.75, 1, 1.15, 2, 3.5)
	}
	return pick(g, 0.6, 1, 1.5, 2)
}
