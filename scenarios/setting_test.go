package scenarios

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/inside"
)

func TestSetReachesUnwrittenPaths(t *testing.T) {
	s := duel(t, "", "seed=9007199254740993", "trials=5", "rules.actions.bite.cooldown=2", "rules.actions.bite.result.damage=2d4+1",
		"rules.conditions.slow.modifiers[0].add=-3", "combatants.mage.priority.0.when=LIFE >= 3", "combatants.imp.items.tonic=2")
	c := inside.Of(cell(t, s, 0)).Setup()
	bite, first := c.Rules.Actions["bite"], c.Fight.Sides[0][0].Priority[0]
	prints(t, "9007199254740993 5 2000 2d4+1 -3 firebolt LIFE >= 3 map[tonic:2]", s.Seed(), s.Trials(), bite.Cooldown.Fixed, bite.Result.Damage.Text,
		c.Rules.Conditions["slow"].Modifiers[0].Add.Fixed, first.Action, first.When.Text, c.Fight.Sides[1][0].Items)
	prints(t, "2", s.RuleValues()["rules.actions.bite.cooldown"])
}

func TestOverrideFileDoesWhatWithDoes(t *testing.T) {
	settings := []Setting{{dcPath, 9}, {"rules.conditions.slow.modifiers.0.add", -0.5}, {"combatants.imp.level", 2}}
	s := duel(t, "")
	before := s.Hash()
	changed, err := s.With(settings...)
	if err != nil {
		t.Fatal(err)
	}
	text, err := s.OverrideTOML(settings...)
	prints(t, `[rules.actions.firebolt.d20]
cast_dc = 9

[rules.conditions.slow]
modifiers = [{ attribute = "WIT", add = -0.5 }]

[combatants.imp]
level = 2
 <nil>`, text, err)
	reread, err := parse(t, "", Options{Overrides: []string{writeFile(t, "over.toml", text)}})
	if err != nil {
		t.Fatal(err)
	}
	prints(t, "true true 12 9", reread.Hash() == changed.Hash(), s.Hash() == before, castDC(cell(t, s, 0)), castDC(cell(t, changed, 0)))
}

func TestOverrideOfARulesetAlone(t *testing.T) {
	file := writeFile(t, "over.toml", "[ruleset]\nremove = ['layers']\n[actions.firebolt.d20]\ncast_dc = 7\n[actions.bite]\ncooldown = 1")
	s, err := parse(t, "[rules.actions.firebolt.d20]\ncast_dc = 8\n"+matrixOf("rules.actions.bite.cooldown", "values = [4]"), Options{Overrides: []string{file}})
	if err != nil {
		t.Fatal(err)
	}
	prints(t, "7 0", castDC(cell(t, s, 0)), len(inside.Of(s.Rules()).Model().Layers))
	prints(t, "["+file+`:6: rules.actions.bite.cooldown: axis "cooldown" overwrites this in its cells; to choose the axis's values, set matrix.cooldown.values]`, s.Warnings())
}

func TestAnEmptyOverrideIsWarnedOf(t *testing.T) {
	file := writeFile(t, "empty.toml", "")
	s, err := parse(t, "", Options{Overrides: []string{file}})
	if err != nil {
		t.Fatal(err)
	}
	prints(t, "["+file+": an override is empty, and changes nothing]", s.Warnings())
}

func TestValue(t *testing.T) {
	s := duel(t, matrixOf("combatants.mage.level", "values = [1, 2]"))
	for path, want := range map[string]string{
		dcPath:                                "int64 12",
		"rules.actions.bite.result.damage":    "string 1d4",
		"rules.actions.bite.cooldown":         "int64 0",
		"rules.d20.partial_margin":            "int64 3",
		"rules.combat.tick":                   "float64 0.25",
		"fight.max_time":                      "int64 100",
		"combatants.imp.level":                "int64 1",
		"combatants.imp.attributes.WIT":       "int64 2",
		"combatants.mage.attributes.MAX_LIFE": "int64 20",
		"combatants.mage.attributes.WIT":      "none", // it grows along the axis
		"rules.actions.bite.d20.cast_dc":      "none",
		"rules.actions.nothing.cooldown":      "none",
	} {
		got := "none"
		if v, ok := s.Value(path); ok {
			got = fmt.Sprintf("%T %v", v, v)
		}
		prints(t, path+" "+want, path, got)
	}
}

func TestWritingAnImpliedValueChangesNothing(t *testing.T) {
	s := duel(t, "", "combatants.mage.level=4")
	paths, err := s.Match("combatants.*.attributes.*", "combatants.*.level", "fight.*")
	if err != nil || len(paths) != 10 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		value, _ := s.Value(path)
		same, err := s.With(Setting{path, value})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(inside.Of(cell(t, s, 0)).Setup().Fight, inside.Of(cell(t, same, 0)).Setup().Fight); diff != "" {
			t.Error(path, diff)
		}
	}
}

func TestMatch(t *testing.T) {
	s := duel(t, matrixOf("rules.actions.bite.result.damage", "values = [1, 2]"))
	for patterns, want := range map[string]string{
		"rules.actions.*.result.damage rules.**.damage": "[rules.actions.firebolt.result.damage] <nil>",
		"rules.actions.bite.cooldown":                   "[rules.actions.bite.cooldown] <nil>",
		"rules.actions.*.d20.cast_cd":                   `[] rules.actions.*.d20.cast_cd: matches nothing from "cast_cd" on; did you mean "cast_dc"?`,
		"combatants.mag.level":                          `[] combatants.mag.level: no id "mag"; did you mean "mage"?`,
		"rules.actions.b*.result.damage":                `[] rules.actions.b*.result.damage: axis "damage" overwrites this in its cells; to choose the axis's values, set matrix.damage.values`,
	} {
		paths, err := s.Match(strings.Fields(patterns)...)
		prints(t, want, paths, err)
	}
}

func TestANameWithAStarCanBeSet(t *testing.T) {
	const path = "rules.actions.nova*.result.damage"
	s, err := duel(t, "[rules.actions]\n'nova*'.result.damage = 1\nnovas.result.damage = 1").With(Setting{path, 2})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := s.Value(path); got != int64(2) {
		t.Errorf("got %v", got)
	}
	if got, _ := s.Match(path); len(got) != 1 {
		t.Errorf("it matches %q", got)
	}
	_, err = s.With(Setting{"rules.classes.*.attributes.MAX_LIFE", 2})
	says(t, err, "is a pattern; name each path in full")
}
