package sim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
)

// casterIs turns keys such as "class=Bard level=3" into settings for oneCast.
func casterIs(keys string) (settings []string) {
	for key := range strings.FieldsSeq(keys) {
		settings = append(settings, "combatants.caster."+key)
	}
	return settings
}

// sideOf returns the caster with those keys, and its companions.
func sideOf(keys string) ([]*model.Combatant, error) {
	s, err := castWith(casterIs(keys)...)
	if err != nil {
		return nil, err
	}
	cell, err := s.Cell(0)
	if err != nil {
		return nil, err
	}
	return inside.Of(cell).Setup().Fight.Sides[0], nil
}

func mustSide(t *testing.T, keys string) []*model.Combatant {
	t.Helper()
	side, err := sideOf(keys)
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return side
}

func TestRookeryHealthComesFromTierLevelAndPerks(t *testing.T) {
	for keys, want := range map[string]float64{
		"class=Wizard":                        52,
		"class=Wizard level=10":               52 + 9*5,
		"class=Bard level=10":                 58 + 9*6,
		"class=Warrior level=10":              66 + 9*7,
		"class=Druid house=Dawnstar":          58 + 3,
		"class=Druid house=Dawnstar level=9":  58 + 8*6 + 3,
		"class=Druid house=Dawnstar level=10": 58 + 9*6 + 3 + 16,

		"class=Warrior house=Skjaldor level=5":                 66 + 4*7 + 2,
		"class=Warrior house=Skjaldor level=6":                 66 + 5*7 + 2 + 4,
		"class=Warrior house=Skjaldor clan=Ironshield":         66 + 2 + 3,
		"class=Warrior house=Skjaldor clan=Frostwolf level=10": 66 + 9*7 + 2 + 4 + 8,

		"class=Fighter house=Sunflare level=7":  66 + 6*7 + 8,
		"class=Fighter house=Sunflare level=10": 66 + 6*7 + 8, // the cap
		"class=Paladin level=6":                 66 + 5*7,     // as a Cavalier
	} {
		expectClose(t, keys, solveCast(t, casterIs(keys+" priority=[]")...).Get("health_left.a1").Value, want)
	}
}

func TestRookeryGatesRefuse(t *testing.T) {
	for keys, want := range map[string]string{
		"class=Wizard race=Human":                 `class Wizard is closed to race "Human"`,
		"class=Wizard house=Sunflare race=Elf":    `class Wizard is closed to race "Elf"`,
		"class=Druid house=Dawnstar race=Dwarf":   `house Dawnstar is closed to race "Dwarf"`,
		"class=Bard house=Seaquill":               `house Seaquill is closed to class "Bard"`,
		"class=Paladin level=5":                   "class Paladin opens at level 6",
		"class=Paladin level=6 house=Sunflare":    `class Paladin is closed to house "Sunflare"`,
		"class=Druid house=Dawnstar clan=Wolfish": "Wolfish",
	} {
		if _, err := sideOf(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

func TestRookeryGatesChooseARace(t *testing.T) {
	for keys, want := range map[string]string{
		"class=Wizard":                         "Sandblood",
		"class=Wizard house=Sunflare":          "Sandblood",
		"class=Commoner house=Sunpeak":         "Dwarf",
		"class=Bard house=Sunflare race=Dwarf": "Dwarf",
	} {
		if got := mustSide(t, keys)[0].Race; got != want {
			t.Errorf("%s is %s, not %s", keys, got, want)
		}
	}
}

func TestRookeryPaladinTradesRidingForRadiance(t *testing.T) {
	for class, want := range map[string][3]float64{"Cavalier": {1, 0, 1}, "Paladin": {0, 1, 1}} {
		m := solveCast(t, "combatants.caster.class="+class, "combatants.caster.level=6", "fight.max_time=2",
			`combatants.caster.priority=[{ action = "trample", when = "uses < 1" }, { action = "radiant_burst", when = "uses < 1" }, "sword_cut"]`)
		for i, action := range []string{"trample", "radiant_burst", "sword_cut"} {
			expectClose(t, class+"'s uses of "+action, m.Get("uses.a1."+action).Value, want[i])
		}
	}
}

func TestRookeryCompanionsJoinAtSixAndFlyAtTen(t *testing.T) {
	for keys, want := range map[string][]string{
		"class=Cavalier house=Emberwave level=5":                  nil,
		"class=Cavalier house=Emberwave level=6":                  {"gryphon"},
		"class=Cavalier house=Emberwave level=6 companions=false": nil,
		"class=Paladin house=Emberwave level=6":                   {"gryphon"},
		"class=Warrior house=Skjaldor clan=Skybreaker level=6":    {"giant_eagle"},
		"class=Cavalier house=Thaloria level=6":                   {"gryphon"},
		"class=Wizard house=Azura level=6":                        {"house_elf"},
		"class=Artificer house=Valoria level=9":                   {"clockwork_horse"},
		"class=Artificer house=Valoria level=10":                  {"clockwork_horse", "flying_machine"},
		"class=Dragonrider level=10":                              nil, // a dragon is earned in play
	} {
		var got []string
		for _, companion := range mustSide(t, keys)[1:] {
			got = append(got, companion.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s brings %v, not %v", keys, got, want)
		}
	}
	// At levels 9 and 10 the gryphon adds 5 and 6, against a Cast DC of 10.
	for level, want := range map[string][2]float64{"9": {0.80, 0}, "10": {0, 0.85}} {
		m := solveCast(t, "combatants.caster.class=Cavalier", "combatants.caster.house=Emberwave", "combatants.caster.level="+level,
			"rules.actions.nip.d20.resist_dc=40", "rules.actions.swoop.d20.resist_dc=40")
		expectClose(t, "nips at level "+level, m.Get("full.a2.nip").Value, want[0])
		expectClose(t, "swoops at level "+level, m.Get("full.a2.swoop").Value, want[1])
	}
}
