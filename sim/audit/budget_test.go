package audit

import (
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/stats"
)

// Counting false findings cannot show that the budget is spent twice over, as the bounds
// are loose. So this works out a finding's part of it: an eighth for its check, shared
// between the check's intervals for every fighter at every level.
func TestAFindingsPartOfTheBudget(t *testing.T) {
	game, err := Load(scenarios.Options{Ruleset: "testdata/sound.toml"})
	if err != nil {
		t.Fatal(err)
	}
	const trials, levels = 200, 2
	r, err := Run(t.Context(), game, Options{Trials: trials, Levels: []int{1, 4}, Limits: Limits{ClassMargin: 1e-9, MatchupMargin: 1e-9}})
	if err != nil {
		t.Fatal(err)
	}
	fighters := len(r.Levels[0].Standings)
	each, checked := map[Kind]int{ClassOutOfBand: 4, MatchupLopsided: 2 * fighters}, map[Kind]bool{}
	for _, f := range r.Findings {
		if each[f.Kind] == 0 {
			continue
		}
		checked[f.Kind] = true
		alpha, found := 0.05/8/float64(levels*fighters*each[f.Kind]), false
		for fights := int64(1); fights <= int64(2*trials*fighters) && !found; fights++ { // however many were decided
			s := stats.ShareOf(int64(f.Figure.Value*float64(fights)+0.5), fights)
			found = max(s.Mean-f.Figure.Value, f.Figure.Value-s.Mean) < 1e-6 && s.Strict(alpha) == *f.Figure
		}
		if !found {
			t.Errorf("%s of %s has %+v, which is no interval that misses with chance %g", f.Kind, f.Subject, *f.Figure, alpha)
		}
	}
	if len(checked) < len(each) {
		t.Errorf("only %v were found", checked)
	}
}
