package layers

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/tree"
)

const scenario = `[combatants]
hero = { level = 3 }
rat = {}
[rules.actions]
bolt = { cooldown = 1.5, d20 = { cast_dc = 15 }, result = { damage = "2d6" } }
jab = { cooldown = 100 }
[rules.conditions.sore]
modifiers = [{ attribute = "A", add = 1 }]
[rules.layers]
late = { order = 1, steps = [{ path = "rules.actions.jab.cooldown", set = 7 }] }
double = { steps = [{ path = "rules.actions.jab.cooldown", multiply = 2 }] }
more = { steps = [{ path = "rules.actions.jab.cooldown", add = 1 }] }
`

func apply(t *testing.T, step string, names ...string) (Outcome, error) {
	t.Helper()
	root, err := tree.Parse("s.toml", []byte(scenario+"one = { steps = [{ "+step+" }] }"))
	if err != nil {
		t.Fatal(err)
	}
	return Apply(root, names)
}

func TestSteps(t *testing.T) {
	for step, want := range map[string]string{
		`path = "rules.actions.*.cooldown", multiply = 1.15`:                   "rules.actions.bolt.cooldown=1.725 rules.actions.jab.cooldown=115",
		`path = "rules.actions.jab.cooldown", multiply = 1.15, round = "down"`: "rules.actions.jab.cooldown=115",
		`path = "rules.**.cast_dc", multiply = 0.5`:                            "rules.actions.bolt.d20.cast_dc=8",
		`path = "rules.**.cast_dc", multiply = 2, add = 1, maximum = 40`:       "rules.actions.bolt.d20.cast_dc=31",
		`path = "rules.actions.*.cooldown", minimum = 1, maximum = 9`:          "rules.actions.jab.cooldown=9",
		`path = "rules.actions.*.result.damage", add = -2`:                     `rules.actions.bolt.result.damage="2d6-2"`,
		`path = "rules.conditions.sore.modifiers[0].add", add = 2`:             `rules.conditions.sore.modifiers=[{ attribute = "A", add = 3 }]`,
		`path = "rules.actions.jab.targets", add = 1`:                          "rules.actions.jab.targets=2",
		`path = "combatants.*.level", set = 5`:                                 "combatants.hero.level=5 combatants.rat.level=5",
		`path = "fight.distance", set = 5`:                                     "",
	} {
		out, err := apply(t, step, "one")
		var got []string
		for path, value := range out.Override.Leaves() {
			got = append(got, path.String()+"="+value.String())
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s\ngave %v, %v\nwant %s", step, got, err, want)
		}
	}
}

func TestOrderAndConflicts(t *testing.T) {
	for _, c := range []struct{ names, want, warning string }{
		{"double more", "201", ""},
		{"more double", "202", ""},
		{"late double", "7", "s.toml:10: layers.late.steps.0: conflicts with the layer double: it sets rules.actions.jab.cooldown to 7, which undoes that layer's 200"},
		{"one more", "101", "s.toml:13: layers.one.steps.0: leaves combatants.rat alone, as level is not written there"},
	} {
		out, err := apply(t, `path = "combatants.*.level", add = 1`, strings.Fields(c.names)...)
		got := out.Override.Get("rules", "actions", "jab", "cooldown").String()
		if err != nil || got != c.want || out.Warnings.Error() != c.warning {
			t.Errorf("%s: got %s, %q, %v; want %s, %q", c.names, got, out.Warnings, err, c.want, c.warning)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range [][3]string{
		{`path = "rules.actions.jub.cooldown", set = 1`, "one", `s.toml:13: layers.one.steps.0: rules.actions.jub.cooldown: no id "jub"; did you mean "jab"?`},
		{`path = "combatants.cat.level", set = 1`, "one", `no combatant "cat"; did you mean "rat"?`},
		{`path = "rules.actions.jab.range", add = 1`, "one", "is not written"},
		{`path = "rules.*.*.colddown", add = 1`, "one", "matches nothing"},
		{`path = "rules.**.damage", multiply = 2`, "one", `is "2d6", which can be added to but not multiplied`},
		{`path = "actions.jab.cooldown", add = 1`, "one", "must start with rules."},
		{`path = "rules.actions.jab.cooldown"`, "one", "needs at least one of set"},
		{``, "mroe", `no layer "mroe"; did you mean "more"?`},
		{``, "more more", "chosen twice"},
	} {
		if _, err := apply(t, c[0], strings.Fields(c[1])...); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %s", c[0], err, c[2])
		}
	}
}
