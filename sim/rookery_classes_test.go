package sim_test

import (
	"testing"

	"github.com/balancelab/balancelab/rules"
)

func TestRookeryClassesHaveAFreeAttackEightAbilitiesAndAPoolOfTheirOwn(t *testing.T) {
	ruleset, err := rules.Load("bundled:rookery", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if warnings := ruleset.Warnings(); len(warnings) > 0 {
		t.Errorf("warnings: %v", warnings)
	}
	game, pools := ruleset.Model(), map[string]bool{"": true}
	for _, id := range []string{
		"Wizard", "Druid", "SeaShepherd", "Artificer", "Bard", "Ranger", "Warrior", "Cavalier", "Dragonrider", "Fighter", "Commoner",
	} {
		class, free, paid := game.Classes[id], 0, 0
		for level, unlock := range class.Unlocks {
			for _, ability := range unlock.Abilities {
				switch action := game.Actions[ability]; {
				case action.Cost["POOL"] > 0 && level <= 10:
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
