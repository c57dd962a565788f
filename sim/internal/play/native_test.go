//go:build linux && amd64 && !checked

package play_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/strategy"
)

const leftToGo = "; does the engine use Go that cannot be translated?"

// playBothWays demands the samples of plain play from machine code, and reports whether that finished most of the trials itself.
func playBothWays(t *testing.T, s *scenarios.Scenario) (natively bool) {
	fast, plain := compile(t, s, play.Options{Native: true}), compile(t, s, play.Options{Plain: true})
	fastPlayer, plainPlayer := fast.NewPlayer(), plain.NewPlayer()
	const trials = 80 // so that some come after the code has been laid out anew
	for trial := range int64(trials) {
		got, want := played(t, fast, fastPlayer, s.Seed(), trial), played(t, plain, plainPlayer, s.Seed(), trial)
		if found := differences(got, want); found != nil {
			t.Fatalf("trial %d, machine code against plain: %q", trial, found)
		}
	}
	finished, abandoned := fastPlayer.Natively()
	t.Logf("machine code finished %d trials and abandoned %d; it gave up with %v", finished, abandoned, fastPlayer.GaveUp())
	return finished >= trials/2
}

func TestRandomFightsPlayTheSameInMachineCode(t *testing.T) {
	cases, inGo := 0, 0
	simtest.ForRandom(t, simtest.Large, 100, func(t *testing.T, s *scenarios.Scenario) {
		if cases++; !playBothWays(t, s) {
			inGo++
		}
	})
	if inGo > 1+cases/25 { // a few are too large
		t.Errorf("Go played %d cases of %d"+leftToGo, inGo, cases)
	}
}

func example(t *testing.T, name string, set ...string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Load(name, scenarios.Options{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestExamplesPlayTheSameInMachineCode(t *testing.T) {
	for _, e := range scenarios.Examples() {
		t.Run(e.ID, func(t *testing.T) {
			s := example(t, e.ID)
			if plan := compile(t, s, play.Options{}); len(plan.NewPlayer().Plan.Arenas) == 1 && !playBothWays(t, s) { // a crawl has more
				t.Error("Go played it" + leftToGo)
			}
		})
	}
}

type standStill struct{}

func (standStill) Decide(strategy.View) strategy.Intent { return strategy.Intent{} }

func TestMachineCodeIsForRunsThatItPaysFor(t *testing.T) {
	const trials = 1000
	for name, c := range map[string]struct {
		expected int64
		options  play.Options
		setting  string
		compiles bool
	}{
		"a long run":   {expected: 1e6, compiles: true},
		"a short run":  {expected: trials},
		"switched off": {expected: 1e6, setting: "off"},
		"plain":        {expected: 1e6, options: play.Options{Plain: true}},
		"a strategy":   {expected: 1e6, options: play.Options{Strategies: map[string]strategy.Strategy{"warden": standStill{}}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(play.NativeSwitch, c.setting)
			plan := compile(t, example(t, "emberfall-skirmish"), c.options)
			player := plan.NewPlayer()
			player.Expect(c.expected)
			for trial := range int64(trials) {
				played(t, plan, player, 1, trial)
			}
			if finished, abandoned := player.Natively(); finished > trials/4 != c.compiles || abandoned > trials/20 {
				t.Errorf("machine code finished %d trials and abandoned %d", finished, abandoned)
			}
		})
	}
}

// The fault is planted in the tables, which Go would trust as well if it played in the same fight.
func TestMachineCodeThatDisagreesStopsTheRun(t *testing.T) {
	plan := compile(t, example(t, "rookery-duel"), play.Options{Native: true})
	player := plan.NewPlayer()
	for trial := range int64(1000) {
		played(t, plan, player, 1, trial)
	}
	tables := reflect.ValueOf(&player.Memory).Elem().FieldByName("tables")
	for i := range int32(tables.Len()) {
		if entry := player.Entry(0, i); *entry < 0 && uint8(*entry) > 1 { // flags, by which no entry may be taken any more
			*entry = math.MinInt64
		}
	}
	for range 512 {
		if _, err := player.Play(1, 0); err != nil {
			if !strings.Contains(err.Error(), "set BALANCE_MACHINE_CODE=off") {
				t.Error(err)
			}
			return
		}
	}
	t.Error("no trial was audited")
}

func TestAFaultIsTheSameInMachineCode(t *testing.T) {
	s, err := scenarios.Parse("s.toml", []byte(`
ruleset = "sandbox"
fight = { a = ["x"], b = ["x"] }
combatants.x.priority = ["jab"]
rules.attributes.defaults = { HP = 12, MAX_HP = 12 }
rules.actions.jab.steps = [{ damage = "1d6 + 1 / (target.HP - 7)" }]`), scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fast, plain := compile(t, s, play.Options{Native: true}).NewPlayer(), compile(t, s, play.Options{Plain: true}).NewPlayer()
	for trial := range int64(100) {
		got, gotErr := fast.Play(1, trial)
		want, wantErr := plain.Play(1, trial)
		if !slices.Equal(got, want) || gotErr != nil && gotErr.Error() != wantErr.Error() {
			t.Fatalf("trial %d gave %v and %v, not %v and %v", trial, got, gotErr, want, wantErr)
		}
	}
	if finished, abandoned := fast.Natively(); finished < 10 || abandoned < 10 {
		t.Errorf("machine code finished %d trials and abandoned %d", finished, abandoned)
	}
}
