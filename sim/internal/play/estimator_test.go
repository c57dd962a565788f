package play_test

import (
	"math"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// Twenty d6 fall in 6^20 ways. Their sum has a deviation of 7.6, and so a sample's mean one of 0.5.
func TestAUseOfManyRollsIsEstimated(t *testing.T) {
	cell, err := simtest.Yard(t, `
rules.actions.flurry.steps = { repeat = 20, damage = "1d6" }
combatants = { hero.priority = ["flurry"], post.attributes.MAX_HP = 999 }`).Cell(0)
	if err != nil {
		t.Fatal(err)
	}
	setup := inside.Of(cell).Setup()
	estimator, err := play.NewEstimator(setup.Rules, setup.Fight)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := estimator.Appraise(0, "flurry", 1); err != nil || math.Abs(got.Damage-70) > 2 {
		t.Errorf("it deals %v (%v), want about 70", got.Damage, err)
	}
}
