package tactics_test

import (
	"fmt"
	"testing"

	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// In these duels a hero of 20 health goes first, and can cut.
func TestDefaultListsComeNearTheOptimum(t *testing.T) {
	const (
		rules = ground + `combat.clock = "rounds"
d20.crit = "none"
actions.cut = { d20.cast_dc = 4, result.damage = "1d3+2+POWER" }
actions.claw = { d20.cast_dc = 5, result.damage = "1d3+2" }
`
		mostGap = 0.07
	)
	for _, c := range []struct {
		name, rules string
		foe, rounds int
		attack      string // the foe's
	}{
		{"a set-up", `conditions.open.duration = 2
actions.feint = { target = "hostile_entity", result.apply_condition = "open" }
actions.thrust.steps = { damage = "1d2 + 10 * target.condition.open" }`, 34, 20, "claw"},
		{"a stance", `conditions.set.duration = 4
d20.situations.set = { when = "condition.set", cast = 12 }
actions.plant = { target = "self", result.apply_condition = "set" }
actions.hurl = { d20.cast_dc = 17, result.damage = 9 }`, 36, 20, "claw"},
		{"a run of set-ups", `conditions.edge = { stacking = "stack", max_stacks = 2 }
actions.hone.result = { damage = 2, apply_condition = { id = "edge", recipient = "actor" } }
actions.slash.steps = [{ damage = "1d2 + 3 * condition.edge * condition.edge" }, { remove = "edge", recipient = "actor" }]`, 33, 20, "claw"},
		{"a wind-up to block", `conditions = { poised = {}, hard = { duration = 1, modifiers = [{ attribute = "ARMOUR", add = 12 }] } }
actions.harden = { target = "self", result.apply_condition = "hard" }
actions.maul.steps = { if = "condition.poised", then = [{ damage = "1d3+11" }, { remove = "poised", recipient = "actor" }], else = { apply = "poised", recipient = "actor" } }`, 24, 20, "maul"},
		{"no time to be safe", `conditions.hard = { duration = 4, modifiers = [{ attribute = "ARMOUR", add = 3 }] }
actions.harden = { target = "self", result.apply_condition = "hard" }`, 17, 5, "claw"},
		{"no time to be steady", `actions.wild = { d20.cast_dc = 15, result.damage = 10 }`, 18, 3, "claw"},
		{"a late heal", `actions.mend = { target = "self", charges = 1, result.healing = 19 }`, 38, 20, "claw"},
		{"an early heal", `actions.mend = { target = "self", charges = 3, result.healing = 7 }
actions.gore = { d20.cast_dc = 14, result.damage = 15 }`, 18, 20, "gore"},
		{"a rotation", `d20.situations.worn = { when = "tag.spell", cast = "-3 * uses" }
actions.big = { tags = ["spell"], d20.cast_dc = 5, result.damage = 8 }
actions.mid = { tags = ["spell"], d20.cast_dc = 3, result.damage = 6 }
actions.small = { tags = ["spell"], d20.cast_dc = 2, result.damage = 5 }
actions.gnaw.result.damage = "1d4+2"`, 28, 20, "gnaw"},
		{"turn and turn about", `conditions.spent.duration = 2
actions.heave.steps = [{ damage = "1d3 + 6 - 5 * condition.spent" }, { apply = "spent", recipient = "actor" }]`, 35, 20, "claw"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := exact.Solve(t.Context(), simtest.Case{Rules: rules + c.rules, Scenario: fmt.Sprintf(`
fight = { a = ["hero"], b = ["foe"], order = "listed", max_time = %d }
combatants.hero = { attributes.MAX_HP = 20, banned = ["claw", %q] }
combatants.foe = { attributes.MAX_HP = %d, priority = [%q] }
matrix = [{ path = "combatants.hero.play", values = ["list", "optimal"] }]`, c.rounds, c.attack, c.foe, c.attack)}.Load(t), exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			wins, best := r.Cells[0].Metrics.Get("win.a").Value, r.Cells[1].Metrics.Get("win.a").Value
			if best-wins > mostGap || best < 0.2 {
				t.Errorf("the default list wins %.3f, and optimal play %.3f", wins, best)
			}
		})
	}
}
