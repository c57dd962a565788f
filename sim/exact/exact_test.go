package exact_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

func solve(t testing.TB, s *scenarios.Scenario, options exact.Options) *result.Result {
	t.Helper()
	r, err := exact.Solve(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const (
	// In a mirror, each hits half the time and one hit kills.
	mirror = "combatants.hero = { priority = ['jab'], attributes.HP = 1 }\nfight = { b = ['hero'], order = 'initiative', max_time = 1000 }"
	duel   = "combatants = { hero.priority = ['bolt', 'poke'], post.priority = ['poke'] }\nfight = { order = 'initiative', max_time = 100 }"
	// The hero deals one amount.
	once = "combatants.hero.priority = ['bolt']\nrules.d20.partial_margin = 100"
)

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		name    string
		changes []string
		want    map[string]float64
	}{
		{"initiative ties favour nobody", []string{mirror}, map[string]float64{"win.a": 0.5, "first_mover_wins": 2.0 / 3, "duration": 4.0 / 3}},
		{"a point of initiative", []string{mirror, "rules.d20.initiative = 'DEX'\ncombatants.post = { priority = ['jab'], attributes = { HP = 1, DEX = 1 } }\nfight.b = ['post']"},
			map[string]float64{"win.b": (1 + (210+19.0/2)/400) / 3}},
		{"timeouts", []string{mirror, "fight.max_time = 2"}, map[string]float64{"timeout": 1.0 / 16, "duration": 1.25}},
		{"half of 2d6, down", []string{once, "rules.d20.crit = 'none'\nrules.actions.bolt = { d20 = { cast_dc = 1, resist_dc = 21 }, result.damage = '2d6' }"}, map[string]float64{"damage.a1": 0.95 * 3.25}},
		{"and up", []string{once, "rules.d20 = { crit = 'none', halves = 'up' }\nrules.actions.bolt = { d20 = { cast_dc = 1, resist_dc = 21 }, result.damage = '2d6' }"}, map[string]float64{"damage.a1": 0.95 * 3.75}},
		{"a crit, and its save", []string{once, "rules.actions.bolt.d20 = { cast_dc = 99, on_resist = 'clean_hit' }"}, map[string]float64{"damage.a1": 0.05 * 17, "resisted.a1.bolt": 0.05 * 0.25}},
		{"real time", []string{mirror, "rules.combat.clock = 'realtime'\nrules.actions.jab.cooldown = 1.1"}, map[string]float64{"first_mover_wins": 2.0 / 3, "duration": 1.1 / 3}},
	} {
		got := solve(t, simtest.Yard(t, c.changes...), exact.Options{}).Cells[0].Metrics
		for name, want := range c.want {
			if e := got.Get(name); math.Abs(e.Value-want) > 1e-9 || e.High-e.Low > 1e-6 {
				t.Errorf("%s: %s is %+v, want %v", c.name, name, e, want)
			}
		}
	}
}

func TestSampledInitiativeFavoursNobody(t *testing.T) {
	r, err := batch.Run(t.Context(), simtest.Yard(t, mirror), batch.Options{Trials: 300_000})
	if err != nil {
		t.Fatal(err)
	}
	// Ties that went to side a would give 0.5083, nine standard errors off.
	if got := r.Cells[0].Metrics.Get("win.a").Value; math.Abs(got-0.5) > 0.004 {
		t.Errorf("win.a is %v", got)
	}
}

func TestDurations(t *testing.T) {
	d := solve(t, simtest.Yard(t, mirror), exact.Options{}).Cells[0].Durations
	if got := fmt.Sprint(d.Min, d.P50, d.P95, d.Histogram.Shares[:2]); got != "1 1 3 [0.75 0.1875]" {
		t.Errorf("got %s", got)
	}
}

func TestIntervalsOfAWholeFightCoverItsSolution(t *testing.T) {
	const seeds = 300
	s := simtest.Yard(t, duel, "rules.attributes.defaults.MAX_HP = 12")
	want := solve(t, s, exact.Options{}).Cells[0].Metrics
	for _, options := range []batch.Options{{Trials: 500}, {Precision: 0.045}} {
		covered := map[string]float64{}
		for seed := range uint64(seeds) {
			options.Seed, options.Workers = &seed, 1
			r, err := batch.Run(t.Context(), s, options)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range r.Cells[0].Metrics {
				if v := want.Get(m.Name).Value; m.Low <= v && v <= m.High {
					covered[m.Name] += 1.0 / seeds
				}
			}
		}
		for _, name := range []string{"win.a", "first_mover_wins", "duration", "health_left.a1", "damage.a1.bolt"} {
			if covered[name] < 0.91 || covered[name] > 0.99 {
				t.Errorf("precision %v: %s was covered in %.3f of runs", options.Precision, name, covered[name])
			}
		}
	}
}

func TestAnyWorkersGiveTheSameResult(t *testing.T) {
	s := simtest.Yard(t, duel, "matrix = [{ name = 'life', path = 'rules.attributes.defaults.MAX_HP', values = [5, 9, 7, 3] }]")
	var told []int64
	want := solve(t, s, exact.Options{Workers: 1})
	got := solve(t, s, exact.Options{Workers: 16, Progress: func(done, _ int64) { told = append(told, done) }})
	if diff := cmp.Diff(want, got) + cmp.Diff([]int64{1, 2, 3, 4}, told); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	for want, change := range map[string]string{
		"cell 1 (life=100): the fight has more than the limit of 500 states to solve exactly; sample it": "matrix = [{ name = 'life', path = 'rules.attributes.defaults.MAX_HP', values = [2, 100, 200] }]",
		"dice can fall in more than the limit": "rules.attributes.defaults.MAX_HP = 1\nrules.actions.poke.result.damage = '1d100+1d101+1d102'",
		`set fight.order = "listed"`:           "fight.a = ['hero', 'hero', 'hero', 'hero', 'hero', 'hero', 'hero']",
	} {
		_, err := exact.Solve(t.Context(), simtest.Yard(t, duel, change), exact.Options{MaxStates: 500})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := exact.Solve(ctx, simtest.Yard(t, duel), exact.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, life := range []int{30, 100} {
		b.Run(fmt.Sprint("life=", life), func(b *testing.B) {
			s := simtest.Yard(b, duel, fmt.Sprint("rules.attributes.defaults.MAX_HP = ", life))
			for b.Loop() {
				solve(b, s, exact.Options{})
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	s := simtest.Yard(b, duel, "fight = { a = ['hero', 'hero', 'hero'], b = ['post', 'post', 'post'] }")
	for b.Loop() {
		if _, err := exact.Solve(b.Context(), s, exact.Options{}); err == nil {
			b.Fatal("it was solved")
		}
	}
}

func ExampleSolve() {
	s, err := scenarios.Parse("one-cast.toml", []byte(`
ruleset = "rookery"
combatants.wizard = { class = "Wizard", priority = ["firebolt"] }
combatants.fighter = { class = "Fighter", priority = [] }
fight = { a = ["wizard"], b = ["fighter"], max_time = 1 }`), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r, err := exact.Solve(context.Background(), s, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Cells[0].Metrics.Get("crit.a1.firebolt").Value)
	// Output: 0.05
}
