// Package features_test plays tools, strategies, triggers, layers and crawls as a user
// would, from scenarios, against figures that were worked out on paper.
package features_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/result"
)

type (
	settings []string           // as --set takes them
	figures  map[string]float64 // by metric
)

// A variant is a change to a scenario, and what must then be measured.
type variant struct {
	name string
	set  settings
	want figures
}

func parse(scenario string, set ...string) (*scenarios.Scenario, error) {
	return scenarios.Parse("test.toml", []byte(scenario), scenarios.Options{Ruleset: "testdata/rules.toml", Set: set})
}

func load(t *testing.T, scenario string, set ...string) *scenarios.Scenario {
	t.Helper()
	s, err := parse(scenario, set...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, s *scenarios.Scenario, options batch.Options) *result.Result {
	t.Helper()
	r, err := batch.Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// play checks variants in which no die matters. It takes several trials on one
// worker, so that whatever one leaves behind shows in the next.
func play(t *testing.T, scenario string, variants []variant) {
	playWith(t, scenario, batch.Options{Trials: 4, Workers: 1}, variants)
}

// sample checks variants that are left to chance.
func sample(t *testing.T, scenario string, variants []variant) {
	playWith(t, scenario, batch.Options{Trials: 20_000}, variants)
}

func playWith(t *testing.T, scenario string, options batch.Options, variants []variant) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			metrics := run(t, load(t, scenario, v.set...), options).Cells[0].Metrics
			for _, name := range slices.Sorted(maps.Keys(v.want)) {
				got, measured := metrics.Lookup(name)
				slack := 0.0005 // rates are kept in thousandths
				if options.Trials > 1000 {
					slack += got.High - got.Low // four standard errors
				}
				if !measured || math.Abs(got.Value-v.want[name]) > slack {
					t.Errorf("%s is %v (measured: %t), want %v", name, got.Value, measured, v.want[name])
				}
			}
		})
	}
}

// refuses checks that each setting makes the scenario fail, with those words.
func refuses(t *testing.T, scenario string, words map[string]string) {
	t.Helper()
	for setting, want := range words {
		s, err := parse(scenario, setting)
		if err == nil {
			_, err = batch.Run(t.Context(), s, batch.Options{Trials: 1})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want an error with %q", setting, err, want)
		}
	}
}
