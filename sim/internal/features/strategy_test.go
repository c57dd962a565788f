package features_test

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/strategy"
)

func TestWaysToMove(t *testing.T) {
	// The hero needs one blow, from 1 tile, and goes 0.2 tiles a tick.
	chase := settings{human, "combatants.hero={ strategy = 'charge', speed = 2 }", "combatants.post.attributes.MAX_HP=10", "fight.distance=10"}
	const flees = "combatants.post={ strategy = 'keep_distance', keep_distance = 20, speed = 1 }"
	archer := settings{bow, "combatants.hero={ strategy = 'keep_distance', keep_distance = 6, speed = 4 }", "combatants.post={ speed = 2, priority = ['poke'] }"}
	play(t, yard, []variant{
		{"a charge over 9 tiles", chase, figures{"time_to_kill.a1": 4.5}},
		{"or over the 9 of a 6-8-10 triangle", append(chase, "combatants.post.position=[6,8]"), figures{"time_to_kill.a1": 4.5}},
		{"two chargers meet halfway", append(chase, "combatants.post={ speed = 2, priority = ['poke'] }"), figures{"time_to_kill.a1": 2.3}},
		{"one who holds never gets there", append(chase, "combatants.hero.strategy=hold"), figures{"timeout": 1, "uses.a1.tool": 0}},
		{"a pursuer gains 1 tile a second", append(chase, flees), figures{"time_to_kill.a1": 9}},
		{"whoever is first in fight order", append(chase, flees, "fight.ambush=b"), figures{"time_to_kill.a1": 9}},
		{"and nothing at equal speed", append(chase, flees, "combatants.post.speed=2"), figures{"timeout": 1}},
		{"an AI misses from the edge of its reach, and steps closer", append(chase, flees, "combatants.hero.wielder=ai"), figures{"whiffs.a1": 1, "time_to_kill.a1": 10.3}},
		// In a second the archer goes 7 × 0.4 tiles between shots, and the post 2.
		{"an archer who keeps its distance is never touched", append(archer, "fight.distance=6", "combatants.hero.aim=track"), figures{"win.a": 1, "damage.b1": 0}},
		{"one who holds is poked from 2.5 s to 9.3 s", append(archer, "fight.distance=6", "combatants.hero={ aim = 'track', strategy = 'hold' }"), figures{"damage.b1": 69}},
	})
}

func TestMovingInRoundsTakesTheTurn(t *testing.T) {
	play(t, `
rules = { combat.clock = "rounds", actions.poke = { range = 1, result.damage = 100 } }
combatants = { hero = { priority = ["poke"], speed = 4 }, post.priority = [] }
fight = { a = ["hero"], b = ["post"], distance = 9 }`, []variant{
		{"two strides reach", nil, figures{"duration": 3, "idle.a1": 0}},
		{"a millimetre more takes three", settings{"fight.distance=9.001"}, figures{"duration": 4}},
	})
}

type decide func(strategy.View) strategy.Intent

func (d decide) Decide(v strategy.View) strategy.Intent { return d(v) }

func playedBy(name string, d decide) batch.Options {
	return batch.Options{Trials: 4, Workers: 1, Strategies: map[string]strategy.Strategy{name: d}}
}

func TestGoStrategies(t *testing.T) {
	playWith(t, yard, playedBy("hero", func(v strategy.View) strategy.Intent {
		return strategy.Intent{Action: "tool", Target: v.Count() - 1}
	}), []variant{
		{"it keeps to the tool's rhythm", nil, figures{"time_to_kill.a1": 9.3}},
		{"it chooses the target", settings{`fight.b=["post","post"]`, "fight.max_time=2"}, figures{"damage_taken.b1": 0, "damage_taken.b2": 20}},
		{"but cannot reach further", settings{"fight.distance=2"}, figures{"uses.a1.tool": 0}},
	})
	playWith(t, yard, playedBy("hero", func(v strategy.View) strategy.Intent {
		if v.Time() < 2 || v.Stacks(1, "bleeding") > 0 || v.Attribute(v.Self(), "STAMINA") < 98 {
			return strategy.Intent{}
		}
		return strategy.Intent{Action: "tool", Target: 1}
	}), []variant{
		{"it sees time and attributes", settings{"rules.tools.sword.stamina=1", "combatants.post.attributes.MAX_HP=30"}, figures{"time_to_kill.a1": 4.3}},
		{"and conditions", settings{"rules.tools.sword.hit_status=bleeding", "rules.conditions.bleeding.duration=99"}, figures{"uses.a1.tool": 1}},
	})
	playWith(t, yard, playedBy("hero", func(v strategy.View) strategy.Intent {
		return strategy.Intent{Action: "tool", Target: 1, Move: strategy.Point{X: v.Body(1).Position.X - v.Body(0).Position.X}}
	}), []variant{
		{"it moves at its own speed", settings{human, "combatants.hero.speed=2", "fight.distance=10"}, figures{"time_to_kill.a1": 4.5 + 6.3}},
	})
}

func TestFaultyStrategies(t *testing.T) {
	poke := func(strategy.View) strategy.Intent { return strategy.Intent{Action: "poke", Target: 1} }
	for name, want := range map[string]string{"hero": `chose "poke", which is not in its priority list`, "herb": `did you mean "hero"?`} {
		if _, err := batch.Run(t.Context(), load(t, yard), playedBy(name, poke)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
