package audit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
)

func ExampleRun() {
	game, err := audit.Load(scenarios.Options{Ruleset: "testdata/sound.toml", Overrides: []string{"testdata/flaws/trap.toml"}})
	if err != nil {
		log.Fatal(err)
	}
	r, err := audit.Run(context.Background(), game, audit.Options{Trials: 2000})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range r.Findings {
		if finding.Severity == audit.Fail {
			fmt.Println(finding.Kind, finding.Subject)
		}
	}
	// Output: action_dominated actions.lunge
}
