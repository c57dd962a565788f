package compare_test

import (
	"context"
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/compare"
)

func ExampleDiff() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{Ruleset: "rookery@1"})
	if err != nil {
		log.Fatal(err)
	}
	changed, err := s.With(scenarios.Setting{Path: "rules.actions.firebolt.d20.resist_dc", Value: 20})
	if err != nil {
		log.Fatal(err)
	}
	r, err := compare.Diff(context.Background(), s, changed, compare.Options{Trials: 2000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: win.a moves by %+.2f\n", r.Cells[0].At, r.Cells[0].Metrics.Get("win.a").Value)
	// Output: dc=6, level=1: win.a moves by +0.17
}

func ExampleSensitivity() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{Ruleset: "rookery@1"})
	if err != nil {
		log.Fatal(err)
	}
	question := compare.Question{Paths: []string{"rules.actions.firebolt.d20.*"}, Cell: new(0)}
	ranking, err := compare.Sensitivity(context.Background(), s, question, compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	top := ranking.Effects[0]
	fmt.Printf("%s from %v to %v: %+.2f\n", top.Path, top.From, top.To, top.Change.Value)
	// Output: rules.actions.firebolt.d20.resist_dc from 16 to 17: +0.04
}
