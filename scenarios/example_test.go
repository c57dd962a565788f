package scenarios_test

import (
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
)

func ExampleLoad() {
	s, err := scenarios.Load("testdata/duel.toml", scenarios.Options{Set: []string{"trials=500"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Name(), s.Trials(), s.Len())
	// Output: Duel 500 1
}

func ExampleScenario_OverrideTOML() {
	s, err := scenarios.Load("testdata/duel.toml", scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	const dc = "rules.actions.firebolt.d20.cast_dc"
	now, _ := s.Value(dc)
	text, err := s.OverrideTOML(scenarios.Setting{Path: dc, Value: now.(int64) + 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// [rules.actions.firebolt.d20]
	// cast_dc = 13
}
