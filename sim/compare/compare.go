// Package compare measures what changes to a scenario do. Both versions play each trial
// on the same dice and are subtracted trial by trial, so luck mostly cancels, and a
// change that can alter no fight gives exactly 0, with an interval of no width.
//
// A result does not depend on the number of workers.
package compare

import (
	"cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// Options adjust a comparison. The zero value plays the scenario as written, on every core.
type Options struct {
	// Seed, if set, replaces the scenario's.
	Seed *uint64
	// Trials, if not 0, replaces the scenario's number.
	Trials int64
	// Workers is how many trials are played at once; 0 means one on each core.
	Workers int
	// Progress, if set, is called a few times a second, on the caller's goroutine.
	Progress func(done, total int64)
}

// begin returns the header of a scenario's result, and the trials to play.
func (o Options) begin(s *scenarios.Scenario) (*result.Result, int64, error) {
	return summary.Header(s, *cmp.Or(o.Seed, new(s.Seed())), result.MonteCarlo), cmp.Or(o.Trials, s.Trials()), tally.CheckTrials(o.Trials)
}

func (o Options) playing() runner.Options {
	return runner.Options{Workers: o.Workers, Progress: o.Progress}
}
