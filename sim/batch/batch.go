// Package batch plays every cell of a scenario many times, on all cores or spread
// over machines.
//
// A result depends on the scenario, the seed and the trials alone: not on workers,
// shards or interruptions, and for each cell not on the other cells.
package batch

import (
	"context"
	"fmt"
	"io"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/ledger"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/shard"
	"github.com/balancelab/balancelab/sim/strategy"
)

// Options adjust a run. The zero value plays the scenario as written, on every core.
type Options struct {
	// Seed, if set, replaces the scenario's.
	Seed *uint64
	// Trials, if not 0, replaces the scenario's number for each cell. With Precision
	// it is the most that a cell may play.
	Trials int64
	// Precision, if not 0, plays each cell until the intervals of both win rates
	// reach no further than about this either way, such as 0.005.
	Precision float64
	// Strategies are laid over those of [scenarios.Options], for this run alone.
	Strategies map[string]strategy.Strategy

	// Workers is how many trials are played at once; 0 means one on each core.
	Workers int
	// Progress, if set, is called a few times a second, on the caller's goroutine.
	Progress func(done, total int64)
	// Checkpoint, if set, is a file that progress is saved in. If it exists, the run
	// goes on from it, or fails if it is of other inputs. It is kept afterwards.
	Checkpoint string

	door
}

func (o Options) playing() ledger.Options {
	return ledger.Options{Options: runner.Options{Workers: o.Workers, Progress: o.Progress}, Checkpoint: o.Checkpoint}
}

// Run plays a scenario, once it has found that every cell can be played. If ctx ends first,
// it finishes only the fights in play, and returns ctx's error.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*result.Result, error) {
	if err := misuse.Unmade(ctx, s); err != nil {
		return nil, err
	}
	head, work, err := prepare(ctx, s, options)
	if err != nil {
		return nil, err
	}
	b := newBuilder(head, s.Len())
	if err := work.Play(ctx, options.playing(), b.finish); err != nil {
		return nil, err
	}
	return b.result, nil
}

// RunShard plays one part of what Run would, and then writes it to out for [Merge].
// Parts get even shares of the trials or, with Precision, of the cells.
func RunShard(ctx context.Context, s *scenarios.Scenario, part shard.Part, options Options, out io.Writer) error {
	if err := misuse.Unmade(ctx, s, out); err != nil {
		return err
	}
	_, work, err := prepare(ctx, s, options)
	if err != nil {
		return err
	}
	return work.WriteShard(ctx, part, options.playing(), out)
}

// Merge joins all the shards of a run, in any order, into what Run would have
// returned. It names any that is missing, repeated, truncated or of another run.
func Merge(paths ...string) (*result.Result, error) {
	shards, err := ledger.Open(paths)
	if err != nil {
		return nil, err
	}
	var head header
	cells, err := shards.Header(kind, &head)
	if err != nil {
		return nil, err
	}
	if !head.fits(cells) {
		return nil, fmt.Errorf("%s: the shard's header is damaged; run the shards again", paths[0])
	}
	b := newBuilder(head, cells)
	if err := ledger.Merge(shards, b.finish); err != nil {
		return nil, err
	}
	return b.result, nil
}
