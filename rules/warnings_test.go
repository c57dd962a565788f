package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
)

const roles = "attributes = { roles = { health = 'HP', max_health = 'MAX_HP', pool = 'MP' }, defaults.MAX_HP = 9 }\n"

func TestWhatIsProbablyNotMeantGetsAWarning(t *testing.T) {
	for toml, want := range map[string]string{
		roles + "conditions.burn.modifiers = [{ attribute = 'HP', add = 5 }]": "2: conditions.burn.modifiers.0.attribute: HP is the current health: " +
			"a modifier changes what formulas read, but not what damage must take; put it on MAX_HP",
		roles + "traits.deep.modifiers = [{ attribute = 'MAX_HP', add = 5 }, { attribute = 'MP', add = 5 }]": "2: traits.deep.modifiers.1.attribute: MP is the current pool",

		"attributes.defaults.STR = 3\nclasses.Mage.attributes.STR = true": "2: classes.Mage.attributes.STR: is a number by default, so this plays as 1",

		"actions.jab.result.damage = 'd66'":                   `1: actions.jab.result.damage: "d66" is one die of 66 sides`,
		"actions.jab.result.damage = -3":                      `1: actions.jab.result.damage: "-3" is never above 0`,
		"actions.jab.result.damage = '1d8+1/level'":           `1: actions.jab.result.damage: "1d8+1/level" looks like an amount for each level`,
		"conditions.burn.max_stacks = 3":                      "1: conditions.burn.max_stacks: is not played",
		"actions.bolt.d20.on_resist = 'half'":                 "1: actions.bolt.d20.on_resist: is not played",
		"actions.rest = { target = 'self', targets = 2 }":     "1: actions.rest.targets: is not played",
		"items.weapons.axe.damage = { roll = '1d6 + 2/STR' }": "1: items.weapons.axe.damage.roll: ",
	} {
		wantFaults(t, diag.List(smallWith(t, toml).Warnings()), "x.toml:"+want)
	}
}

func TestAWarningLastsAsLongAsItsValue(t *testing.T) {
	r := smallWith(t, "actions.jab.result.damage = 'd66'")
	for override, want := range map[string]int{"actions.bolt.cooldown = 2": 1, "actions.jab.cooldown = 2": 1, "actions.jab.result.damage = '1d66'": 0, "actions.jab.result.damage = '0-margin'": 0} {
		changed, err := inside.Of(r).Override(parseTree(t, override))
		if err != nil || len(changed.Warnings()) != want {
			t.Errorf("%s: got %v, %v; want %d warnings", override, changed.Warnings(), err, want)
		}
	}
}

func TestTextIsNeverANumber(t *testing.T) {
	const numeric, mood = "attributes.defaults.STR = 1\n", "attributes.defaults.MOOD = 'STR + 5'\n"
	for toml, want := range map[string]string{
		numeric + "triggers.t = { on = 'hit', result.modify = { resource = 'STR', set = [] } }":  "triggers.t.result.modify.set: STR is a number",
		numeric + "classes.Mage.attributes.STR = ['4']":                                          "classes.Mage.attributes.STR: must be a number",
		numeric + "actions.jab.requires.attributes = [{ id = 'STR', equals = '1' }]":             "actions.jab.requires.attributes.0: STR is a number",
		"\nactions.jab.result = { damage = 'STR', modify = { attribute = 'STR', set = 'big' } }": "actions.jab.result.damage: STR is given text",
		mood + "actions.jab.result.damage = '1d6 + mood'":                                        "actions.jab.result.damage: MOOD is given text",
		mood + "actions.jab.d20.cast_dc = 'target.MOOD'":                                         "actions.jab.d20.cast_dc: MOOD is given text",
		mood + "actions.jab.cost.MOOD = 1":                                                       "actions.jab.cost.MOOD: MOOD is given text",
		mood + "classes.Mage.key_stat = 'MOOD'":                                                  "classes.Mage.key_stat: MOOD is given text",
		mood + "actions.jab.result.modify = [{ attribute = 'MOOD', add = 1 }]":                   "actions.jab.result.modify.0.add: MOOD is given text",
		mood + "actions.jab.requires.attributes = [{ id = 'MOOD', at_least = 1 }]":               "actions.jab.requires.attributes.0: MOOD is given text",
		"items.armor.cap.attributes.DEF = '2'\ncombat.incoming_damage = 'value - armor.DEF'":     "combat.incoming_damage: DEF is given text",
	} {
		_, err := inside.Of(parseRules(t, small)).Override(parseTree(t, toml))
		wantFaults(t, err, "x.toml:2: "+want)
	}
}

func TestAnAttributeMayHoldWords(t *testing.T) {
	r := smallWith(t, `attributes.combat = ["STANCE"]
actions.jab.result.modify = [{ attribute = "STANCE", set = "low", recipient = "actor" }]
actions.bolt.requires.attributes = [{ id = "STANCE", equals = "low" }]`)
	if got := inside.Of(r).Model().Actions["jab"].Result.Modify[0].Set.Text; got != "low" {
		t.Errorf("the stance is set to %q", got)
	}
}

// BenchmarkSlips loads as many slips as there are names. The time for each stays level.
func BenchmarkSlips(b *testing.B) {
	for _, n := range []int{500, 2000, 8000} {
		var toml strings.Builder
		toml.WriteString("ruleset.schema_version = '2'\n")
		for i := range n {
			fmt.Fprintf(&toml, "conditions.blight_%d = {}\nattributes.defaults.GRIT_%[1]d = 1\n", i)
			fmt.Fprintf(&toml, "actions.a%d.result = { damage = 'GIRT_%[1]d', apply_condition = 'bilght_%[1]d' }\n", i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse("slips.toml", []byte(toml.String()), Options{}); len(diag.From(err)) != 2*n {
					b.Fatalf("%d faults, want %d", len(diag.From(err)), 2*n)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*2*n), "µs/slip")
		})
	}
}
