package play_test

import (
	"testing"

	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// The post arrives after 20 s, and is then exposed for 2. A fuse of 15 s must be lit while it is still far away.
func TestOptimalPlayMayActAtAnyTickOfAnApproach(t *testing.T) {
	s := simtest.Yard(t, "rules.combat = { clock = 'realtime', tick = 1 }", "fight = { max_time = 25, distance = 21 }",
		"rules.actions.light = { target = 'self', charges = 1, result.apply_condition = 'fuse' }",
		"rules.actions.lunge = { range = 1, charges = 1, target = 'hostile_entity', steps = [{ apply = 'exposed', recipient = 'actor' }] }",
		"rules.conditions = { exposed.duration = 2, fuse = { duration = 15, triggers = ['blast'] } }",
		"rules.triggers.blast = { on = 'condition_removed', condition = 'fuse', target = 'enemies', when = 'target.condition.exposed', result.damage = 100 }",
		"combatants.hero = { priority = ['light'], play = 'optimal', speed = 0, banned = ['poke', 'jab', 'bolt', 'torch', 'lunge'] }",
		"combatants.post = { priority = ['lunge'], speed = 1 }")
	plan := compile(t, s, play.Options{})
	if got := played(t, plan, plan.NewPlayer(), 1, 0); got["win.a"] != 1 {
		t.Errorf("the hero did not win; it lit %d fuses", got["uses.a1.light"])
	}
}
