package sim_test

import (
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/result"
)

func ExampleReplay() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{Set: []string{"fight.order=listed", `combatants.wizard.priority=["firebolt"]`}})
	if err != nil {
		log.Fatal(err)
	}
	replay, err := sim.Replay(s, sim.ReplayOptions{Seed: s.Seed(), Trial: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range replay.Events {
		if e.Kind == result.EventCast {
			fmt.Println(e.Actor, "casts", e.Subject, "and rolls", e.Dice[0].Faces)
			break
		}
	}
	// Output:
	// a1 casts firebolt and rolls [3]
}

func ExamplePriorities() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{Set: []string{`fight.b=["wizard"]`, `combatants.wizard.priority=["firebolt"]`}})
	if err != nil {
		log.Fatal(err)
	}
	cell, err := s.Cell(0)
	if err != nil {
		log.Fatal(err)
	}
	lists, err := sim.Priorities(cell)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(lists)
	// Output:
	// [combatants.wizard]
	// priority = [
	//   "firebolt",
	// ]
}
