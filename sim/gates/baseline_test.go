package gates

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/result"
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

func TestAFamilyOfALaterVersionIsNoDrift(t *testing.T) {
	s := must(scenarios.Load(coin(t, ""), scenarios.Options{}))
	with := func(metric string) *result.Result {
		r := must(batch.Run(t.Context(), s, batch.Options{Trials: 1000}))
		if metric != "" {
			r.Cells[0].Metrics = slices.Insert(r.Cells[0].Metrics, 5, result.Metric{Name: metric, Estimate: result.Estimate{Value: 3, Low: 2.9, High: 3.1}})
		}
		return r
	}
	for _, c := range []struct {
		old, now string
		want     Verdict
	}{
		{"", "bravery.a1", Pass},
		{"", "overkill.a1.throw", Pass}, // a known word, put to a new use
		{"bravery.a1", "", Pass},        // the baseline is of the later version
		{"bravery.a1", "bravery.b1", Fail},
		{"", "uses.a1.kick", Fail},
		{"", "healing.a1.trigger.leech", Fail}, // though nobody healed before
		{"uses.a1.kick", "", Fail},
	} {
		for _, strict := range []bool{false, true} {
			got := Comparison{Verdict: Pass, Strict: strict}
			if got.compare(with(c.old), with(c.now), DefaultErrorBudget); got.Verdict != c.want {
				t.Errorf("%q, then %q: got %+v", c.old, c.now, got)
			}
		}
	}
}

func TestListingAnActionThatIsNeverUsedChangesNothing(t *testing.T) {
	path, dir := coin(t, "[rules.actions.kick]\nresult.damage = 1\n"), t.TempDir()
	compared(t, load(path), Options{Baseline: dir, Update: true})
	if c := compared(t, load(path, `combatants.thrower.priority=["throw", "kick"]`), Options{Baseline: dir, Strict: true}); c.Verdict != Pass {
		t.Errorf("got %+v", c)
	}
}

func TestABaselineHoldsWhatIsJudgedOnALineForEachCell(t *testing.T) {
	const uses = "[[expect]]\nmetric = \"uses.a1.throw\"\nat_least = 0.5\n"
	path, file := coin(t, dcAxis+uses), filepath.Join(t.TempDir(), "coin.json")
	compared(t, load(path), Options{Baseline: file, Update: true, Trials: 500})
	saved := must(readResult(tree.Disk, file))
	if diff := cmp.Diff(append(slices.Clone(outcomes), "uses.a1.throw"), saved.Measured); diff != "" || len(saved.Cells[0].Metrics) != len(saved.Measured) {
		t.Errorf("the first cell has %v: %s", saved.Cells[0].Metrics, diff)
	}
	lines := strings.Split(string(must(os.ReadFile(file))), "\n")
	if cells := lines[slices.Index(lines, `  "cells": [`)+1 : len(lines)-3]; len(cells) != len(saved.Cells) {
		t.Errorf("%d cells take %d lines", len(saved.Cells), len(cells))
	}

	// More damage than the bottle can take changes overkill alone, which only strict mode judges.
	const harder = "rules.actions.throw.result.damage=3"
	loose, strict := compared(t, load(path, harder), Options{Baseline: file}), compared(t, load(path, harder), Options{Baseline: file, Strict: true})
	if loose.Verdict != Pass || strict.Verdict != Fail || strict.Drifts != nil {
		t.Errorf("got %+v, and %+v when strict", loose, strict)
	}

	// Set against a whole result, either way round, what it leaves out is not taken for 0.
	whole := must(batch.Run(t.Context(), must(scenarios.Load(path, scenarios.Options{})), batch.Options{Trials: 500}))
	for _, pair := range [][2]*result.Result{{saved, whole}, {whole, saved}} {
		got := Comparison{Verdict: Pass, Strict: true}
		if got.compare(pair[0], pair[1], DefaultErrorBudget); got.Verdict != Pass || got.Figures != len(saved.Cells)*len(saved.Measured) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAnExactBaselineIsComparedExactly(t *testing.T) {
	path, file := coin(t, ""), filepath.Join(t.TempDir(), "coin.json")
	if err := save(file, must(exact.Solve(t.Context(), must(scenarios.Load(path, scenarios.Options{})), exact.Options{}))); err != nil {
		t.Fatal(err)
	}
	if same := compared(t, load(path), Options{Baseline: file, Strict: true}); same.Verdict != Pass {
		t.Errorf("got %+v", same)
	}
	if d := compared(t, load(path, easier), Options{Baseline: file}).Drifts[0]; d.Before != 0.5 || d.After != 0.55 {
		t.Errorf("got %+v", d)
	}
}
