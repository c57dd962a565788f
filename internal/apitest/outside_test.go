package apitest

import (
	"fmt"
	"maps"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/fix"
	"github.com/balancelab/balancelab/sim/gates"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/strategy"
	"github.com/balancelab/balancelab/sim/tune"
)

// In the gallery a boxer has four rounds to land one jab, which it does half of the time.
var gallery = fstest.MapFS{
	"game/rules/ring.toml": {Data: []byte(rulesText)},
	"game/gallery.toml": {Data: []byte(`
ruleset = "rules"
trials = 2000
rules.actions.jab = { d20.cast_dc = 11, result.damage = "20" }
combatants = { boxer = { class = "Boxer", priority = ["jab"] }, bag = { class = "Slugger", priority = [] } }
fight = { a = ["boxer"], b = ["bag"], max_time = 4 }
expect = [{ metric = "win.a", between = [0.4, 0.6] }]
`)},
}

// A latecomer jabs only from a round on. As nothing else changes meanwhile, an exact answer must keep the time.
type latecomer struct{ from float64 }

func (l latecomer) Decide(v strategy.View) strategy.Intent {
	if v.Time() < l.from {
		return strategy.Intent{}
	}
	return strategy.Intent{Action: "jab", Target: 1}
}

func playedFrom(round float64) scenarios.Options {
	return scenarios.Options{FS: gallery, Strategies: map[string]strategy.Strategy{combatant: latecomer{round}}}
}

func TestAStrategyPlaysInEveryKindOfRun(t *testing.T) {
	ctx := t.Context()
	listed, late := must(scenarios.Load("game/gallery.toml", scenarios.Options{FS: gallery})), must(scenarios.Load("game/gallery.toml", playedFrom(4)))
	wins := func(r *result.Result) float64 { return r.Cells[0].Metrics.Get("win.a").Value }
	near := func(what string, got, want, within float64) {
		if math.Abs(got-want) > within {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	near("exact", wins(must(exact.Solve(ctx, late, exact.Options{}))), 0.5, 1e-9)
	run := must(batch.Run(ctx, late, batch.Options{}))
	near("batch", wins(run), 0.5, 0.04)
	near("batch, with it taken away", wins(must(batch.Run(ctx, late, batch.Options{Strategies: map[string]strategy.Strategy{combatant: nil}}))), 15./16, 0.04)
	near("diff", wins(must(compare.Diff(ctx, listed, late, compare.Options{}))), 0.5-15./16, 0.04)

	const dc = "rules.actions.jab.d20.cast_dc"
	near("sensitivity", must(compare.Sensitivity(ctx, late, compare.Question{Paths: []string{dc}}, compare.Options{})).Before.Value, 0.5, 0.04)
	tuned := must(tune.Run(ctx, late, tune.Options{Vary: []string{dc + "=4..8"}, Targets: []string{"win.a=0.73..0.77"}}))
	if !strings.Contains(tuned.Override, "cast_dc = 6") {
		t.Errorf("tune gave %s", tuned.Override)
	}
	if report := must(must(gates.Load([]string{"."}, playedFrom(4))).Check(ctx, gates.Options{})); report.Verdict != gates.Pass {
		t.Errorf("check gave %v", report.Verdict)
	}
	if fixed := must(fix.Run(ctx, must(fix.Load("game/gallery.toml", playedFrom(4))), fix.Options{})); !fixed.Fixed || len(fixed.Changes) > 0 {
		t.Errorf("fix gave %+v", fixed)
	}
	for _, e := range must(sim.Replay(late, sim.ReplayOptions{Of: run})).Events {
		if e.Kind == result.EventCast {
			near("the replay's round", e.Time, 4, 0)
		}
	}
}

// Trials that agree do not show that two strategies always do.
func TestTwoStrategiesAreNeverSureToAgree(t *testing.T) {
	load := func(round float64) *scenarios.Scenario {
		return must(scenarios.Load("game/gallery.toml", playedFrom(round)))
	}
	for other, sure := range map[float64]bool{4: true, 3.5: false} {
		change := must(compare.Diff(t.Context(), load(4), load(other), compare.Options{Trials: 100})).Cells[0].Metrics.Get("win.a")
		if change.Value != 0 || (change.High == 0) != sure {
			t.Errorf("against %v: got %+v", other, change)
		}
	}
}

func TestAReplayRefusesAResultThatItCannotMatch(t *testing.T) {
	s := must(scenarios.Load("game/gallery.toml", scenarios.Options{FS: gallery}))
	run := func(settings ...scenarios.Setting) *result.Result {
		return must(batch.Run(t.Context(), must(s.With(settings...)), batch.Options{Trials: 10}))
	}
	old, swept := run(), must(scenarios.Load("game/gallery.toml", scenarios.Options{FS: gallery, Set: []string{`matrix=[{ path = "fight.max_time", values = [3] }]`}}))
	old.Version = "0.0.1"
	for want, options := range map[string]sim.ReplayOptions{
		"not sampled":    {Of: must(exact.Solve(t.Context(), s, exact.Options{}))},
		"version 0.0.1":  {Of: old},
		"of the rules":   {Of: run(scenarios.Setting{Path: "rules.actions.jab.cooldown", Value: 2})},
		"another matrix": {Of: must(batch.Run(t.Context(), swept, batch.Options{Trials: 10}))},
		"trials 0 to 9":  {Of: run(), Trial: 10},
	} {
		if _, err := sim.Replay(s, options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnFSHidesTheDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.CopyFS(".", gallery))
	onDisk, inFS := must(scenarios.Load("game/gallery.toml", scenarios.Options{})), must(scenarios.Load("./game/gallery.toml", scenarios.Options{FS: gallery}))
	if onDisk.Hash() != inFS.Hash() || len(onDisk.Files()) != 2 || len(inFS.Files()) != 0 {
		t.Errorf("the disk gives %s from %v, and the FS %s from %v", onDisk.Hash(), onDisk.Files(), inFS.Hash(), inFS.Files())
	}
	for _, hidden := range []string{"game/gallery.toml", "game/rules/ring.toml"} {
		rest := maps.Clone(gallery)
		delete(rest, hidden)
		if _, err := scenarios.Load("game/gallery.toml", scenarios.Options{FS: rest}); err == nil {
			t.Errorf("%s was read from the disk", hidden)
		}
	}
}
