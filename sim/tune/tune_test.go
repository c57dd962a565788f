package tune

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/cputime"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// In oneRoll the hero has one jab to fell the post, so it wins (21 - DC) times in 20.
const oneRoll = `
trials = 1000
combatants = { hero.priority = ["jab"], post.attributes.MAX_HP = 1 }
`

const dc = "rules.actions.jab.d20.cast_dc"

func tuned(t testing.TB, s *scenarios.Scenario, options Options) *Result {
	t.Helper()
	r, err := Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func load(t testing.TB, source string, options scenarios.Options) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Load(source, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOneKnob(t *testing.T) {
	s := simtest.Yard(t, oneRoll)
	for _, c := range []struct {
		target    string
		tolerance float64
		want      int64
	}{
		{"win.a=0.75", 0, 6},
		{"win.a=0.72", 0.1, 8},      // 65% is nearer to the current rules than 70%
		{"win.a=0.12..0.38", 0, 14}, // likewise from the other side
		{"win.a=0.42..", 0, 11},     // the rules meet it already
		{"timeout=..0.22", 0, 5},    // the hero fails a fifth of the time
		{"damage.a1=0.3", 0.02, 15}, // an amount
	} {
		r := tuned(t, s, Options{Vary: []string{dc + "=2..20"}, Targets: []string{c.target}, Tolerance: c.tolerance})
		if !r.Met || r.Undecided || r.Best[dc] != c.want || r.RunnerUp != nil || !r.Exhaustive {
			t.Errorf("%s: met %v with %v, want %d", c.target, r.Met, r.Best, c.want)
		}
		if changed := c.want != 11; r.Knobs[0].Changed != changed || strings.Contains(r.Override, "cast_dc") != changed {
			t.Errorf("%s: the override is %q", c.target, r.Override)
		}
	}
}

func TestAFigureJustOutsideItsBandIsNotMet(t *testing.T) {
	s := simtest.Yard(t, oneRoll)
	for seed := range uint64(12) {
		// DC 11 wins 50% of the time.
		for target, trials := range map[string]int64{"win.a=0.514": 0, "win.a=0.512": 2_000_000} {
			r := tuned(t, s, Options{Vary: []string{dc + "=11..12"}, Targets: []string{target}, Seed: &seed, Trials: trials})
			if after := r.Goals[0].After; r.Met || !after.Sure && after.Trials < max(trials, DefaultTrials) {
				t.Errorf("seed %d, %s: met %t with %+v", seed, target, r.Met, after)
			}
		}
	}
}

func TestFewTrialsLeaveANearMissUndecided(t *testing.T) {
	s := simtest.Yard(t, oneRoll)
	for seed := range uint64(40) {
		// DC 11 wins 50% of the time, which is a point outside.
		r := tuned(t, s, Options{Vary: []string{dc + "=11..12"}, Targets: []string{"win.a=0.51..0.6"}, Seed: &seed, Trials: 300})
		if r.Met || !r.Undecided {
			t.Errorf("seed %d: met %t and undecided %t with %+v", seed, r.Met, r.Undecided, r.Goals[0].After)
		}
	}
}

func TestTwoThatMissSayNothingOfThoseNotConfirmed(t *testing.T) {
	p, err := newProblem(t.Context(), simtest.Yard(t, oneRoll), &result.Result{}, Options{Vary: []string{dc + "=2..20"}, Targets: []string{"win.a=0.5"}, Trials: 100})
	if err != nil {
		t.Fatal(err)
	}
	winners, err := p.race(t.Context(), 1, p.everyPosition())
	if err != nil {
		t.Fatal(err)
	}
	winners.positions = []position{{0}, {18}}
	var r Result
	if _, err := p.confirm(t.Context(), &r, winners); err != nil || !r.Undecided || !r.Goals[0].After.Sure {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestTheBudgetIsSharedOverSettingsGoalsAndLooks(t *testing.T) {
	p, err := newProblem(t.Context(), simtest.Yard(t, oneRoll), &result.Result{}, Options{Vary: []string{dc}, Targets: []string{"win.a=0.5", "timeout=0.5"}, Trials: 8000})
	if err != nil {
		t.Fatal(err)
	}
	for settings, table := range map[float64]*table{7: p.racingTable(1, 7), 3: p.confirmingTable(1, 2)} {
		field, err := table.seat(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := table.advance(t.Context(), field, make([]bool, 2), 0); err != nil {
			t.Fatal(err)
		}
		got, trials := field[0].figures[0], field[0].trials[0]
		alpha := 0.05 / (settings * 2 * float64(len(table.looks)))
		if want := stats.ShareOf(int64(math.Round(got.Value*float64(trials))), trials).Strict(alpha); got != want {
			t.Errorf("%v settings: got %v, want %v", settings, got, want)
		}
	}
}

func TestNoValueFits(t *testing.T) {
	r := tuned(t, simtest.Yard(t, oneRoll), Options{Vary: []string{dc + "=2..20"}, Targets: []string{"win.a=0.718"}, Tolerance: 0.005})
	if r.Met || r.Undecided || r.Best[dc] != int64(7) || r.RunnerUp[dc] != int64(6) {
		t.Fatalf("met %v with %v, then %v", r.Met, r.Best, r.RunnerUp)
	}
	g := r.Goals[0]
	for want, got := range map[float64]Figure{0.5: g.Before, 0.7: g.After, 0.75: *g.RunnerUp} {
		if got.Low > want || got.High < want || got.Miss == 0 {
			t.Errorf("got %+v, want about %v", got, want)
		}
	}
}

func TestTheRaceKeepsItsErrorBudgetAndDropsEarly(t *testing.T) {
	s := simtest.Yard(t, oneRoll)
	options := Options{Vary: []string{dc + "=2..20"}, Targets: []string{"win.a=0.63..0.77"}}
	const seeds = 20
	wrong := 0
	for seed := range uint64(seeds) {
		if options.Seed = new(10 * seed); tuned(t, s, options).Best[dc] != int64(8) {
			wrong++
		}
	}
	if wrong > seeds*errorBudget {
		t.Errorf("%d of %d seeds missed the nearest value that fits", wrong, seeds)
	}

	p, err := newProblem(t.Context(), s, &result.Result{}, options)
	if err != nil {
		t.Fatal(err)
	}
	table := p.newTable(1, firstLook, DefaultTrials, errorBudget/19)
	field, _ := table.seat(t.Context(), p.everyPosition()...)
	if _, err := table.contest(t.Context(), field, p.dropBeaten); err != nil {
		t.Fatal(err)
	}
	if worst, best := field[18].trials[0], field[6].trials[0]; worst != firstLook || best < 2*firstLook {
		t.Errorf("DC 20 played %d trials and DC 8 played %d", worst, best)
	}
}

func TestFiguresComeFromFreshDice(t *testing.T) {
	s := simtest.Yard(t, oneRoll)
	r := tuned(t, s, Options{Vary: []string{dc + "=2..20"}, Targets: []string{"win.a=0.4..0.6"}})
	fresh, err := batch.Run(t.Context(), s, batch.Options{Seed: &r.FreshSeed, Trials: r.Goals[0].After.Trials})
	if err != nil {
		t.Fatal(err)
	}
	if want := fresh.Cells[0].Metrics.Get("win.a").Value; r.FreshSeed == r.Seed || r.Goals[0].After.Value != want {
		t.Errorf("got %v on seed %d, where a run gives %v", r.Goals[0].After.Value, r.FreshSeed, want)
	}
}

func TestALongRangeIsSearched(t *testing.T) {
	// Two damage a second fells 100 health in 50 seconds.
	s := simtest.Yard(t, `
trials = 100
fight.max_time = 300
combatants.hero.priority = ["poke"]
rules.combat.clock = "realtime"
rules.actions.poke = { cooldown = 2.0, result.damage = 4 }`)
	const cooldown = "rules.actions.poke.cooldown"
	r := tuned(t, s, Options{Vary: []string{cooldown + "=1..9:0.01"}, Targets: []string{"duration=140..150"}})
	// The 25th blow comes after 24 cooldowns, so the nearest that fits is a little over 140/24.
	if got := r.Best[cooldown].(float64); !r.Met || r.Exhaustive || got < 5.8 || got > 6 || r.Tried > 100 {
		t.Errorf("met %v with %v after %d settings", r.Met, got, r.Tried)
	}
}

func TestACrawl(t *testing.T) {
	// Two rooms of one roll each: DC 5 clears both 64% of the time.
	s := simtest.Yard(t, oneRoll)
	crawl, err := scenarios.Parse("crawl.toml", []byte(`
trials = 1000
fight = { order = "listed", max_time = 1 }
combatants = { hero.priority = ["jab"], post = { priority = [], attributes.MAX_HP = 1 } }
crawl = { party = ["hero"], start = "one", rooms = { one = { enemies = ["post"], exits = ["two"] }, two.enemies = ["post"] } }
`), scenarios.Options{Rules: s.Rules()})
	if err != nil {
		t.Fatal(err)
	}
	if r := tuned(t, crawl, Options{Vary: []string{dc + "=2..20"}, Targets: []string{"win.a=0.64"}, Tolerance: 0.03}); !r.Met || r.Best[dc] != int64(5) {
		t.Errorf("met %v with %v", r.Met, r.Best)
	}
}

var detuned = []string{
	"rules.actions.axe.d20.cast_dc=5", "rules.actions.bow.result.damage=2d4", "rules.classes.Cook.attributes.MAX_HP=30",
}

var triangleKnobs = []string{"rules.actions.*.d20.cast_dc=+-6", "rules.actions.*.result.damage=d4,d6,d8", "rules.classes.*.attributes.MAX_HP=+-12"}

func TestDetunedRulesComeBackIntoTheirBand(t *testing.T) {
	outside := func(options scenarios.Options) (cells int) {
		r, err := batch.Run(t.Context(), load(t, "testdata/triangle.toml", options), batch.Options{Seed: new(uint64(99)), Trials: 10_000})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range r.Cells {
			if e := c.Metrics.Get("win.a"); e.Low > 0.55 || e.High < 0.45 {
				cells++
			}
		}
		return cells
	}
	if sound, broken := outside(scenarios.Options{}), outside(scenarios.Options{Set: detuned}); sound != 0 || broken < 4 {
		t.Fatalf("%d cells are out of band before detuning, and %d after", sound, broken)
	}
	s := load(t, "testdata/triangle.toml", scenarios.Options{Set: detuned})
	r := tuned(t, s, Options{Vary: append(triangleKnobs, "rules.actions.idle.cooldown")})
	if !r.Met || r.Exhaustive || strings.Contains(r.Override, "idle") {
		t.Fatalf("met %v with %v", r.Met, r.Override)
	}
	broken, err := s.OverrideTOML(scenarios.Setting{Path: "rules.actions.axe.d20.cast_dc", Value: 5},
		scenarios.Setting{Path: "rules.actions.bow.result.damage", Value: "2d4"}, scenarios.Setting{Path: "rules.classes.Cook.attributes.MAX_HP", Value: 30})
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for _, text := range []string{broken, r.Override} {
		files = append(files, filepath.Join(t.TempDir(), "override.toml"))
		if err := os.WriteFile(files[len(files)-1], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if cells := outside(scenarios.Options{Overrides: files}); cells != 0 {
		t.Errorf("%d cells are still out of band with\n%s", cells, r.Override)
	}
}

func TestWorkersChangeNothingAndProgressOnlyGrows(t *testing.T) {
	s := load(t, "testdata/triangle.toml", scenarios.Options{Set: detuned})
	options := Options{Vary: triangleKnobs[:1], Targets: []string{"decided.a=0.4..0.6 over foe where class!=foe"}, Trials: 300, Workers: 1, Sweeps: true}
	alone := tuned(t, s, options)
	var reached int64
	options.Workers, options.Progress = 5, func(done, total int64) {
		if done < reached-1 || done > total {
			t.Errorf("progress went from %d to %d of %d", reached, done, total)
		}
		reached = done
	}
	if diff := cmp.Diff(alone, tuned(t, s, options)); diff != "" || reached == 0 || len(alone.Goals) != 3 {
		t.Errorf("%d goals, progress %d\n%s", len(alone.Goals), reached, diff)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, load(t, "testdata/triangle.toml", scenarios.Options{Set: detuned}), Options{Vary: triangleKnobs, Progress: func(int64, int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkOneDC tunes one DC of a duel to each of several targets, some of which no value fits.
func BenchmarkOneDC(b *testing.B) {
	s := load(b, "../../bench/testdata/duel.toml", scenarios.Options{})
	targets := []string{"win.a=0.3", "win.a=0.35", "win.a=0.4", "win.a=0.45", "win.a=0.5", "win.a=0.55", "win.a=0.6"}
	start := cputime.Used()
	for b.Loop() {
		for _, target := range targets {
			tuned(b, s, Options{Vary: []string{"rules.actions.flare.d20.resist_dc=8..25"}, Targets: []string{target}})
		}
	}
	b.ReportMetric((cputime.Used()-start).Seconds()/float64(b.N*len(targets)), "cpu-s/tuning")
}

func TestFightsThatNobodyWinsMeetNoShareOfDecidedOnes(t *testing.T) {
	s := simtest.Yard(t, `combatants = { hero.priority = ["jab"], post.attributes.MAX_HP = 1000 }`)
	r := tuned(t, s, Options{Vary: []string{dc + "=10..12"}, Targets: []string{"decided.a=..0.4"}})
	if after := r.Goals[0].After; r.Met || after.Miss == 0 || after.Trials > s.Trials() {
		t.Errorf("met %v with %+v", r.Met, after)
	}
}
