package batch_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/result"
)

func duel(t testing.TB, set ...string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Load("testdata/duel.toml", scenarios.Options{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// against returns a scenario in which a combatant goes first against one who does nothing.
func against(t testing.TB, priority string, life, rounds int, more string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("testdata/against.toml", fmt.Appendf(nil, `
ruleset = "rules.toml"
combatants.hero.priority = %s
combatants.post = { priority = [], attributes = { MAX_LIFE = %d } }
fight = { a = ["hero"], b = ["post"], order = "listed", max_time = %d }
%s`, priority, life, rounds, more), scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t testing.TB, s *scenarios.Scenario, options batch.Options) *result.Result {
	t.Helper()
	r, err := batch.Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func saved(t testing.TB, r *result.Result) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestAnyWorkersGiveTheSameBytes(t *testing.T) {
	for _, options := range []batch.Options{{}, {Precision: 0.01}} {
		options.Workers = 1
		want := saved(t, run(t, duel(t), options))
		for _, options.Workers = range []int{2, 16} {
			if diff := cmp.Diff(want, saved(t, run(t, duel(t), options))); diff != "" {
				t.Errorf("%+v: %s", options, diff)
			}
		}
	}
}

func TestACellIgnoresTheOthers(t *testing.T) {
	cell := func(values string, index int) result.Cell {
		matrix := `matrix = [{ name = "dc", path = "rules.actions.jab.d20.cast_dc", values = ` + values + ` }]`
		return run(t, against(t, `["jab"]`, 10, 5, matrix), batch.Options{Trials: 500}).Cells[index]
	}
	if diff := cmp.Diff(cell("[9]", 0), cell("[3, 9, 15]", 1)); diff != "" {
		t.Error(diff)
	}
}

func TestSharesAreKnownByName(t *testing.T) {
	for _, m := range run(t, duel(t), batch.Options{Trials: 1}).Cells[0].Metrics {
		// After one trial only Wilson's interval stays within 1.
		if share := m.High <= 1; share != result.IsShare(m.Name) {
			t.Errorf("%s: the engine and result.IsShare disagree", m.Name)
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct {
		name, priority string
		rounds         int
		kind           result.WarningKind
		want           string // the start of the message; empty for no warning
	}{
		{"nobody can win", `[]`, 3, result.WarnTimeout, "100% of fights reached max_time"},
		{"a pool of 10 pays for two casts of 4", `["spark"]`, 10, result.WarnStarved,
			"hero could not pay for the action it wanted in 8 of its 10 turns a fight, and did nothing in 8"},
		{"mostly on the fallback", `["spark", "jab"]`, 10, result.WarnStarved, "hero could not pay"},
		{"briefly on the fallback", `["spark", "jab"]`, 3, result.WarnStarved, ""},
		{"shadowed", `["jab", "spark"]`, 3, result.WarnUnused, "hero never used spark: "},
		{"all used", `["spark", "jab"]`, 3, result.WarnUnused, ""},
	} {
		got := ""
		for _, w := range run(t, against(t, c.priority, 1000, c.rounds, ""), batch.Options{Trials: 50}).Cells[0].Warnings {
			if w.Kind == c.kind {
				got = w.Message
			}
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPrecision(t *testing.T) {
	r := run(t, duel(t), batch.Options{Precision: 0.01})
	for _, cell := range r.Cells {
		for _, name := range []string{"win.a", "win.b"} {
			if e := cell.Metrics.Get(name); e.High-e.Low > 0.02 {
				t.Errorf("%s: %s is %v", cell.At, name, e)
			}
		}
	}
	if hopeless, even := r.Cells[0].Trials, r.Cells[1].Trials; hopeless*2 > even || even > 11_000 {
		t.Errorf("a hopeless cell took %d trials and an even one %d", hopeless, even)
	}
	capped := run(t, duel(t), batch.Options{Precision: 0.01, Trials: 700}).Cells[1]
	if n := len(capped.Warnings); capped.Trials != 700 || n == 0 || capped.Warnings[n-1].Kind != result.WarnImprecise {
		t.Errorf("with a cap of 700: %d trials, warnings %v", capped.Trials, capped.Warnings)
	}
}

// One jab at a post of 1 life wins as often as it lands, and takes (21 - DC) faces of 20.
func TestIntervalsCoverTheExactValue(t *testing.T) {
	const seeds = 400
	s := against(t, `["jab"]`, 1, 1, `matrix = [{ name = "dc", path = "rules.actions.jab.d20.cast_dc", values = [11, 20] }]`)
	for _, options := range []batch.Options{{Trials: 400}, {Precision: 0.04}} {
		covered := map[string]float64{}
		for seed := range uint64(seeds) {
			options.Seed = &seed
			for i, cell := range run(t, s, options).Cells {
				lands := []float64{0.5, 0.05}[i]
				for name, exact := range map[string]float64{"win.a": lands, "health_left.b1": 1 - lands} {
					if e := cell.Metrics.Get(name); e.Low <= exact && exact <= e.High {
						covered[name] += 0.5 / seeds
					}
				}
			}
		}
		for _, name := range []string{"win.a", "health_left.b1"} {
			if math.Abs(covered[name]-0.955) > 0.03 {
				t.Errorf("precision %v: %s was covered in %.3f of runs", options.Precision, name, covered[name])
			}
		}
	}
}

func TestAllocationsDoNotGrowWithTrials(t *testing.T) {
	s := against(t, `["jab"]`, 10, 5, "")
	allocations := func(trials int64) float64 {
		return testing.AllocsPerRun(2, func() { run(t, s, batch.Options{Trials: trials, Workers: 1}) })
	}
	// Compiling machine code allocates once, and a little more if its room has been collected.
	if long, longer := allocations(100_000), allocations(1_000_000); longer > long+1000 {
		t.Errorf("%v allocations for 100,000 trials, and %v for 1,000,000", long, longer)
	}
	t.Setenv("BALANCE_MACHINE_CODE", "off")
	if few, many := allocations(1000), allocations(50_000); many > few+50 {
		t.Errorf("%v allocations for 1,000 trials, and %v for 50,000", few, many)
	}
}

func TestProgressEndsAtItsTotal(t *testing.T) {
	for _, options := range []batch.Options{{}, {Precision: 0.02}} {
		var last [2]int64
		options.Progress = func(done, total int64) { last = [2]int64{done, total} }
		if run(t, duel(t), options); last[0] != last[1] || last[0] == 0 {
			t.Errorf("precision %v: ended at %v", options.Precision, last)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := batch.Run(ctx, duel(t), batch.Options{Trials: 1e10, Progress: func(int64, int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadOptions(t *testing.T) {
	for _, options := range []batch.Options{{Trials: -1}, {Trials: 1 << 35}, {Precision: -0.1}, {Precision: 5}, {Precision: math.NaN()}} {
		_, err := batch.Run(t.Context(), duel(t), options)
		wantError(t, err, "must be from")
	}
}
