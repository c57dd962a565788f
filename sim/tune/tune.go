// Package tune searches for the values of a scenario's knobs that meet some targets.
//
// Few settings are all raced against each other; of many, a search picks the ones to
// race. The winner is then measured on fresh dice, since the dice that chose it flatter
// it. A result does not depend on the number of workers.
package tune

import (
	"cmp"
	"context"
	"fmt"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// The defaults of Options.
const (
	DefaultTolerance = 0.01
	DefaultTrials    = 1_000_000
)

// Options say what to turn and what to aim for, in the words of docs/reference/balancing.md.
type Options struct {
	// Vary holds the knobs, each a path or a pattern and its values, such as
	// "rules.actions.*.d20.cast_dc=8..18".
	Vary []string
	// Targets are such as "win.a=0.5" or "decided.a=0.45..0.55 over foe where level=1,5".
	// Without any, the scenario's expectations are the targets.
	Targets []string
	// Tolerance is how far a figure may be from a target that is one value.
	Tolerance float64
	// Sweeps asks for [Knob.Sweep], which costs a short run of each value.
	Sweeps bool

	// Seed, if set, replaces the scenario's.
	Seed *uint64
	// Trials is the most that a setting may play in a cell. The winner plays as many of
	// them as it takes to tell whether a figure is in its band.
	Trials int64
	// Workers is how many trials are played at once; 0 means one on each core.
	Workers int
	// Progress, if set, is called a few times a second, on the caller's goroutine.
	Progress func(done, total int64)
}

// Run returns the setting nearest to the current rules that it finds to meet the targets,
// or else the two that miss least. If ctx ends first, it stops at once with ctx's error.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*Result, error) {
	if err := misuse.Unmade(ctx, s); err != nil {
		return nil, err
	}
	seed := *cmp.Or(options.Seed, new(s.Seed()))
	head := summary.Header(s, seed, result.MonteCarlo)
	p, err := newProblem(ctx, s, head, options)
	if err != nil {
		return nil, err
	}
	if err := summary.Vet(ctx, p.scenario, options.Workers); err != nil {
		return nil, err
	}
	r := &Result{Format: result.Format, Name: head.Name, Seed: seed, FreshSeed: seed + 1, Version: head.Version, RulesHash: head.RulesHash}
	positions := p.everyPosition()
	if r.Tried, r.Exhaustive = len(positions), positions != nil; !r.Exhaustive {
		if positions, r.Tried, err = p.explore(ctx, seed+2); err != nil {
			return nil, err
		}
	}
	winners, err := p.race(ctx, seed, positions)
	if err != nil {
		return nil, err
	}
	best, err := p.confirm(ctx, r, winners)
	if err != nil {
		return nil, err
	}
	if err := p.describeKnobs(ctx, r, best, options.Sweeps); err != nil {
		return nil, err
	}
	r.Override, err = s.OverrideTOML(p.settings(best)...)
	r.Override = fmt.Sprintf("# Written by balance tune, for rules %.12s.\n%s", r.RulesHash, r.Override)
	return r, err
}
