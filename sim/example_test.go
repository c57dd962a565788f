package sim_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/batch"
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

// A result names the trials that are worth a look, and holds all that it takes to play one again.
func ExampleReplay_ofAResult() {
	s, err := scenarios.Load("driftwood-brawl", scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r, err := batch.Run(context.Background(), s, batch.Options{Seed: new(uint64(77)), Trials: 200})
	if err != nil {
		log.Fatal(err)
	}
	notable := r.Cells[1].Notable
	longest := notable[slices.IndexFunc(notable, func(n result.Notable) bool { return n.Kind == result.Longest })]
	replay, err := sim.Replay(s, sim.ReplayOptions{Of: r, Cell: 1, Trial: longest.Trial})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("it lasts as long again:", replay.Events[len(replay.Events)-1].Time == longest.Duration)
	// Output:
	// it lasts as long again: true
}
