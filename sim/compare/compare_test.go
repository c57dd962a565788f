package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

// In oneRoll the hero has one jab to fell the post, so each point of DC costs 5 points of win rate.
const oneRoll = `combatants = { hero.priority = ["jab"], post.attributes.MAX_HP = 1 }`

const duel = "../../bench/testdata/duel.toml"

func load(t *testing.T, source string, set ...string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Load(source, scenarios.Options{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func diff(t *testing.T, base, changed *scenarios.Scenario, options Options) *result.Result {
	t.Helper()
	r, err := Diff(t.Context(), base, changed, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func everything(int, string) bool { return true }

func TestPairingCutsTheVarianceToAFifth(t *testing.T) {
	r := diff(t, load(t, duel), load(t, duel, "rules.actions.flare.d20.resist_dc=18"), Options{Trials: 10_000})
	change, before := r.Cells[0].Metrics.Get("win.a"), r.Cells[0].Before.Get("win.a").Value
	after, standardError := before+change.Value, (change.High-change.Value)/1.96
	paired, independent := standardError*standardError*10_000, before*(1-before)+after*(1-after)
	if t.Logf("the variance is %.1f times less", independent/paired); change.Low <= 0 || paired > independent/5 {
		t.Errorf("%+v has variance %.4f, against %.4f unpaired", change, paired, independent)
	}
	if want := []string{"rules.actions.flare.d20.resist_dc: 17 → 18"}; !slices.Equal(r.Changes, want) {
		t.Errorf("the changes are %q", r.Changes)
	}
}

func TestWhatAltersNoFightGivesExactlyZero(t *testing.T) {
	for source, set := range map[string][]string{
		duel:                 {"rules.actions.sap.d20.resist_dc=5", "rules.actions.sap.result.damage=9d6"},
		"emberfall-skirmish": nil,
	} {
		for _, c := range diff(t, load(t, source), load(t, source, set...), Options{Trials: 200}).Cells {
			if i := slices.IndexFunc(c.Metrics, func(m result.Metric) bool { return m.Estimate != result.Estimate{} }); i >= 0 || len(c.Metrics) < 10 {
				t.Errorf("%s: metric %d of %v", source, i, c.Metrics)
			}
		}
	}
}

func TestADiffIsOneRunLessAnother(t *testing.T) {
	simtest.ForRandom(t, simtest.Large, 10, func(t *testing.T, base *scenarios.Scenario) {
		changed, err := base.With(scenarios.Setting{Path: "fight.max_time", Value: 2})
		if err != nil {
			t.Fatal(err)
		}
		run := func(s *scenarios.Scenario) result.Metrics {
			r, err := batch.Run(t.Context(), s, batch.Options{Trials: 100})
			if err != nil {
				t.Fatal(err)
			}
			return r.Cells[0].Metrics
		}
		before, after, r := run(base), run(changed), diff(t, base, changed, Options{Trials: 100, Workers: 1})
		for _, m := range slices.Concat(before, after) {
			was, is := before.Get(m.Name).Value, after.Get(m.Name).Value
			if got := r.Cells[0].Metrics.Get(m.Name).Value; math.Abs(got-(is-was)) > 1e-6*(was+is) {
				t.Errorf("%s went from %v to %v, but changed by %v", m.Name, was, is, got)
			}
		}
		if d := cmp.Diff(r, diff(t, base, changed, Options{Trials: 100, Workers: 3})); d != "" {
			t.Error(d)
		}
	})
}

func TestNoiseIsNotAMove(t *testing.T) {
	// 2d6 and 1d13 have the same mean.
	const fight = "fight.max_time = 5\ncombatants.hero.priority = ['poke']\nrules.actions.poke.result.damage = "
	base, twin := simtest.Yard(t, fight+"'2d6'"), simtest.Yard(t, fight+"'1d13'")
	const seeds = 100
	alarms, noisy := 0, 0
	for seed := range uint64(seeds) {
		r := diff(t, base, twin, Options{Seed: &seed, Trials: 300})
		if len(Moves(r, everything)) > 0 {
			alarms++
		}
		if r.Cells[0].Metrics.Get("damage.a1").Value != 0 {
			noisy++
		}
	}
	if alarms > seeds/10 || noisy < seeds/2 {
		t.Errorf("%d false alarms in %d noisy comparisons", alarms, noisy)
	}
}

func TestMovesAreRankedBySize(t *testing.T) {
	const two = `
combatants = { hero.priority = ["poke"], post.priority = ["jab"] }
rules.actions.poke.result.damage = 50`
	r := diff(t, simtest.Yard(t, two), simtest.Yard(t, two, "rules.actions.poke.result.damage = 55\nrules.actions.jab.d20.cast_dc = 3"), Options{Trials: 2000})
	var got []string
	for _, m := range Moves(r, func(_ int, metric string) bool {
		return slices.Contains([]string{"damage.a1", "damage.b1", "win.a"}, metric)
	}) {
		got = append(got, m.Metric)
	}
	if !slices.Equal(got, []string{"damage.b1", "damage.a1"}) {
		t.Errorf("got %v; 0.4 more of 0.9 outranks 5 more of 55", got)
	}
	if one := diff(t, simtest.Yard(t, two), simtest.Yard(t, oneRoll), Options{Trials: 1}); len(Moves(one, everything)) > 0 {
		t.Error("one trial showed a move")
	}
}

func TestAnotherPriorityListIsPointedOut(t *testing.T) {
	r := diff(t, simtest.Yard(t, oneRoll), simtest.Yard(t, oneRoll, `combatants.hero.priority = ["poke"]`), Options{Trials: 100})
	if w := r.Cells[0].Warnings; len(w) != 1 || w[0].Kind != result.WarnTactics || w[0].Subject != "a1" {
		t.Errorf("got %v", w)
	}
}

func TestVersionsThatCannotBePaired(t *testing.T) {
	for change, want := range map[string]string{
		`matrix = [{ name = "time", path = "fight.max_time", values = [1, 2] }]`: "different matrices",
		`rules.combat.clock = "realtime"`:                                        "cannot be subtracted",
	} {
		if _, err := Diff(t.Context(), simtest.Yard(t), simtest.Yard(t, change), Options{Trials: 10}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func rank(t *testing.T, s *scenarios.Scenario, q Question, options Options) *Ranking {
	t.Helper()
	r, err := Sensitivity(t.Context(), s, q, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSensitivityFindsWhatAPointIsWorth(t *testing.T) {
	// A hit deals 1, and so does a critical one.
	r := rank(t, simtest.Yard(t, oneRoll), Question{}, Options{Trials: 4000})
	worth := map[string]float64{"combatants.post.attributes.MAX_HP": -0.5, "combatants.post.attributes.ARMOR": -0.5, "rules.actions.jab.d20.cast_dc": -0.05}
	for i, e := range r.Effects {
		want := worth[e.Path]
		if margin := 2 * (e.Change.High - e.Change.Value); math.Abs(e.Change.Value-want) > margin || e.Seen != (want != 0) || e.Seen != (i < len(worth)) {
			t.Errorf("effect %d is %+v, want %v", i, e, want)
		}
	}
	if len(r.Effects) < 10 || r.Effects[2].Path != "rules.actions.jab.d20.cast_dc" {
		t.Errorf("got %+v", r.Effects)
	}
}

func TestSensitivityAddsOneToAGroup(t *testing.T) {
	s := simtest.Yard(t, oneRoll, "combatants.post.count = 2", `metrics.first = "survival.b1"`)
	for metric, want := range map[string][]string{"survivors.b": {"combatants.post.count 2 3"}, "survival.b2": nil, "first": nil} {
		var got []string
		for _, e := range rank(t, s, Question{Metric: metric}, Options{Trials: 100}).Effects {
			if strings.HasSuffix(e.Path, ".count") {
				got = append(got, fmt.Sprint(e.Path, " ", e.From, e.To))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: turned %q, want %q", metric, got, want)
		}
	}
}

func TestFiguresShareOneChanceOfAFalseAlarm(t *testing.T) {
	// A point of DC changes about ten of these fights: enough for one figure, but not for one of many.
	base, harder := simtest.Yard(t, oneRoll), simtest.Yard(t, oneRoll, "rules.actions.jab.d20.cast_dc = 12")
	options := Options{Trials: 200}
	r := diff(t, base, harder, options)
	alone := Moves(r, func(_ int, metric string) bool { return metric == "win.a" })
	if among := Moves(r, everything); len(alone) != 1 || len(among) != 0 {
		t.Errorf("%+v moved alone, and %+v among all", alone, among)
	}
	const dc = "rules.actions.jab.d20.cast_dc"
	for paths, want := range map[string]bool{dc: true, "rules.actions.**": false} {
		effects := rank(t, base, Question{Paths: []string{paths}}, options).Effects
		if e := effects[slices.IndexFunc(effects, func(e Effect) bool { return e.Path == dc })]; e.Seen != want {
			t.Errorf("among %s: got %+v", paths, e)
		}
	}
}

func TestSensitivityAveragesOverCells(t *testing.T) {
	s := simtest.Yard(t, oneRoll, `matrix = [{ name = "health", path = "combatants.post.attributes.MAX_HP", values = [1, 9] }]`)
	q := Question{Paths: []string{"rules.actions.jab.d20.*"}}
	for want, cell := range map[float64]*int{-0.025: nil, -0.05: new(0), 0: new(1)} {
		q.Cell = cell
		r := rank(t, s, q, Options{Trials: 20_000, Workers: 1})
		if e := r.Effects[0].Change; r.Trials != 20_000 || math.Abs(e.Value-want) > 0.004 || math.Abs(r.Before.Value+10*want) > 0.01 {
			t.Errorf("got %+v, want a change of %v", r, want)
		}
		if d := cmp.Diff(r, rank(t, s, q, Options{Trials: 20_000, Workers: 4})); d != "" {
			t.Error(d)
		}
	}
}

func TestSensitivityInRealTimeAndInACrawl(t *testing.T) {
	// Two rooms of five blows each, of which the first comes at once.
	crawl, err := scenarios.Parse("crawl.toml", []byte(`
rules = { combat.clock = "realtime", actions.poke = { cooldown = 2, result.damage = 20 } }
combatants = { hero.priority = ["poke"], post.priority = [] }
crawl = { party = ["hero"], start = "one", rooms = { one = { enemies = ["post"], exits = ["two"] }, two.enemies = ["post"] } }
`), scenarios.Options{Rules: simtest.Yard(t).Rules()})
	if err != nil {
		t.Fatal(err)
	}
	top := rank(t, crawl, Question{Metric: "duration"}, Options{Trials: 100}).Effects[0]
	if top.Path != "rules.actions.poke.cooldown" || top.Change.Value != 8 || !top.Seen {
		t.Errorf("got %+v", top)
	}
}

func TestFaultyQuestions(t *testing.T) {
	for want, q := range map[string]Question{
		`did you mean "win.a"`: {Metric: "wins.a"},
		"no cell 3":            {Cell: new(3)},
		"no number or roll":    {Paths: []string{"rules.actions.*.d20.save"}},
		"matches nothing":      {Paths: []string{"rules.actions.*.price"}},
		"give the path alone":  {Paths: []string{"fight.max_time=1..3"}},
	} {
		if _, err := Sensitivity(t.Context(), simtest.Yard(t), q, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Sensitivity(ctx, load(t, duel), Question{}, Options{Trials: 1e9, Progress: func(int64, int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAFewTrialsThatAgreeProveNothing(t *testing.T) {
	base, harder := simtest.Yard(t, oneRoll), scenarios.Setting{Path: "rules.actions.jab.d20.cast_dc", Value: 20}
	changed, err := base.With(harder)
	if err != nil {
		t.Fatal(err)
	}
	agreed := 0
	for seed := range uint64(40) {
		r := diff(t, base, changed, Options{Trials: 3, Seed: &seed})
		if r.Cells[0].Metrics.Get("win.a").Value == -1 {
			agreed++
		}
		if moves := Moves(r, func(_ int, metric string) bool { return metric == "win.a" }); len(moves) > 0 {
			t.Errorf("seed %d: %+v", seed, moves)
		}
	}
	if agreed == 0 {
		t.Error("no seed lost all three fights to the change")
	}
	ranking, err := Sensitivity(t.Context(), base, Question{}, Options{Trials: 1})
	if err != nil || ranking.Trials != 100 {
		t.Errorf("got %+v, %v", ranking, err)
	}
}
