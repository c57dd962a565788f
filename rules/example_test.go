package rules_test

import (
	"fmt"
	"log"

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
