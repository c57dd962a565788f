package gates

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// coin writes a scenario that side a wins half of the time, with more TOML at its end.
func coin(t *testing.T, more string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "coin.toml")
	fight, _, _ := strings.Cut(string(must(os.ReadFile(path))), "[[expect]]")
	return write(t, path, fight+more)
}

func expect(metric, band string) string {
	return fmt.Sprintf("[[expect]]\nmetric = %q\n%s\n", metric, band)
}

func load(source string, set ...string) *Suite {
	return must(Load([]string{source}, scenarios.Options{Set: set}))
}

const dcAxis = "[[matrix]]\nname = \"dc\"\npath = \"rules.actions.throw.d20.cast_dc\"\nvalues = [11, 16]\n"

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		metric, band string
		want         Verdict
		least, most  int64 // trials
	}{
		{"win.a", "between = [0.4, 0.6]", Pass, 1000, 1000},
		{"win.a", "between = [0.48, 0.52]", Pass, 4000, 32_000},
		{"win.a", "at_least = 0.6", Fail, 1000, 1000},
		{"win.a", "at_most = 0.48", Fail, 2000, 32_000},
		{"win.a", "at_least = 0.5", Undecided, 50_000, 50_000},
		{"health_left.b1", "at_most = 0.6", Pass, 1000, 1000},
		{"health_left.b1", "at_most = 0.4", Fail, 1000, 1000},
		{"timeout", "at_most = 0", Fail, 1000, 1000},
		{"draw", "at_most = 0.001", Pass, 8000, 8000},
		{"draw", "at_most = 0", Undecided, 50_000, 50_000},
	} {
		report := must(load(coin(t, expect(c.metric, c.band))).Check(t.Context(), Options{Trials: 1000, MaxTrials: 50_000}))
		g := report.Scenarios[0].Gates[0]
		if g.Verdict != c.want || report.Verdict != c.want || g.Trials < c.least || g.Trials > c.most || (g.Replay == "") != (c.want == Pass) {
			t.Errorf("%s %s: got %+v, want %s", c.metric, c.band, g, c.want)
		}
	}
}

func TestAFailureNamesItsCellLineAndReplay(t *testing.T) {
	path := coin(t, dcAxis+expect("win.a", "at_least = 0.4")+expect("win.a", "at_most = 0.3\nwhere = { dc = [16] }"))
	suite := load(path, "fight.scene=['it is wet']")
	report := must(suite.Check(t.Context(), Options{Workers: 1}))
	var got []string
	for _, g := range report.Scenarios[0].Gates {
		got = append(got, fmt.Sprint(g.Line, " ", g.At, " ", g.Verdict))
	}
	if diff := cmp.Diff([]string{"11 dc=11 pass", "11 dc=16 fail", "14 dc=16 pass"}, got); diff != "" || report.Verdict != Fail {
		t.Error(report.Verdict, diff)
	}
	want := "balance replay " + shell.Word(path) + ` --seed 1 --cell 1 --trial 0 --set 'fight.scene=['\''it is wet'\'']'`
	if got := report.Scenarios[0].Gates[1].Replay; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if diff := cmp.Diff(report, must(suite.Check(t.Context(), Options{Workers: 16}))); diff != "" {
		t.Error("workers changed the report:", diff)
	}
}

func failures(t *testing.T, suite *Suite, seeds uint64, o Options) (n int) {
	t.Helper()
	for seed := range seeds {
		if o.Seed = &seed; must(suite.Check(t.Context(), o)).Verdict == Fail {
			n++
		}
	}
	return n
}

func TestAValueJustInsideItsBandRarelyFails(t *testing.T) {
	suite := load(coin(t, expect("win.a", "between = [0.4999, 0.6]")))
	if n := failures(t, suite, 1000, Options{ErrorBudget: 0.05, Trials: 100, MaxTrials: 1600}); n > 50 {
		t.Errorf("%d of 1,000 seeds failed, on a budget of 5%%", n)
	}
}

func TestAValueTwoPointsOutsideIsCaught(t *testing.T) {
	if n := failures(t, load(coin(t, expect("win.a", "between = [0.52, 0.6]"))), 20, Options{}); n != 20 {
		t.Errorf("only %d of 20 seeds failed", n)
	}
}

// Each scenario has its own seed, so the gates are independent. At 5% each, most
// suites would fail.
func TestOneBudgetCoversTheSuite(t *testing.T) {
	const suites, size = 60, 45
	base, failed := load(coin(t, expect("win.a", "between = [0.4999, 0.5001]"))).subjects[0].scenario, 0
	for i := range suites {
		suite := &Suite{}
		for j := range size {
			suite.subjects = append(suite.subjects, &subject{scenario: must(base.With(scenarios.Setting{Path: "seed", Value: int64(i*size + j)}))})
		}
		if must(suite.Check(t.Context(), Options{ErrorBudget: 0.05, MaxTrials: 200})).Verdict == Fail {
			failed++
		}
	}
	if failed > suites/10 {
		t.Errorf("%d of %d suites failed", failed, suites)
	}
}

func TestASavedResultGetsTheVerdictsOfItsScenario(t *testing.T) {
	path := coin(t, dcAxis+expect("win.a", "between = [0.25, 0.6]")+expect("health_left.b1", "at_most = 0.6"))
	suite, saved := load(path), filepath.Join(t.TempDir(), "coin.json")
	if err := atomicfile.Write(saved, must(batch.Run(t.Context(), suite.subjects[0].scenario, batch.Options{})).WriteJSON); err != nil {
		t.Fatal(err)
	}
	played := must(suite.Check(t.Context(), Options{MaxTrials: 10_000})).Scenarios[0].Gates
	read := must(load(saved).Check(t.Context(), Options{})).Scenarios[0].Gates
	for i, want := range []Verdict{Pass, Undecided, Pass, Fail} {
		if played[i].Verdict != want || read[i].Verdict != want || !cmp.Equal(played[i].Figure, read[i].Figure, cmpopts.EquateApprox(0, 1e-6)) {
			t.Errorf("played %+v, read %+v, want %s", played[i], read[i], want)
		}
	}
}

func TestRefusals(t *testing.T) {
	sound := coin(t, expect("win.a", "at_least = 0.1"))
	broken := filepath.Dir(coin(t, expect("win.a", "at_least = 0.1")))
	write(t, filepath.Join(broken, "slip.toml"), "[[expect]\n")
	for _, c := range []struct {
		source  string
		options Options
		want    string
	}{
		{coin(t, ""), Options{}, "nothing to check"},
		{t.TempDir(), Options{}, "nothing to check"},
		{broken, Options{}, "slip.toml:1"},
		{coin(t, expect("uses.a1.thorw", "at_most = 1")), Options{}, `coin.toml:7: expect: no metric "uses.a1.thorw"; did you mean "uses.a1.throw"?`},
		{coin(t, expect("timeout", "at_most = 5")), Options{}, "for 50% write 0.5"},
		{coin(t, dcAxis+expect("win.a", "at_most = 1\nover = ['cd']")), Options{}, `coin.toml:14: expect.0.over: no axis "cd"`},
		{coin(t, dcAxis+expect("win.a", "at_most = 1\nwhere = 'dc!=11,16'")), Options{}, "no cell meets"},
		{coin(t, dcAxis+expect("win.a", "at_most = 1\nwhere = [11]")), Options{}, "must be a table"},
		{sound, Options{ErrorBudget: 5}, "for 1%, give 0.01"},
		{sound, Options{Update: true}, "--baseline"},
		{sound, Options{Baseline: t.TempDir()}, "save it with --update"},
		{sound, Options{Baseline: write(t, filepath.Join(t.TempDir(), "package.json"), "{}"), Update: true}, "not a result file"},
	} {
		suite, err := Load([]string{c.source}, scenarios.Options{})
		if err == nil {
			_, err = suite.Check(t.Context(), c.options)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
