package gates

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// Counting false alarms cannot show that a budget is spent twice over, as the bounds are
// loose. These tests work out each part of it as docs/reference/results.md says.

func TestAGatesPartOfTheBudget(t *testing.T) {
	const budget, trials, gates, looks = 0.03, 500, 3, 4
	dir := filepath.Dir(coin(t, dcAxis+expect("win.a", "at_least = 0.01")))
	if err := os.Rename(coin(t, expect("win.a", "at_least = 0.01")), filepath.Join(dir, "other.toml")); err != nil {
		t.Fatal(err)
	}
	suite := must(Load([]string{filepath.Join(dir, "coin.toml"), filepath.Join(dir, "other.toml")}, scenarios.Options{}))
	for alpha, o := range map[float64]Options{budget / gates / looks: {}, budget / 2 / gates / looks: {Baseline: t.TempDir(), Update: true}} {
		o.ErrorBudget, o.Trials, o.MaxTrials = budget, trials, 8*trials
		for _, s := range must(suite.Check(t.Context(), o)).Scenarios {
			for _, g := range s.Gates {
				checkFigure(t, g.Figure, stats.ShareOf(int64(math.Round(g.Figure.Value*trials)), trials).Strict(alpha))
			}
		}
	}
}

func checkFigure(t *testing.T, got, want result.Estimate) {
	t.Helper()
	if !cmp.Equal(got, want, cmpopts.EquateApprox(1e-6, 0)) {
		t.Errorf("got %v, want %v", got, want)
	}
}

const savedTrials = 10_000

func shareOf(hits int64) stats.Sample { return stats.ShareOf(hits, savedTrials) }

// savedShares returns a result of so many cells, each with these counts of trials.
func savedShares(cells int, hits map[string]int64) *result.Result {
	r := &result.Result{Method: result.MonteCarlo, Axes: []result.Axis{{Name: "n"}}}
	for i := range int64(cells) {
		cell := result.Cell{At: result.At{{Axis: "n", Value: i}}, Trials: savedTrials}
		for name, n := range hits {
			cell.Metrics = append(cell.Metrics, result.Metric{Name: name, Estimate: shareOf(n).Interval(stats.Alpha)})
		}
		r.Axes[0].Values, r.Cells = append(r.Axes[0].Values, i), append(r.Cells, cell)
	}
	return r
}

func TestAFigureSharesItsGatesBudgetOut(t *testing.T) {
	const alpha = 0.01
	r := savedShares(3, map[string]int64{"win.a": 4000, "win.b": 2000})
	checkFigure(t, figureOf(savedCells{r}, "win.a", []int{0, 1, 2}, alpha), shareOf(4000).Strict(alpha/3))

	a, b := shareOf(4000).Strict(alpha/2), shareOf(2000).Strict(alpha/2)
	checkFigure(t, figureOf(savedCells{r}, "decided.a", []int{0}, alpha), result.Estimate{Value: 2.0 / 3, Low: a.Low / (a.Low + b.High), High: a.High / (a.High + b.Low)})

	r.Precision = 0.01
	checkFigure(t, figureOf(savedCells{r}, "win.a", []int{0}, alpha), shareOf(4000).Strict(alpha/7))
}

func TestADriftsPartOfTheBudget(t *testing.T) {
	const budget, baselines, cells, figures = 0.02, 3, 4, 12
	with := func(metric string, hits int64) *result.Result {
		all := map[string]int64{"win.a": 5000}
		for seat := 1; seat < figures; seat++ {
			all[fmt.Sprint("survival.a", seat)] = 5000
		}
		all[metric] = hits
		return savedShares(cells, all)
	}
	dir := t.TempDir()
	for i := range baselines {
		if err := save(filepath.Join(dir, fmt.Sprint(i, ".json")), with("win.a", 5000)); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		metric string
		gated  bool
		alpha  float64
	}{
		{"win.a", false, budget / baselines / cells / 2 / 5},
		{"win.a", true, budget / 2 / baselines / cells / 2 / 5},
		{"survival.a1", false, budget / baselines / cells / 2 / figures},
	} {
		least := int64(5000) // the hits that are beyond noise
		for !stats.Apart(shareOf(5000).Strict(c.alpha), shareOf(least).Strict(c.alpha)) {
			least++
		}
		for _, hits := range []int64{least - 1, least} {
			suite, now := &Suite{}, with(c.metric, hits)
			if c.gated {
				now.Expectations = []result.Expectation{{Metric: "win.a", AtLeast: new(0.1)}}
			}
			for i := range baselines {
				suite.subjects = append(suite.subjects, &subject{source: fmt.Sprint(i, ".json"), saved: now})
			}
			if got := must(suite.Check(t.Context(), Options{Baseline: dir, ErrorBudget: budget})).Verdict; (got == Fail) != (hits == least) {
				t.Errorf("%+v: %d hits give %s, and %d should be the least to fail", c, hits, got, least)
			}
		}
	}
}

func TestStrictComparesIntervalsOnlyOfOneVersion(t *testing.T) {
	for version, want := range []Verdict{Fail, Pass} {
		old, now := savedShares(1, map[string]int64{"win.a": 5}), savedShares(1, map[string]int64{"win.a": 5})
		now.IntervalVersion, now.Cells[0].Metrics[0].Low = version, 0
		got := Comparison{Verdict: Pass, Strict: true}
		if got.compare(old, now, DefaultErrorBudget); got.Verdict != want {
			t.Errorf("version %d: got %+v", version, got)
		}
	}
}
