package compare

import (
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/knobs"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// Once in 500 fights the hero's spark goes off, and deals one less than the post's 40 health.
const spark = `
combatants = { hero.triggers = ["spark"], post.attributes.MAX_HP = 40 }
rules.triggers.spark = { on = "start", chance = 0.002, target = "enemies", result.damage = 39 }`

func TestAChangeThatRarelyMattersIsCovered(t *testing.T) {
	const seeds, chance = 100, 0.002
	base, changed := simtest.Yard(t, spark), simtest.Yard(t, spark, "rules.triggers.spark.result.damage = 40")
	covered, unseen := map[string]int{"diff": 0, "before": 0, "sensitivity": 0}, 0
	count := func(name string, e result.Estimate, truth float64) {
		if e.Low <= truth && truth <= e.High {
			covered[name]++
		}
	}
	for seed := range uint64(seeds) {
		options := Options{Seed: &seed, Trials: 300, Workers: 1}
		r := diff(t, base, changed, options)
		count("diff", r.Cells[0].Metrics.Get("win.a"), chance)
		count("before", r.Cells[0].Before.Get("damage_taken.b1"), 39*chance)
		count("sensitivity", rank(t, base, Question{Paths: []string{"rules.triggers.spark.result.damage"}}, options).Effects[0].Change, chance)
		if r.Cells[0].Metrics.Get("win.a").Value == 0 {
			unseen++
		}
	}
	for name, n := range covered {
		if n < seeds*93/100 || unseen < seeds/3 {
			t.Errorf("%s held the truth for %d of %d seeds, of which %d saw no change", name, n, seeds, unseen)
		}
	}
}

func TestOnlyWhatCannotMatterHasAnIntervalOfNoWidth(t *testing.T) {
	const fight = `
combatants.hero = { class = "Mage", priority = ["jab", { action = "torch", when = "time > 9" }] }
rules.classes = { Mage.attributes.STR = 1, Thief.attributes.STR = 2 }
rules.conditions.chilled.duration = 2`
	for change, certain := range map[string]bool{
		"seed = 5":                                true,
		"rules.actions.bolt.d20.cast_dc = 2":      true,
		"rules.conditions.chilled.duration = 3":   true,
		"rules.classes.Thief.attributes.STR = 9":  true,
		"rules.actions.jab.description = 'Quick'": true,
		"rules.actions.torch.cooldown = 5":        false, // on the list, though its time never came
		"rules.conditions.burning.duration = 5":   false,
		"rules.classes.Mage.attributes.DEX = 9":   false,
		"combatants.post.attributes.DEX = 9":      false,
	} {
		e := diff(t, simtest.Yard(t, fight), simtest.Yard(t, fight, change), Options{Trials: 100}).Cells[0].Metrics.Get("win.a")
		if e.Value != 0 || (e == result.Estimate{}) != certain {
			t.Errorf("%s: got %+v", change, e)
		}
	}
}

func TestVersionsWithOneFingerprintAgree(t *testing.T) {
	fingerprinted := func(s *scenarios.Scenario) (fingerprint, error) {
		plan, err := summary.Compile(s, nil, 0)
		if err != nil {
			return fingerprint{}, err
		}
		return fingerprintOf(s, 0, plan)
	}
	alike := 0
	simtest.ForRandom(t, simtest.Large, 4, func(t *testing.T, base *scenarios.Scenario) {
		was, err := fingerprinted(base)
		if err != nil {
			t.Fatal(err)
		}
		paths, err := base.Match("rules.**")
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			nudges, _ := knobs.Nudges(base, path) // most paths are no knobs
			for _, nudge := range nudges {
				if is, err := fingerprinted(nudge.Scenario); err != nil || is != was {
					continue
				}
				alike++
				for _, m := range diff(t, base, nudge.Scenario, Options{Trials: 20, Workers: 1}).Cells[0].Metrics {
					if m.Estimate != (result.Estimate{}) {
						t.Fatalf("%s left the fingerprint alone, but moved %+v", path, m)
					}
				}
			}
		}
	})
	if alike == 0 {
		t.Error("every knob changed the fingerprint")
	}
}
