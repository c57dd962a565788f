package exact_test

import (
	"math"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

func TestRandomFightsSampleTheirExactMeans(t *testing.T) {
	const trials = 2000
	tried, solved := 0, 0
	simtest.ForRandom(t, simtest.Small, 40, func(t *testing.T, s *scenarios.Scenario) {
		tried++
		want, err := exact.Solve(t.Context(), s, exact.Options{MaxStates: 5000})
		if err != nil && strings.Contains(err.Error(), "more than the limit") {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		solved++
		got, err := batch.Run(t.Context(), s, batch.Options{Trials: trials, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range want.Cells[0].Metrics {
			// Three times the 95% interval is six standard errors. The rest allows for
			// what is too rare to have been sampled, which no interval of a mean shows.
			sampled, unseen := got.Cells[0].Metrics.Get(m.Name), 0.0
			if !result.IsShare(m.Name) {
				unseen = 80.0 / trials
			}
			if math.Abs(sampled.Value-m.Value) > 1.5*(sampled.High-sampled.Low)+unseen {
				t.Errorf("%s is exactly %v, but sampled as %+v", m.Name, m.Value, sampled)
			}
		}
	})
	if tried > 1 && solved < tried/2 {
		t.Errorf("only %d of %d fights were small enough to solve", solved, tried)
	}
}
