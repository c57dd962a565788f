package features_test

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
)

// The hero deals 10 a round to an ogre of 40.
const ladder = `
[rules]
combat.clock = "rounds"
actions.strike.result.damage = "10 + curve.skill"
curves.skill = { kind = "constant", base = 0 }
layers.tough.steps = [{ path = "combatants.ogre.attributes.MAX_HP", multiply = 2 }]
layers.armoured.steps = [{ path = "combatants.ogre.attributes.MAX_HP", add = 30 }]
layers.capped = { order = 1, steps = [{ path = "combatants.*.attributes.MAX_HP", maximum = 50 }] }
layers.tutorial = { order = 2, steps = [{ path = "combatants.ogre.attributes.MAX_HP", set = 10 }] }

[combatants]
hero = { attributes.MAX_HP = 1, priority = ["strike"] }
ogre = { attributes.MAX_HP = 40, priority = [] }

[fight]
a = ["hero"]
b = ["ogre"]
`

func TestLayersAsAnAxis(t *testing.T) {
	r := run(t, load(t, ladder+`
[[matrix]]
path = "layers"
values = [[], ["tough"], ["tough", "armoured"], ["armoured", "tough"], ["capped", "tough"], ["tutorial", "tough"]]`), batch.Options{Trials: 2})
	for i, want := range []float64{4, 8, 11, 14, 5, 1} {
		cell := r.Cells[i]
		if got := cell.Metrics.Get("duration").Value; got != want {
			t.Errorf("%s takes %v rounds, want %v", cell.At, got, want)
		}
		if conflicts := len(cell.Warnings) == 1 && strings.Contains(cell.Warnings[0].Message, "conflicts with the layer tough"); conflicts != (i == 5) {
			t.Errorf("%s warns of %v", cell.At, cell.Warnings)
		}
	}
}

func TestCurvesInAFight(t *testing.T) {
	atLevel4 := func(curve string, value float64) variant {
		set := settings{"combatants.hero.level=4", "fight.max_time=1", "rules.curves.skill={ " + curve + " }"}
		return variant{curve, set, figures{"damage.a1": 10 + value}}
	}
	play(t, ladder, []variant{
		atLevel4("kind = 'constant', base = 3", 3),
		atLevel4("kind = 'linear', base = 1, per_level = 2", 7),
		atLevel4("kind = 'power', base = 3, exponent = 1.5", 24),
		atLevel4("kind = 'geometric', base = 2, ratio = 2", 16),
		atLevel4("kind = 'steps', points = { level_2 = 4, level_6 = 12 }", 4),
		atLevel4("kind = 'piecewise', points = { level_2 = 4, level_6 = 12 }", 8),
	})
}
