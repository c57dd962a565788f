// Package sim looks at single fights: it replays a trial, and shows how its
// combatants choose. What is done with many fights is in the packages below it.
package sim

import (
	"fmt"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/engine"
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
// all that led up to it.
func Replay(s *scenarios.Scenario, options ReplayOptions) (*result.Replay, error) {
	if options.Trial < 0 {
		return nil, fmt.Errorf("there is no trial %d; trials count from 0", options.Trial)
	}
	if err := tactics.CheckStrategies(s, options.Strategies); err != nil {
		return nil, err
	}
	cell, err := s.Cell(options.Cell)
	if err != nil {
		return nil, err
	}
	plan, err := tactics.Compile(inside.Of(cell).Setup(), engine.Options{Strategies: options.Strategies})
	if err != nil {
		return nil, err
	}
	events, err := plan.Replay(options.Seed, options.Trial)
	return &result.Replay{
		Name: s.Name(), Version: version.String(), RulesHash: s.RulesHash(), Clock: string(plan.Clock()),
		Seed: options.Seed, Cell: options.Cell, Trial: options.Trial, Events: events,
		At: summary.At(summary.Header(s, options.Seed, result.MonteCarlo).Axes, options.Cell),
	}, err
}
