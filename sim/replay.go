// Package sim looks at single fights: it replays a trial, and shows how its
// combatants choose. What is done with many fights is in the packages below it.
package sim

import (
	"fmt"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tactics"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/strategy"
)

// ReplayOptions name one trial.
type ReplayOptions struct {
	Seed  uint64
	Cell  int   // from 0
	Trial int64 // from 0
	// Strategies play the combatants of these names, as in the batch.
	Strategies map[string]strategy.Strategy
}

// Replay plays one trial alone, exactly as a batch with the same seed does, and
// returns every die and outcome. If the trial fails, it returns the error and
// all that led up to it. A long trial has millions of events; [Watch] keeps none.
func Replay(s *scenarios.Scenario, options ReplayOptions) (*result.Replay, error) {
	r, run, err := Watch(s, options)
	if err != nil {
		return nil, err
	}
	err = run(func(e result.Event) bool {
		r.Events = append(r.Events, e)
		return true
	})
	return r, err
}

// Watch returns a [Replay] without its events, and a function that plays the trial. That
// passes each event to see as it happens, until see returns false, and fails if the trial does.
func Watch(s *scenarios.Scenario, options ReplayOptions) (head *result.Replay, run func(see func(result.Event) bool) error, err error) {
	if err := misuse.Unmade(s); err != nil {
		return nil, nil, err
	}
	if options.Trial < 0 {
		return nil, nil, fmt.Errorf("there is no trial %d; trials count from 0", options.Trial)
	}
	if err := tactics.CheckStrategies(s, options.Strategies); err != nil {
		return nil, nil, err
	}
	cell, err := s.Cell(options.Cell)
	if err != nil {
		return nil, nil, err
	}
	plan, err := tactics.Compile(inside.Of(cell).Setup(), play.Options{Strategies: options.Strategies})
	if err != nil {
		return nil, nil, err
	}
	run = func(see func(result.Event) bool) error {
		if err := misuse.Nil(see); err != nil {
			return err
		}
		return plan.Watch(options.Seed, options.Trial, see)
	}
	return &result.Replay{
		Name: s.Name(), Version: version.String(), RulesHash: s.RulesHash(), Clock: string(plan.Clock()),
		Seed: options.Seed, Cell: options.Cell, Trial: options.Trial,
		At: summary.At(summary.Header(s, options.Seed, result.MonteCarlo).Axes, options.Cell),
	}, run, nil
}
