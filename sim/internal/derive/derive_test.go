package derive_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/shard"
)

// A hero and three imps trade blows of 1d6 until one side is down.
const brawl = `
trials = 4000
combatants.hero = { priority = ["poke"], attributes.MAX_HP = 14 }
combatants.post = { priority = ["poke"], attributes.MAX_HP = 3, count = 3 }
fight.max_time = 20
`

func run(t *testing.T, s *scenarios.Scenario) result.Cell {
	t.Helper()
	r, err := batch.Run(t.Context(), s, batch.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Cells[0]
}

func TestACountIsAsManyMentions(t *testing.T) {
	counted := run(t, simtest.Yard(t, brawl))
	mentioned := run(t, simtest.Yard(t, brawl, "combatants.post.count = 1\nfight.b = ['post', 'post', 'post']"))
	if len(counted.Seats) != 4 || !reflect.DeepEqual(counted, mentioned) {
		t.Errorf("got  %v\nwant %v", counted, mentioned)
	}
}

func TestTotalsAddUpTheirSeats(t *testing.T) {
	s := simtest.Yard(t, brawl, "fight.b = ['post', 'hero']")
	m := run(t, inside.Of(s).Asking("uses.post.*", "overkill.b")).Metrics
	for total, parts := range map[string]string{
		"damage.b":       "damage.b1 damage.b2 damage.b3 damage.b4",
		"damage.a":       "damage.a1",
		"damage.hero":    "damage.a1 damage.b4",
		"survivors.post": "survival.b1 survival.b2 survival.b3",
		"health_left.b":  "health_left.post health_left.b4",
		"uses.post.poke": "uses.b1.poke uses.b2.poke uses.b3.poke",
		"overkill.b":     "overkill.b1 overkill.b2 overkill.b3 overkill.b4",
		"damage_taken.a": "damage.b",
	} {
		want := 0.0
		for part := range strings.FieldsSeq(parts) {
			want += m.Get(part).Value
		}
		if got := m.Get(total).Value; want == 0 || math.Abs(got-want) > 1e-5 {
			t.Errorf("%s is %v, and %s come to %v", total, got, parts, want)
		}
	}
	if _, ok := m.Lookup("uses.hero.poke"); ok {
		t.Error("a total that nobody asked for is in the result")
	}
}

func TestADuelTalliesNoTotalTwice(t *testing.T) {
	s := simtest.Yard(t, brawl, "combatants.post.count = 1")
	plan, err := summary.Compile(s, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := derive.Of(plan, inside.Of(s).Wanted())
	if err != nil || len(sheet.Columns) != len(plan.Metrics()) {
		t.Fatalf("%d columns for %d samples, and %v", len(sheet.Columns), len(plan.Metrics()), err)
	}
	if m := run(t, s).Metrics; m.Get("damage.hero") != m.Get("damage.a1") || m.Get("damage.a") != m.Get("damage.a1") {
		t.Errorf("damage.hero is %v, and damage.a1 %v", m.Get("damage.hero"), m.Get("damage.a1"))
	}
}

// One blow of 1d6, so that each figure is known.
const oneBlow = `
trials = 60000
combatants.hero.priority = ["poke"]
[metrics]
high = "damage.a >= 5"
twice = "2 * high + uses.b1.poke"
luck = "damage.hero - 4"
half = "damage.a / 2"
most = "p90(damage.a)"
least = "p25(luck)"
`

func TestFormulasAndPercentiles(t *testing.T) {
	s := simtest.Yard(t, oneBlow, "matrix = [{ path = 'combatants.post.priority', values = [[], ['poke']] }]")
	r, err := batch.Run(t.Context(), inside.Of(s).Asking("p40(damage.a)"), batch.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]float64{"high": 1. / 3, "twice": 2. / 3, "luck": -0.5, "half": 1.75, "most": 6, "least": -2, "p40(damage.a)": 3} {
		e, ok := r.Cells[0].Metrics.Lookup(name)
		if width := e.High - e.Low; !ok || math.Abs(e.Value-want) > width || width > 0.03 {
			t.Errorf("%s is %v, want %v", name, e, want)
		}
		if r.IsShare(name) != (name == "high") {
			t.Errorf("%s: IsShare is %v", name, r.IsShare(name))
		}
	}
}

func TestShardsHoldEveryKindOfFigure(t *testing.T) {
	s := simtest.Yard(t, oneBlow, "trials = 500\ncombatants.hero.count = 2\nmetrics.twice = '2 * high'")
	var paths []string
	for i := range 3 {
		var file bytes.Buffer
		paths = append(paths, filepath.Join(t.TempDir(), "shard.json"))
		if err := batch.RunShard(t.Context(), s, shard.Part{Index: i, Count: 3}, batch.Options{}, &file); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(paths[i], file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	merged, err := batch.Merge(paths...)
	if err != nil {
		t.Fatal(err)
	}
	if whole := run(t, s); !reflect.DeepEqual(merged.Cells[0], whole) || len(whole.Bounds) != 2 || len(merged.Definitions) != 6 {
		t.Errorf("got  %v\nwant %v", merged.Cells[0], whole)
	}
}

// A total is one seat's figure before the change, and a sum after it.
func TestComparisonsPairEveryKindOfFigure(t *testing.T) {
	base := simtest.Yard(t, oneBlow, "metrics.twice = '2 * high'\ntrials = 20000")
	changed, err := base.With(scenarios.Setting{Path: "combatants.hero.count", Value: 2})
	if err != nil {
		t.Fatal(err)
	}
	r, err := compare.Diff(t.Context(), base, changed, compare.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const halfWidth = 1.96 * 1.7078 / 141.42 // of the second die alone, as the first cancels
	for _, name := range []string{"damage.a", "luck"} {
		if e := r.Cells[0].Metrics.Get(name); math.Abs(e.Value-3.5) > 2*halfWidth || math.Abs((e.High-e.Value)/halfWidth-1) > 0.03 {
			t.Errorf("%s moved by %v, want 3.5 ± %v", name, e, halfWidth)
		}
	}
	if e := r.Cells[0].Metrics.Get("most"); e.Value != 10-6 {
		t.Errorf("the 90th percentile moved by %v", e)
	}
}

func TestFaults(t *testing.T) {
	for change, want := range map[string]string{
		"metrics.x = 'damage.heor + 1'":       `metrics.x: no metric "damage.heor"; did you mean "damage.hero"?`,
		"metrics.x = 'p95(duraton)'":          `metrics.x: no metric "duraton"; did you mean "duration"?`,
		"metrics.x = 'duration / win.b'":      "metrics.x: division by zero; say what such a trial counts as, as in if(x > 0, y / x, 0) (trial ",
		"metrics.x = 'duration * 1000000000'": "past the limit of 100000000",
		"metrics.x = 'survival.post'":         "post has 3 seats, and survival does not add up; name one seat, as in survival.b1, or count survivors.post",
	} {
		if _, err := batch.Run(t.Context(), simtest.Yard(t, brawl, change), batch.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", change, err, want)
		}
	}
}

func TestATotalThatALateCellRefusesStopsTheRunBeforeAnyFight(t *testing.T) {
	for _, asking := range []string{"metrics.x = 'survival.b + 1'", "expect = [{ metric = 'p50(survival.b)', at_least = 0 }]"} {
		s := simtest.Yard(t, asking, "combatants.unlisted.level = 1", "fight.a = ['unlisted']",
			"matrix = [{ name = 'foes', path = 'fight.b', values = [['post'], ['post', 'post']] }]")
		_, err := batch.Run(t.Context(), s, batch.Options{Progress: func(int64, int64) { t.Errorf("%s: play began", asking) }})
		if err == nil || !strings.Contains(err.Error(), "does not add up") {
			t.Errorf("%s: got %v", asking, err)
		}
	}
}
