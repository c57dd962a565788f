package gates

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const easier = "rules.actions.throw.d20.cast_dc=10" // side a wins 55% instead of 50%

func compared(t *testing.T, suite *Suite, o Options) *Comparison {
	t.Helper()
	report := must(suite.Check(t.Context(), o))
	if b := report.Scenarios[0].Baseline; report.Verdict != b.Verdict {
		t.Errorf("the suite is %s, but its baseline %s", report.Verdict, b.Verdict)
	}
	return report.Scenarios[0].Baseline
}

func TestBaselines(t *testing.T) {
	path, dir := coin(t, ""), filepath.Join(t.TempDir(), "baselines")
	compared(t, load(path), Options{Baseline: dir, Update: true, Seed: new(uint64(9)), Trials: 8000})
	for _, c := range []struct {
		name    string
		set     []string
		options Options
		want    Verdict
	}{
		{"no change, played as it was saved", nil, Options{Strict: true}, Pass},
		{"five points", []string{easier}, Options{}, Fail},
		{"five points of ten allowed", []string{easier}, Options{Tolerance: new(0.1)}, Pass},
		{"a rule that changes no figure", []string{"rules.actions.throw.cooldown=1"}, Options{Strict: true}, Pass},
		{"no drift allowed, and none seen", nil, Options{Tolerance: new(0.0)}, Pass},
	} {
		if c.options.Baseline = dir; compared(t, load(path, c.set...), c.options).Verdict != c.want {
			t.Errorf("%s: got %+v", c.name, compared(t, load(path, c.set...), c.options))
		}
	}
}

func TestUpdateAcceptsWhatItReports(t *testing.T) {
	path, file := coin(t, ""), filepath.Join(t.TempDir(), "coin.json")
	write(t, file, "{\"format\": 1,\n<<<<<<< HEAD\n")
	compared(t, load(path), Options{Baseline: file, Update: true})
	before := string(must(os.ReadFile(file)))

	failed := compared(t, load(path, easier), Options{Baseline: file})
	if diff := cmp.Diff([]Change{{"rules.actions.throw.d20.cast_dc", "11", "10"}}, failed.Changes); diff != "" {
		t.Error(diff)
	}
	if d := failed.Drifts[0]; d.Metric != "win.a" || d.After-d.Before < 0.04 || string(must(os.ReadFile(file))) != before {
		t.Errorf("the first drift is %+v, or the file was changed", d)
	}
	accepted := compared(t, load(path, easier), Options{Baseline: file, Update: true})
	if accepted.Verdict != Pass || !cmp.Equal(accepted.Drifts, failed.Drifts) {
		t.Errorf("got %+v", accepted)
	}
	if again := compared(t, load(path, easier), Options{Baseline: file, Strict: true}); again.Verdict != Pass || again.Changes != nil {
		t.Errorf("got %+v", again)
	}
}

func TestAMoveWithinNoiseIsUndecidedUnlessStrict(t *testing.T) {
	path, dir := coin(t, ""), t.TempDir()
	compared(t, load(path), Options{Baseline: dir, Update: true, Trials: 300})
	loose, strict := compared(t, load(path, easier), Options{Baseline: dir}), compared(t, load(path, easier), Options{Baseline: dir, Strict: true})
	if loose.Verdict != Undecided || strict.Verdict != Fail {
		t.Errorf("got %s, and %s when strict", loose.Verdict, strict.Verdict)
	}
}

func TestCellsAreMatchedByTheirPlace(t *testing.T) {
	dir := t.TempDir()
	compared(t, load(coin(t, dcAxis)), Options{Baseline: dir, Update: true})
	c := compared(t, load(coin(t, strings.Replace(dcAxis, "11, 16", "16, 18", 1))), Options{Baseline: dir})
	want := []string{"the cell dc=18 is not in the baseline", "the cell dc=11 is only in the baseline"}
	if diff := cmp.Diff(want, c.Mismatches); diff != "" || c.Drifts != nil || c.Verdict != Fail {
		t.Errorf("got %+v", c)
	}
}
