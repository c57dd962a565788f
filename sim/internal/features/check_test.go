package features_test

import (
	"math"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
)

func TestChecksWithoutANaturalRollHaveDiceOfTheirOwn(t *testing.T) {
	r := run(t, load(t, `
fight = { a = ["hero"], b = ["foe"], order = "listed", max_time = 1 }
combatants = { hero.priority = ["twice"], foe = { priority = [], attributes.MAX_HP = 100 } }
rules.combat.clock = "rounds"
rules.checks.even = { roll = "10", against = "9 + 1d2", outcomes = [{ name = "hit", when = "margin >= 0" }, "miss"] }
rules.actions.twice.steps = { check = "even", repeat = 2, on.hit.damage = "target.MAX_HP / 2" }`), batch.Options{Trials: 2000})
	if both := r.Cells[0].Metrics.Get("win.a").Value; math.Abs(both-0.25) > 0.04 {
		t.Errorf("both of two even chances come %v of the time", both)
	}
}
