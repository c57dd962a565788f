package play_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

func TestALongApproachTakesFewInstants(t *testing.T) {
	s := simtest.Yard(t, "rules.combat = { clock = 'realtime', tick = 0.01, speed = 1 }", "fight = { max_time = 100, distance = 150 }",
		"rules.actions.poke = { range = 1, cooldown = 10, result.damage = 1 }", "combatants = { hero.priority = ['poke'], post.priority = ['poke'] }")
	if solved, everyTick := steps(t, s, play.Options{}), steps(t, s, play.Options{Plain: true}); solved > 30 || everyTick < 7_000 {
		t.Errorf("closing in for 7,450 ticks took %d steps, and %d played plainly", solved, everyTick)
	}
}

func TestAnApproachTakesTheStridesOfEveryTick(t *testing.T) {
	for seed := range uint64(60) {
		stream := dice.NewStream(seed)
		d := stream.Roll
		changes := []string{
			"rules.combat = { clock = 'realtime', tick = 0.1 }", "rules.resource_regen.MP = { amount = 1, per_seconds = 3 }",
			fmt.Sprintf("rules.actions.poke = { range = %d, cooldown = 1, result.damage = '3d6' }", d(3)),
			fmt.Sprintf("rules.actions.bolt = { range = %d, cooldown = 1.35 }", d(12)),
			fmt.Sprintf("rules.actions.bless = { target = 'friendly_entity', range = %d, cooldown = 2.05, cost.MP = 4, result.healing = 1 }", 4*d(10)),
			"fight = { a = ['c0', 'c1'], b = ['c2', 'c3'], max_time = 40 }",
		}
		lists := []string{"'poke'", "'bolt', 'poke'", "'bless', 'poke'", "'bolt'", "{ action = 'poke', when = 'distance < 20' }", "'torch', 'poke'"}
		for i := range 4 {
			changes = append(changes, fmt.Sprintf("combatants.c%d = { position = [%d, %d], speed = %d.%d, priority = [%s] }",
				i, i/2*50+d(9), d(20), d(4)-1, d(9), lists[d(len(lists))-1]))
			if d(4) == 1 {
				changes = append(changes, fmt.Sprintf("combatants.c%d = { strategy = 'keep_distance', keep_distance = %d }", i, d(25)))
			}
		}
		s := simtest.Yard(t, changes...)
		got, err := compile(t, s, play.Options{}).Replay(seed, 0)
		want, plainErr := compile(t, s, play.Options{Plain: true}).Replay(seed, 0)
		if diff := cmp.Diff(want, got); diff != "" || err != nil || plainErr != nil {
			t.Fatalf("seed %d: %v, %v; plainly and solved:\n%s", seed, err, plainErr, diff)
		}
	}
}
