package sim_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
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

func TestRookeryKeepsTheIdsOfItsFirstVersionAndNoneOfItsCooldowns(t *testing.T) {
	first, err := rules.Load("bundled:rookery@1", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	present, err := rules.Load("bundled:rookery", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	was, is := inside.Of(first).Model(), inside.Of(present).Model()
	if a, b := slices.Sorted(maps.Keys(was.Actions)), slices.Sorted(maps.Keys(is.Actions)); !slices.Equal(a, b) {
		t.Errorf("the actions were %v, and are %v", a, b)
	}
	for id := range was.Houses {
		if _, kept := is.Houses[id]; !kept {
			t.Errorf("the house %s is gone", id)
		}
	}
	for id, action := range is.Actions {
		if !reflect.ValueOf(action.Cooldown).IsZero() {
			t.Errorf("%s has a cooldown", id)
		}
	}
}
