package strategy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/strategy"
)

// A fencer steps out of the way of each windup, and strikes while its foe recovers.
type fencer struct{}

func (fencer) Decide(v strategy.View) strategy.Intent {
	other := 1 - v.Self() // in a duel
	self, foe := v.Body(v.Self()), v.Body(other)
	toFoe := strategy.Point{X: foe.Position.X - self.Position.X, Y: foe.Position.Y - self.Position.Y}
	switch {
	case foe.WindingUp:
		return strategy.Intent{Move: strategy.Point{X: -toFoe.Y, Y: toFoe.X}}
	case v.Usable("tool", other):
		return strategy.Intent{Action: "tool", Target: other}
	case toFoe.X*toFoe.X+toFoe.Y*toFoe.Y > 900*900:
		return strategy.Intent{Move: toFoe}
	}
	return strategy.Intent{}
}

const duel = `
ruleset = "emberfall"
trials = 100

[rules]
combat.tick = 0.1
tools.rapier = { action = "melee", reach_mm = 1000, windup_ticks = 2, recover_ticks = 6, combo = [3] }
tools.maul = { action = "melee", reach_mm = 1500, arc_permille = 900, windup_ticks = 8, recover_ticks = 12, combo = [15] }

[combatants]
hero = { tool = "rapier", wielder = "human", priority = ["tool"] }
ogre = { tool = "maul", strategy = "hold", priority = ["tool"] }

[fight]
a = ["hero"]
b = ["ogre"]
`

func Example() {
	s, err := scenarios.Parse("duel.toml", []byte(duel), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, strategies := range []map[string]strategy.Strategy{nil, {"hero": fencer{}}} {
		r, err := batch.Run(context.Background(), s, batch.Options{Strategies: strategies})
		if err != nil {
			log.Fatal(err)
		}
		m := r.Cells[0].Metrics
		fmt.Printf("the hero wins %.0f%% and takes %.0f damage\n", 100*m.Get("win.a").Value, m.Get("damage_taken.a1").Value)
	}
	// Output:
	// the hero wins 0% and takes 30 damage
	// the hero wins 100% and takes 0 damage
}

// A strategy that is given when a scenario is loaded plays in every kind of run.
func Example_compared() {
	listed, err := scenarios.Parse("duel.toml", []byte(duel), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fencing, err := scenarios.Parse("duel.toml", []byte(duel), scenarios.Options{Strategies: map[string]strategy.Strategy{"hero": fencer{}}})
	if err != nil {
		log.Fatal(err)
	}
	r, err := compare.Diff(context.Background(), listed, fencing, compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %+.0f damage taken\n", r.Changes[0], r.Cells[0].Metrics.Get("damage_taken.a1").Value)
	// Output:
	// combatants.hero: played by a strategy: -30 damage taken
}
