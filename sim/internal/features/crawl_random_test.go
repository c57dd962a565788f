package features_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

// randomCrawl leads both sides of a random fight against one of them after the other.
func randomCrawl(t *testing.T, seed uint64) simtest.Case {
	type table = map[string]any
	c, scenario := simtest.Random(seed, simtest.Large), table{}
	if err := toml.Unmarshal([]byte(c.Scenario), &scenario); err != nil {
		t.Fatal(err)
	}
	fight := scenario["fight"].(table)
	a, b := fight["a"].([]any), fight["b"].([]any)
	delete(fight, "a")
	delete(fight, "b")
	fight["max_time"] = 60
	scenario["crawl"] = table{
		"party": slices.Concat(a, b), "start": "first",
		"loot": table{"chest": table{"entries": []string{"arrow", "herb"}}},
		"rooms": table{
			"first":  table{"enemies": b[:1], "loot": "chest", "exits": []string{"shrine", "last"}},
			"shrine": table{"rest": table{"health": 0.3, "pool": 0.5}, "exits": "last"},
			"last":   table{"enemies": a},
		},
	}
	text, err := toml.Marshal(scenario)
	if err != nil {
		t.Fatal(err)
	}
	c.Scenario = string(text)
	return c
}

func TestRandomCrawls(t *testing.T) {
	secondFights := 0
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			c := randomCrawl(t, seed)
			s := c.Load(t)
			plan := simtest.Compile(t, s, 0, engine.Options{})
			batched, plain := plan.NewPlayer(), simtest.Compile(t, s, 0, engine.Options{Plain: true})
			for trial := range int64(4) {
				if got, want := samples(t, batched, trial), samples(t, plain.NewPlayer(), trial); !slices.Equal(got, want) {
					t.Fatalf("trial %d: in a batch %v, but plain and alone %v\n%s", trial, got, want, c)
				}
			}
			events, err := plan.Replay(1, 0)
			if err != nil {
				t.Fatal(err)
			}
			health := map[string]float64{}
			for _, e := range events {
				seat := e.Target
				if e.Kind == result.EventEnter || e.Kind == result.EventPay {
					seat = e.Actor
				}
				if e.Max == 0 || !strings.HasPrefix(seat, "a") {
					continue
				}
				if left, known := health[seat]; known && e.Kind == result.EventEnter {
					if secondFights++; e.Left != left {
						t.Fatalf("%s left with %v health and enters with %v\n%s", seat, left, e.Left, c)
					}
				}
				health[seat] = e.Left
			}
		})
	}
	if secondFights == 0 {
		t.Error("nobody came to a second fight")
	}
}
