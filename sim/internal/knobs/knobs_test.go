package knobs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/summary"
)

const extras = `
combatants.hero.priority = ["bolt", "torch"]
rules.actions.poke = { cooldown = 1, result.damage = "1d6+STR" }
rules.combat.clock = "realtime"
rules.conditions.burning.duration = 1.25
`

func TestValues(t *testing.T) {
	s := simtest.Yard(t, extras)
	for spec, want := range map[string]string{
		"rules.actions.jab.d20.cast_dc=9..12":              "[9 10 11 12] from 11",
		"rules.actions.jab.d20.cast_dc=2..10:4":            "[2 6 10] from 10",
		"rules.actions.jab.d20.cast_dc=14,12,14":           "[12 14] from 12",
		"rules.actions.jab.d20.cast_dc=+-20%":              "[9 10 11 12 13] from 11",
		"rules.actions.jab.d20.cast_dc=±4:2":               "[7 9 11 13 15] from 11",
		"rules.actions.jab.d20.cast_dc=9.5..12":            "[9 10 11 12] from 11",
		"rules.actions.bolt.cost.MP":                       "[1 2 3 4 5 6 7] from 4",
		"rules.actions.poke.cooldown=+-2":                  "[0 1 2 3] from 1",
		"rules.conditions.burning.duration=0.1..0.4:0.1":   "[0.1 0.2 0.3 0.4] from 0.4",
		"rules.conditions.burning.duration=+-0.5:0.25":     "[0.75 1 1.25 1.5 1.75] from 1.25",
		"rules.actions.bolt.result.damage=+-4:2":           "[2d6-1 2d6+1 2d6+3 2d6+5 2d6+7] from 2d6+3",
		"rules.actions.poke.result.damage=+-1":             "[1d6+STR-1 1d6+STR 1d6+STR+1] from 1d6+STR",
		"rules.actions.bolt.result.damage=d8,d4":           "[2d4+3 2d8+3] from 2d4+3",
		"rules.actions.bolt.result.damage=3d6,1d4,1d20,30": "[1d4 3d6 1d20 30] from 3d6",
		"fight.order=initiative,listed":                    "[initiative listed] from listed",
	} {
		found, err := Parse(s, []string{spec})
		if err != nil {
			t.Errorf("%s: %v", spec, err)
		} else if k := found[0]; fmt.Sprint(k.Values, " from ", k.Values[k.Nearest()]) != want {
			t.Errorf("%s: got %v from %v, want %s", spec, k.Values, k.Values[k.Nearest()], want)
		}
	}
}

func TestARangeOfDecimalsKeepsTheCurrentValue(t *testing.T) {
	found, err := Parse(simtest.Yard(t, extras), []string{"rules.conditions.burning.duration=1..3"})
	if err != nil {
		t.Fatal(err)
	}
	if k := found[0]; len(k.Values) != 22 || k.Changes(k.Nearest()) || k.Values[1] != 1.1 {
		t.Errorf("got %v", k.Values)
	}
}

func TestADCThatPlaysAlikeIsNoChange(t *testing.T) {
	found, err := Parse(simtest.Yard(t, "rules.actions.jab.d20.cast_dc = 10.5"), []string{"rules.actions.jab.d20.cast_dc=+-2"})
	if err != nil {
		t.Fatal(err)
	}
	if k := found[0]; fmt.Sprint(k.Values) != "[8 9 10.5 11 12]" || k.Changes(2) {
		t.Errorf("got %v", k.Values)
	}
}

func TestAPatternTakesWhatSuitsAndALaterSpecHolds(t *testing.T) {
	found, err := Parse(simtest.Yard(t), []string{"rules.actions.bolt.**=+-1", "rules.actions.*.d20.cast_dc=5..6"})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, k := range found {
		got = append(got, fmt.Sprint(strings.TrimPrefix(k.Path, "rules.actions."), k.Values))
	}
	want := []string{"bolt.cost.MP[3 4 5]", "bolt.d20.cast_dc[5 6]", "bolt.d20.resist_dc[10 11 12]", "bolt.result.damage[2d6+2 2d6+3 2d6+4]", "jab.d20.cast_dc[5 6]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFaults(t *testing.T) {
	s := simtest.Yard(t)
	for spec, want := range map[string]string{
		"rules.actions.jap.d20.cast_dc=1..3":       `did you mean "jab"`,
		"rules.actions.*.d20.cast_cd=1..3":         "matches nothing",
		"rules.actions.jab.d20.cast_dc=3..1":       "runs upwards",
		"rules.actions.jab.d20.cast_dc=1..3:0":     "runs upwards",
		"rules.actions.jab.d20.cast_dc=1...3":      "write the values as",
		"rules.actions.jab.d20.cast_dc=+-0":        "write the values as",
		"rules.actions.jab.d20.cast_dc=1,,2":       "write the values as",
		"rules.actions.jab.d20.cast_dc=0..999999":  "limit of 10000 values",
		"rules.actions.jab.d20.cast_dc=d4,d6":      "not a roll of dice",
		"rules.actions.bolt.result.damage=1..3":    "is not a number",
		"rules.actions.bolt.result.damage=+-1:0.5": "whole steps",
		"rules.actions.bolt.d20.save":              "not a number or a roll",
		"rules.actions.bolt.d20.save=reflex,will":  "cannot be will",
		"rules.actions.bolt.d20=1,2":               "is a table",
		"combatants.hero.level=0..3":               "cannot be 0",
		"combatants.hero.level=1..2:0.5":           "cannot be 1.5",
		"seed=1..5":                                "not a value of the rules",
	} {
		if _, err := Parse(s, []string{spec}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

func TestNudges(t *testing.T) {
	s := simtest.Yard(t, extras, "rules.actions.bolt.targets = 1000")
	for path, want := range map[string][]any{
		"rules.actions.bolt.d20.cast_dc":    {int64(12)},
		"rules.actions.bolt.result.damage":  {"2d6+4", "2d8+3"},
		"rules.conditions.burning.duration": {1.35},
		"rules.actions.bolt.targets":        {int64(999)},
	} {
		nudges, err := Nudges(s, path)
		var got []any
		for _, n := range nudges {
			got = append(got, n.To)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v and %v, want %v", path, got, err, want)
		}
	}
}

func TestFindKeepsToWhatTakesPart(t *testing.T) {
	s, cast := simtest.Yard(t, extras, `
rules.classes.Post.attributes = { DEX = 1, STR = 1 }
combatants.post.class = "Post"
rules.classes.Idle.attributes.DEX = 1`), Cast{}
	plan, err := summary.Compile(s, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	if err := cast.Add(s, 0, plan); err != nil {
		t.Fatal(err)
	}
	found := Find(s, cast)
	for path, want := range map[string]bool{
		"rules.actions.bolt.cost.MP": true, "rules.conditions.burning.duration": true, "combatants.post.attributes.DEX": true,
		"rules.actions.jab.d20.cast_dc": false, "fight.max_time": false,
		"rules.classes.Post.attributes.DEX": false, "rules.classes.Idle.attributes.DEX": false,
	} {
		if slices.Contains(found, path) != want {
			t.Errorf("found %s: %v", path, !want)
		}
	}
}

// FuzzLadder checks that values which are taken are some, and not too many.
func FuzzLadder(f *testing.F) {
	for _, text := range []string{"8..18", "0.5..2:0.25", "+-3", "±25%:2", "d4,d6", "1d8,2d6", `"a", [1], 2.5`} {
		f.Add(text, "2d6+WIT-1")
	}
	f.Fuzz(func(t *testing.T, text, roll string) {
		l, err := parseLadder(text)
		if err != nil {
			return
		}
		for _, current := range []any{nil, int64(12), -0.25, roll} {
			k := Knob{Current: current}
			if k.Values, err = l.around(current); err != nil {
				continue
			}
			if len(k.Values) == 0 || len(k.Values) > 2*mostValues+len(text) {
				t.Fatalf("%d values around %v", len(k.Values), current)
			}
			if k.measure(); k.Nearest() < 0 {
				t.Errorf("no value is nearest to %v, at distances %v", current, k.Distances)
			}
		}
	})
}
