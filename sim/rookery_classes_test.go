package sim_test

import (
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
)

func TestRookeryClassesHaveAFreeAttackEightAbilitiesAndAPoolOfTheirOwn(t *testing.T) {
	ruleset, err := rules.Load("bundled:rookery", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if warnings := ruleset.Warnings(); len(warnings) > 0 {
		t.Errorf("warnings: %v", warnings)
	}
	game, pools := inside.Of(ruleset).Model(), map[string]bool{"": true}
	for _, id := range []string{
		"Wizard", "Druid", "SeaShepherd", "Artificer", "Bard", "Ranger", "Warrior", "Cavalier", "Dragonrider", "Fighter", "Commoner",
	} {
		class, free, paid := game.Classes[id], 0, 0
		for level, unlock := range class.Unlocks {
			for _, ability := range unlock.Abilities {
				switch action := game.Actions[ability]; {
				case action.Cost["POOL"].Fixed > 0 && level <= 10:
					paid++
				case level == 1 && action.Result.Damage != nil:
					free++
				}
			}
		}
		if free != 1 || paid < 8 || pools[class.PoolName] {
			t.Errorf("%s has %d free attacks, %d abilities and a pool called %q", id, free, paid, class.PoolName)
		}
		pools[class.PoolName] = true
	}
}

func TestRookeryClassesAreEvenAgainstTheFieldAndUseAllTheirAbilities(t *testing.T) {
	s, err := scenarios.Load("rookery-balance", scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	played, err := batch.Run(t.Context(), s, batch.Options{Trials: 1000})
	if err != nil {
		t.Fatal(err)
	}
	type entrant struct{ level, class any }
	won, lost, uses := map[entrant]float64{}, map[entrant]float64{}, map[string]float64{}
	for i, figures := range played.Cells {
		cell, err := s.Cell(i)
		if err != nil {
			t.Fatal(err)
		}
		if a, b := (entrant{cell.At[0], cell.At[1]}), (entrant{cell.At[0], cell.At[2]}); a != b {
			aWins, bWins := figures.Metrics.Get("win.a").Value, figures.Metrics.Get("win.b").Value
			won[a], lost[a], won[b], lost[b] = won[a]+aWins, lost[a]+bWins, won[b]+bWins, lost[b]+aWins
		}
		for ability := range inside.Of(cell).Setup().Fight.Sides[0][0].Abilities {
			uses[ability] += figures.Metrics.Get("uses.a1." + ability).Value
		}
	}
	if len(won) != 30 || len(uses) != 90 {
		t.Errorf("there are %d entrants and %d abilities, not 30 and 90", len(won), len(uses))
	}
	for e := range won {
		if share := won[e] / (won[e] + lost[e]); share < 0.45 || share > 0.55 {
			t.Errorf("%v at level %v wins %.1f%% against the field", e.class, e.level, 100*share)
		}
	}
	for ability, n := range uses {
		if n < 1 { // summed over the ten foes, so one use in ten fights
			t.Errorf("%s is all but dead: %.2f uses", ability, n)
		}
	}
}
