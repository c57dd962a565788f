// Package fix finds the fewest and smallest changes, in round numbers, with which a ruleset passes
// its audit or a scenario meets its expectations.
//
// It judges nothing itself. A judge, which is the audit or tune, gives a verdict and the figures
// behind it. A search then plays cheap fights to see how each number moves those figures, and
// proposes changes. The judge is asked again on fresh dice, and so on until it passes them. A result
// does not depend on the number of workers.
package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/result"
)

// Options adjust a fix. The zero value may change any number, and writes nothing.
type Options struct {
	// Lock holds paths and patterns, such as "rules.classes.Wizard" or "rules.actions.*.cost".
	// Nothing at or below them is changed.
	Lock []string
	// Apply writes the changes where their values came from, if they are confirmed.
	Apply bool

	// Levels, Roster and Limits are those of a ruleset's audit. A scenario takes none.
	Levels []int
	Roster []string
	Limits audit.Limits

	// Seed, if set, replaces the scenario's, or 1.
	Seed *uint64
	// Trials, if not 0, is passed on to the audit, or to tune.
	Trials int64
	// Workers is how many trials are played at once; 0 means one on each core.
	Workers int
	// Progress, if set, is called a few times a second. It starts again for each verdict and search.
	Progress func(done, total int64)
}

// A judge says whether a game is as it should be.
type judge interface {
	// hear judges the game with some changes. A quick hearing may give a verdict that is not sure.
	hear(ctx context.Context, settings []scenarios.Setting, seed uint64, quick bool) (*verdict, error)
}

// A verdict is what a judge found.
type verdict struct {
	sure, passed bool
	seed         uint64
	fights       *scenarios.Scenario // the unchanged game, with a cell for each fight that goals are about
	goals        []*goal
	obstacles    []string
	record       func(r *Result, first bool) // puts the figures in a result
}

// gross reports whether some figure is so far out that its exact size does not matter.
func (v *verdict) gross() bool {
	const far = 0.05
	return slices.ContainsFunc(v.goals, func(g *goal) bool { return !g.wish && g.miss(g.judged, 0) > far })
}

// mostRounds bounds how often a search's proposal is put to the judge.
const mostRounds = 8

// Run fixes a game. If no fix is found, the result holds the nearest and what stands in its way.
func Run(ctx context.Context, g *Game, o Options) (*Result, error) {
	if err := misuse.Unmade(ctx, g); err != nil {
		return nil, err
	}
	j, err := g.judge(o)
	if err != nil {
		return nil, err
	}
	locks, err := parseLocks(g.scenario, o.Lock)
	if err != nil {
		return nil, err
	}
	r := &Result{
		Format: result.Format, Name: g.name(), Seed: *cmp.Or(o.Seed, new(g.scenario.Seed())),
		Version: version.String(), RulesHash: g.scenario.RulesHash(), Changes: []Change{},
	}
	v, err := j.hear(ctx, nil, r.Seed, true)
	if err == nil && !v.sure && !v.gross() {
		v, err = j.hear(ctx, nil, r.Seed, false)
	}
	if err != nil {
		return nil, err
	}
	v.record(r, true)
	var s *search
	var at position
	for round := uint64(1); round <= mostRounds && (!v.sure || !v.passed); round++ {
		if s == nil {
			if s, err = newSearch(ctx, v, locks, r.Seed+mostRounds+1, o); err != nil {
				return nil, err
			}
		}
		next, err := s.propose(ctx, v, at)
		if err != nil {
			return nil, err
		}
		moved := !maps.Equal(next, at)
		if !moved && v.sure {
			break
		}
		at = next
		quick := moved && v.gross() && round > 1 && round < mostRounds // the first proposal is mostly right
		if v, err = j.hear(ctx, s.settings(at), r.Seed+round, quick); err != nil {
			return nil, err
		}
	}
	v.record(r, false)
	r.Fixed, r.ConfirmedOn = v.passed, v.seed
	if s == nil {
		return r, nil
	}
	if r.Changes = s.changes(at); !r.Fixed {
		hint, err := s.wouldHelp(ctx, v, at)
		if err != nil {
			return nil, err
		}
		r.Obstacles = slices.Concat(v.obstacles, hint)
	}
	return r, g.write(r, s.settings(at), o.Apply && r.Fixed)
}

// write says where changes go, and writes them if apply is set.
func (g *Game) write(r *Result, settings []scenarios.Setting, apply bool) (err error) {
	if len(settings) == 0 {
		return nil
	}
	if r.Override, err = g.scenario.OverrideTOML(settings...); err != nil {
		return err
	}
	r.Override = fmt.Sprintf("# Written by balance fix, for rules %.12s.\n%s", r.RulesHash, r.Override)
	if r.Applied = apply; !apply {
		r.Edits, err = g.sources.Plan(settings...)
	} else if r.Edits, err = g.sources.Apply(settings...); err != nil {
		err = errors.Join(err, errors.New("as an override, the fix is:\n"+r.Override))
	}
	return err
}
