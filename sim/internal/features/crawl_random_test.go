package features_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	plans "github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

func TestRandomCrawls(t *testing.T) {
	secondFights := 0
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			c := simtest.Random(seed, simtest.Crawl)
			s := c.Load(t)
			plan := simtest.Compile(t, s, 0, plans.Options{})
			batched, plain := plan.NewPlayer(), simtest.Compile(t, s, 0, plans.Options{Plain: true})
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
				if e.Kind == result.EventLeave {
					health[e.Actor] = 0
				} else if e.Kind == result.EventEnter && e.Target != "" { // a summon, which is always fresh
					delete(health, seat)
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
