package features_test

import "testing"

// oneBlow is a single round in which x strikes y, who does nothing.
const oneBlow = `
rules.combat = { clock = "rounds", kinds.cold = {} }
rules.attributes.defaults = { MAX_HP = 1000, MIGHT = 100, EDGE = 1.05 }
rules.actions.hit.result.damage = "MIGHT"
rules.derived_stats.MIGHT.formula = "base"
rules.traits = { t = {}, u = {} }
combatants = { x.priority = ["hit"], y.priority = [] }
fight = { a = ["x"], b = ["y"], order = "listed", max_time = 1 }
`

func TestDecimalsGiveWhatACalculatorGives(t *testing.T) {
	const damage, x = "rules.actions.hit.result.damage=", `combatants.x.traits=["t"]`
	play(t, oneBlow, []variant{
		{"in an amount", settings{damage + "MIGHT*1.15"}, figures{"damage.a1": 115}},
		{"in an attribute", settings{damage + "MIGHT*EDGE"}, figures{"damage.a1": 105}},
		{"in a derived stat", settings{`rules.derived_stats.MIGHT.formula="ceil(base * 0.07)"`}, figures{"damage.a1": 7}},
		{"in a factor", settings{x, `rules.traits.t.modifiers=[{attribute="MIGHT",multiply=1.05}]`}, figures{"damage.a1": 105}},
		{"in a percentage", settings{x, `rules.traits.t.modifiers=[{attribute="MIGHT",percent=0.7}]`, damage + "MIGHT*10-1000"}, figures{"damage.a1": 7}},
		{"in a vulnerability", settings{`combatants.y.traits=["t"]`, "rules.traits.t.vulnerabilities.physical=1.05"}, figures{"damage.a1": 105}},
		{"in a test", settings{`rules.actions.hit.requires.when="HP / 10000 + 0.2 - 0.3"`}, figures{"uses.a1.hit": 0}},
		{"in a cost", settings{"combatants.x.attributes.MP=0.9", "rules.actions.hit.cost.MP=0.1", "fight.max_time=10"}, figures{"uses.a1.hit": 9, "pool_left.a1": 0}},
		{"in a stored sum", settings{
			`rules.actions.hit.result={damage="(EDGE==1.75)",modify=[{attribute="EDGE",add=0.1,recipient="actor"}]}`, "fight.max_time=10",
		}, figures{"damage.a1": 1}},
	})
}
