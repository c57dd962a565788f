package gates

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/result"
)

// With the bottle throwing back, side a wins 1/2 or 1/4 of fights and side b 1/4 or 3/16.
const throwBack = `combatants.bottle.priority=["throw"]`

func TestAveragesAndDecidedFightsAgainstPaper(t *testing.T) {
	path := coin(t, dcAxis+
		expect("win.a", "between = [0.3, 0.45]\nover = ['dc']")+
		expect("decided.a", "at_least = 0.7\nover = ['dc']")+
		expect("decided.b", "at_most = 0.5\nwhere = 'dc!=11'")+
		expect("health_left.b1", "at_most = 0.55\nover = ['dc']"))
	s := must(scenarios.Load(path, scenarios.Options{Set: []string{throwBack}}))
	save := func(r *result.Result) *Suite {
		saved := filepath.Join(t.TempDir(), "coin.json")
		if err := atomicfile.Write(saved, r.WriteJSON); err != nil {
			t.Fatal(err)
		}
		return load(saved)
	}
	for name, suite := range map[string]*Suite{
		"played":  load(path, throwBack),
		"sampled": save(must(batch.Run(t.Context(), s, batch.Options{}))),
		"exact":   save(must(exact.Solve(t.Context(), s, exact.Options{}))),
	} {
		gates := must(suite.Check(t.Context(), Options{})).Scenarios[0].Gates
		for i, want := range []struct {
			figure  float64
			verdict Verdict
			replay  string
		}{{3.0 / 8, Pass, ""}, {12.0 / 19, Fail, "--cell 1"}, {3.0 / 7, Pass, ""}, {5.0 / 8, Fail, "--cell 1"}} {
			g, figure := gates[i], math.Round(want.figure*1e10)/1e10
			if g.Verdict != want.verdict || g.Figure.Low > figure || g.Figure.High < figure || !strings.Contains(g.Replay, want.replay) {
				t.Errorf("%s: got %+v, want %+v", name, g, want)
			}
		}
	}
}

// The cells are all alike and play the same dice, so their average is known no better than one is.
func TestAnAverageJustInsideItsBandRarelyFails(t *testing.T) {
	const alike = "[[matrix]]\npath = 'combatants.thrower.attributes.MAX_LIFE'\nname = 'life'\nrange = { from = 1, to = 8 }\n"
	suite := load(coin(t, alike+expect("win.a", "between = [0.4999, 0.5001]\nover = ['life']")))
	if n := failures(t, suite, 200, Options{ErrorBudget: 0.05, MaxTrials: 200}); n > 10 {
		t.Errorf("%d of 200 seeds failed, on a budget of 5%%", n)
	}
}

func TestNoDecidedFightDecidesNoGate(t *testing.T) {
	suite := load(coin(t, expect("decided.a", "at_most = 0.6")), "combatants.thrower.priority=[]")
	if got := must(suite.Check(t.Context(), Options{MaxTrials: 100})).Verdict; got != Undecided {
		t.Errorf("got %s", got)
	}
}
