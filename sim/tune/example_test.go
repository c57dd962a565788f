package tune_test

import (
	"context"
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/tune"
)

func ExampleRun() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{Ruleset: "rookery@1"})
	if err != nil {
		log.Fatal(err)
	}
	r, err := tune.Run(context.Background(), s, tune.Options{
		Vary:      []string{"rules.actions.firebolt.d20.resist_dc=8..20"},
		Targets:   []string{"win.a=0.5 where dc=10 and level=1"},
		Tolerance: 0.02,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Met, r.Best)
	// Output: true map[rules.actions.firebolt.d20.resist_dc:17]
}
