package rules_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/balancelab/balancelab/rules"
)

func ExampleLoad() {
	ruleset, err := rules.Load("testdata/everything.toml", rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	values, _, err := ruleset.Values("creatures.fox.attributes", "hard")
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range values {
		fmt.Printf("%s: %s is %s, or %s under the layer %s\n", ruleset.Name(), v.Path, v.Earlier[0].TOML, v.TOML, v.Layer)
	}
	// Output:
	// Everything: creatures.fox.attributes.MAX_HP is 6, or 9 under the layer hard
}

func ExampleDiagnostics() {
	_, err := rules.Parse("game.toml", []byte(`ruleset.schema_version = "2"
attributes.primary = ["WITS"]
[actions.bolt]
result.damage = "2d6+WIT"
coldown = 2
`), rules.Options{})
	for _, d := range rules.Diagnostics(err) {
		fmt.Println(d.Line, d.Path, d.Message)
	}
	// Output:
	// 4 actions.bolt.result.damage no name "WIT"; did you mean "WITS"?
	// 5 actions.bolt.coldown unknown key; did you mean "cooldown"?
}

// Any fs.FS will do, such as an embed.FS or a zip.Reader.
func ExampleLoad_fs() {
	files := fstest.MapFS{"game/rules.toml": {Data: []byte(`
ruleset = { name = "Hot Rookery", schema_version = "2", extends = "rookery" }
actions.firebolt.cooldown = 2
`)}}
	ruleset, err := rules.Load("game", rules.Options{FS: files})
	if err != nil {
		log.Fatal(err)
	}
	values, _, err := ruleset.Values("actions.firebolt.cooldown")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s, from line %d\n", ruleset.Name(), values[0].TOML, values[0].Line)
	// Output:
	// Hot Rookery: 2, from line 3
}

func ExampleRuleset_Actions() {
	ruleset, err := rules.Parse("game.toml", []byte(`ruleset.schema_version = "2"
attributes = { primary = ["WITS"], resources = ["MANA"] }
actions.bolt = { target = "hostile_entity", cost.MANA = 0.1, cooldown = 1.5, requires.spell = "bolt" }
actions.ward = { target = "self", cost.MANA = "WITS / 2", charges = 3 }
classes.Mage = { attributes.WITS = 4, unlocks.level_3.spells = ["bolt"] }
creatures.imp = { class = "Mage", level = 3, rating = 0.25 }
`), rules.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range ruleset.Actions() {
		fmt.Printf("%s: on %s, costs %+v, cooldown %v, charges %v, spell %q\n", a.ID, a.Target, a.Cost["MANA"], a.Cooldown.Number, a.Charges.Number, a.Spell)
	}
	for _, c := range ruleset.Classes() {
		fmt.Printf("%s: %v, %+v\n", c.ID, c.Attributes, c.Unlocks)
	}
	for _, c := range ruleset.Creatures() {
		fmt.Printf("%s: a %s of level %d, rated %v\n", c.ID, c.Class, c.Level, *c.Rating)
	}
	// Output:
	// bolt: on hostile_entity, costs {Number:0.1 Formula:}, cooldown 1.5, charges 0, spell "bolt"
	// ward: on self, costs {Number:0 Formula:WITS / 2}, cooldown 0, charges 3, spell ""
	// Mage: map[WITS:4], [{Level:3 Abilities:[] Spells:[bolt]}]
	// imp: a Mage of level 3, rated 0.25
}
