package features_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/balancelab/balancelab/sim/strategy"
)

// statFight has four conditions, each of which moves MIGHT and the two maxima by a
// share or an amount, and actions and pulses that push health and pool both ways
// without any bound of their own.
func statFight(r *rand.Rand, percents []int) string {
	between := func(low, high int) int { return low + r.IntN(high-low+1) }
	text := fmt.Sprintf(`
combatants.mage = { attributes = { MAX_HP = 60, MIGHT = %d }, priority = ["act0", "act1", "act2", "act3"] }
combatants.imp = { attributes = { MAX_HP = 60, MIGHT = %[1]d }, priority = ["act0", "act1", "act2", "act3"], random = true }
fight = { a = ["mage"], b = ["imp", "imp"], max_time = 12 }
[rules]
combat.clock = %q
derived_stats.MAX_MP.formula = "base + floor(MIGHT / 20)"
resource_regen.MP.amount = 2
`, baseMight, []string{"rounds", "realtime"}[r.IntN(2)])
	for i, percent := range percents {
		text += fmt.Sprintf(`
[rules.conditions.state%d]
duration = %d
stacking = "stack"
max_stacks = 3
modifiers = [
  { attribute = "MIGHT", percent = %d, minimum = %d },
  { attribute = "MAX_HP", percent = %d },
  { attribute = "MAX_MP", add = %d },
]
periodic = { interval = 1, effects = [{ resource = "MP", add = %d }, { resource = "HP", add = %d }] }

[rules.actions.act%[1]d]
target = "any_entity"
cooldown = %[2]d
result = { apply_condition = "state%[1]d", modify = [{ resource = "MP", add = %[9]d }, { resource = "HP", add = %[10]d }] }
`, i, between(1, 4), percent, leastMight, between(-30, 30), between(-4, 4), between(-3, 3), between(-3, 6), between(-9, 9), between(-6, 12))
	}
	return text
}

const baseMight, leastMight = 200, 50

func TestStatsKeepTheirInvariants(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		percents := make([]int, 4)
		for i := range percents {
			percents[i] = 5 * (r.IntN(17) - 10)
		}
		looks := 0
		// A strategy sees every stat at every turn. This one also takes turns with its actions.
		inspector := func(v strategy.View) strategy.Intent {
			looks++
			for body := range v.Count() {
				if fault := brokenInvariant(v, body, percents); fault != "" && !t.Failed() {
					t.Errorf("seed %d, at %v: %s's %s", seed, v.Time(), v.Body(body).Seat, fault)
				}
			}
			return strategy.Intent{Action: fmt.Sprint("act", int(v.Time())%4), Target: int(v.Time()) % 3}
		}
		run(t, load(t, statFight(r, percents)), playedBy("mage", inspector))
		if looks == 0 {
			t.Errorf("seed %d: nothing was inspected", seed)
		}
	}
}

func brokenInvariant(v strategy.View, body int, percents []int) string {
	might := baseMight
	for i, percent := range percents {
		might += baseMight * percent / 100 * v.Stacks(body, fmt.Sprint("state", i)) // of the base, so shares never compound
	}
	b, pool, maxPool := v.Body(body), v.Attribute(body, "MP"), max(v.Attribute(body, "MAX_MP"), 0)
	switch got := v.Attribute(body, "MIGHT"); {
	case got != float64(max(might, leastMight)):
		return fmt.Sprintf("MIGHT is %v, not %d", got, max(might, leastMight))
	case b.Health < 0 || b.Health > b.MaxHealth:
		return fmt.Sprintf("health is %d of %d", b.Health, b.MaxHealth)
	case b.Health > 0 && (pool < 0 || pool > maxPool):
		return fmt.Sprintf("pool is %v of %v", pool, maxPool)
	}
	return ""
}

func TestMaxima(t *testing.T) {
	const feast = "rules.actions.strike={ target = 'self', result.modify = [{ resource = 'HP', add = 50 }, { resource = 'MP', add = -50 }] }"
	const calm = "combatants.foe.priority=[]"
	play(t, pit, []variant{
		{"a change stops at the maximum and at 0", settings{feast, calm, "fight.max_time=1"}, figures{"health_left.a1": 20, "pool_left.a1": 0}},
		{
			"health falls with its maximum, and stays there",
			settings{"rules.actions.bite={ cooldown = 99, result.apply_condition = 'marked' }", "rules.conditions.marked.modifiers=[{ attribute = 'MAX_HP', percent = -50 }]"},
			figures{"health_left.a1": 10, "damage_taken.a1": 4},
		},
		{"one who is set above it is left alone", settings{"combatants.hero.attributes.HP=50"}, figures{"health_left.a1": 34}},
	})
}
