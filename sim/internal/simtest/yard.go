package simtest

import (
	"testing"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
)

// yard has round numbers and no bonuses, so that a test's figures can be worked out by hand.
const yard = `
ruleset = { id = "yard", version = "1.0.0", schema_version = "2" }
combat = { clock = "rounds", kinds.physical.reduction.attribute = "ARMOR", kinds.fire = {} }
d20.saves.reflex = "DEX"

[attributes]
primary = ["STR", "DEX", "ARMOR"]
resources = ["HP", "MAX_HP", "MP", "MAX_MP"]
progression = ["LEVEL"]
roles = { health = "HP", max_health = "MAX_HP", pool = "MP", max_pool = "MAX_MP", level = "LEVEL" }
defaults = { MAX_HP = 100, MAX_MP = 10, LEVEL = 1, STR = 0, DEX = 0, ARMOR = 0 }

[actions]
poke.result.damage = "1d6"
jab = { d20.cast_dc = 11, result.damage = 1 }
bolt = { cost.MP = 4, d20 = { cast_dc = 11, resist_dc = 11, save = "reflex" }, result.damage = "2d6+3" }
torch = { target = "hostile_entity", cooldown = 1000, result.apply_condition = "burning" }

[conditions.burning]
duration = 4
periodic = { interval = 1, effects = [{ damage = 2, damage_kind = "fire" }] }
`

// Yard returns a fight by a small ruleset, in which hero goes before post, and neither
// does anything. Each change is TOML to merge onto that scenario.
func Yard(t testing.TB, changes ...string) *scenarios.Scenario {
	t.Helper()
	const scenario = `
combatants = { hero.priority = [], post.priority = [] }
fight = { a = ["hero"], b = ["post"], order = "listed", max_time = 1 }
`
	return Case{yard, scenario}.With(t, changes...).Load(t)
}

// With returns the case with each change, which is TOML, merged onto its scenario.
func (c Case) With(t testing.TB, changes ...string) Case {
	t.Helper()
	var merged *tree.Node
	for _, text := range append([]string{c.Scenario}, changes...) {
		change, err := tree.Parse("change.toml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		merged = tree.Merge(merged, change)
	}
	return Case{c.Rules, merged.TOML()}
}
