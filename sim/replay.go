// Package sim looks at single fights: it replays a trial, and shows how its
// combatants choose. What is done with many fights is in the packages below it.
package sim

import (
	"errors"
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
	// Of, if set, is a sampled result that the trial is one of. The seed is then its seed, and
	// it is an error if it is of other rules, of another version or without that trial.
	Of *result.Result
	// Seed is that of the dice, without Of. It has no default: [scenarios.Scenario.Seed] is a batch's.
	Seed  uint64
	Cell  int   // from 0
	Trial int64 // from 0
	// Strategies are laid over those of [scenarios.Options], as in the batch.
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
	if s, err = inside.Of(s).Steered(options.Strategies); err != nil {
		return nil, nil, err
	}
	cell, err := s.Cell(options.Cell)
	if err != nil {
		return nil, nil, err
	}
	at := summary.At(summary.Header(s, 0, result.MonteCarlo).Axes, options.Cell)
	if options.Of != nil {
		if err := options.checkResult(s, at); err != nil {
			return nil, nil, err
		}
		options.Seed = options.Of.Seed
	}
	plan, err := tactics.Compile(inside.Of(cell).Setup(), play.Options{Strategies: inside.Of(s).Strategies()})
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
		Seed: options.Seed, Cell: options.Cell, Trial: options.Trial, At: at,
	}, run, nil
}

// checkResult fails unless playing s again can give the very trial that o.Of counted.
func (o ReplayOptions) checkResult(s *scenarios.Scenario, at result.At) error {
	switch r := o.Of; {
	case r.Method != result.MonteCarlo:
		return errors.New("the result was not sampled, so it has no trials; give a Seed in its place")
	case r.Version != version.String():
		return fmt.Errorf("the result is of version %s, whose dice may differ from those of %s; run it again", r.Version, version.String())
	case r.RulesHash != s.RulesHash() && r.BaseRulesHash != s.RulesHash():
		return fmt.Errorf("the result is of the rules %.12s, and the scenario's are %.12s; load it as it was for the run", r.RulesHash, s.RulesHash())
	case len(r.Cells) != s.Len() || r.Cells[o.Cell].At.String() != at.String():
		return errors.New("the result is of another matrix than the scenario's; load it as it was for the run")
	case o.Trial >= r.Cells[o.Cell].Trials:
		return fmt.Errorf("the result has no trial %d; cell %d has trials 0 to %d", o.Trial, o.Cell, r.Cells[o.Cell].Trials-1)
	}
	return nil
}
