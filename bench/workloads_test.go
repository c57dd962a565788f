package bench

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/balancelab/balancelab/internal/cputime"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/result"
)

// A workload is a scenario of one cell.
type workload struct {
	name, source string
	set          []string
}

var workloads = []workload{
	{"duel", "testdata/duel.toml", nil},
	{"melee", "testdata/melee.toml", nil},
	{"rookery", "testdata/wide.toml", []string{"matrix.dc.range={from=12,to=12}", "matrix.level.range={from=10,to=10}", `matrix.foe.values=["Fighter"]`}},
	{"realtime", "emberfall-skirmish", []string{"matrix.level.values=3"}},
	{"fifth", "testdata/fifth.toml", nil},
}

func (w workload) load(tb testing.TB) *scenarios.Scenario {
	tb.Helper()
	s, err := scenarios.Load(w.source, scenarios.Options{Set: w.set})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// play runs a whole batch, with every metric on, and returns the processor time it took.
func play(tb testing.TB, s *scenarios.Scenario, trials, workers int) (*result.Result, time.Duration) {
	tb.Helper()
	start := cputime.Used()
	r, err := batch.Run(tb.Context(), s, batch.Options{Trials: int64(trials), Workers: workers})
	if err != nil {
		tb.Fatal(err)
	}
	return r, cputime.Used() - start
}

// besides matches the uses that come on top of an action: triggers, and in the fifth edition whatever is neither an attack nor a spell.
var besides = regexp.MustCompile(`\.(trigger\.|attack_with_|slot_\d$|action_surge$|second_wind$|dash$|dodge$)`)

func actionsPerFight(cell result.Cell) (actions float64) {
	for _, m := range cell.Metrics {
		if strings.HasPrefix(m.Name, "uses.") && !besides.MatchString(m.Name) {
			actions += m.Value
		}
	}
	return actions
}

func TestEachWorkloadIsOneBusyCell(t *testing.T) {
	for _, w := range workloads {
		r, _ := play(t, w.load(t), 200, 1)
		if actions := actionsPerFight(r.Cells[0]); len(r.Cells) != 1 || actions < 5 {
			t.Errorf("%s has %d cells and %.1f actions a fight", w.name, len(r.Cells), actions)
		}
	}
}
