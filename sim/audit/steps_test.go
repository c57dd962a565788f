package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/audit"
)

// Each case gives the mage an action in the long form, and lists what may be said of actions and attributes.
func TestTheLongFormIsRead(t *testing.T) {
	const buff = `target = "self", steps = [{ apply = "c" }]`
	for name, c := range map[string]struct{ action, more, want string }{
		"damage in a branch": {action: `steps = [{ if = "POOL >= 0", then = { damage = "1d8" } }]`},
		"another action":     {`steps = [{ use = "inner", repeat = 2 }]`, `actions.inner = { requires.ability = "inner", result.damage = 3 }`, ""},
		"a summon":           {`target = "self", steps = [{ summon = "imp", most = 1 }]`, `creatures.imp.attributes.MAX_HP = 3`, ""},
		"rolls":              {buff, `conditions.c = { duration = 9, rolls = { bonus = 5 } }`, ""},
		"a resistance":       {buff, `conditions.c = { duration = 9, vulnerabilities.physical = 0.5 }`, ""},
		"a value":            {buff, "conditions.c = { duration = 9, values.edge = 4 }\n" + `actions.jab.result.damage = "1d8 + POWER + condition.c.edge"`, ""},
		"a modifier's formula": {buff, `attributes = { combat = ["POWER", "ZEAL"], defaults.ZEAL = 4 }` + "\n" +
			`conditions.c = { duration = 9, modifiers = [{ attribute = "POWER", add = "ZEAL" }] }`, ""},
		"an empty condition": {buff, `conditions.c.duration = 9`, "fail action_no_effect actions.x"},
		"a blow of nothing":  {action: `steps = [{ damage = 0 }]`, want: "fail action_no_effect actions.x"},
	} {
		game := edited(t, flawed(), fmt.Sprintf(`actions.x = { requires.ability = "x", %s }`, c.action), c.more, `classes.Mage.unlocks.level_1.abilities = ["bolt", "x"]`)
		found := slices.DeleteFunc(summaries(run(t, game, audit.Options{Trials: 100, Levels: []int{1}})), func(f string) bool {
			return !slices.Contains([]audit.Kind{audit.ActionNoEffect, audit.ActionNotUnlocked, audit.ActionUntested, audit.FieldInert}, audit.Kind(strings.Fields(f)[1]))
		})
		if got := strings.Join(found, "; "); got != c.want {
			t.Errorf("%s: found %q, want %q", name, got, c.want)
		}
	}
}

func TestACostThatIsAFormulaIsNotFree(t *testing.T) {
	r := run(t, edited(t, flawed("dominated"), `actions.spark.cost.POOL = "1 + level"`), audit.Options{Trials: 200, Levels: []int{1, 2}})
	i := slices.IndexFunc(r.Findings, func(f audit.Finding) bool { return f.Subject == "actions.spark" })
	if i < 0 || strings.Contains(r.Findings[i].Evidence, "for nothing,") {
		t.Errorf("found %+v", r.Findings)
	}
}
