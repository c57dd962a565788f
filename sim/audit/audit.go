// Package audit finds what is wrong with a ruleset, given no scenario.
//
// An audit has four stages. A survey reads the rules and builds each fighter. From
// that alone follows a fixed list of duels. The duels are played, on any number of
// workers and machines. Then their records become figures, and the figures findings,
// which share one error budget. docs/reference/balancing.md describes them.
package audit

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/sim/internal/ledger"
	"github.com/balancelab/balancelab/sim/shard"
)

// These mark saved audits, their shards and their checkpoints.
const (
	kind   = "audit"
	format = 1
)

// Options adjust an audit. The zero value audits the whole ruleset on every core.
type Options struct {
	// Seed, if set, replaces 1.
	Seed *uint64
	// Trials is the number of fights in a matchup, and scales the other studies. The
	// default is 10,000, which gives ±1 point, and fewer for more than 20 fighters.
	Trials int64
	// Levels are those to play round robins at. The default is the first, the middle and
	// the last of those at which classes learn something.
	Levels []int
	// Roster holds the ids of the classes, or of the creatures, that fight. The default
	// is every class but the prestige ones, or every creature if there are no classes,
	// less those tagged "unrated".
	Roster []string
	Limits Limits
	// Play is "searched", the default, or "list" to search for nothing and judge by the default lists.
	Play string

	// Workers is how many trials are played at once; 0 means one on each core.
	Workers int
	// Progress, if set, is called a few times a second, on the caller's goroutine.
	Progress func(done, total int64)
	// Checkpoint, if set, is a file that progress is saved in. If it exists, the audit
	// goes on from it, or fails if it is of other inputs.
	Checkpoint string
}

func (o Options) playing() (playing ledger.Options) {
	playing.Workers, playing.Progress, playing.Checkpoint = o.Workers, o.Progress, o.Checkpoint
	return playing
}

// Run audits a game. The result does not depend on workers or interruptions.
func Run(ctx context.Context, g *Game, options Options) (*Result, error) {
	if err := misuse.Unmade(ctx, g); err != nil {
		return nil, err
	}
	p, err := g.play(ctx, options)
	if err != nil {
		return nil, err
	}
	return p.result(), nil
}

func (g *Game) play(ctx context.Context, options Options) (*played, error) {
	d, work, err := g.prepare(ctx, options)
	if err != nil {
		return nil, err
	}
	p := &played{newBook(d), slices.Clone(work.Jobs)}
	return p, work.Play(ctx, options.playing(), p.enter)
}

// RunShard plays one part of what Run would, and then writes it to out for [Merge].
func RunShard(ctx context.Context, g *Game, part shard.Part, options Options, out io.Writer) error {
	if err := misuse.Unmade(ctx, g, out); err != nil {
		return err
	}
	_, work, err := g.prepare(ctx, options)
	if err != nil {
		return err
	}
	return work.WriteShard(ctx, part, options.playing(), out)
}

// Merge joins all the shards of an audit, in any order, into what Run would have
// returned. It names any that is missing, repeated, truncated or of another audit.
func Merge(paths ...string) (*Result, error) {
	shards, err := ledger.Open(paths)
	if err != nil {
		return nil, err
	}
	d := new(design)
	jobs, err := shards.Header(kind, d)
	if err != nil {
		return nil, err
	}
	b := newBook(d)
	if jobs == 0 || len(b.duels) != jobs {
		return nil, fmt.Errorf("%s: the shard's header is damaged; run the shards again", paths[0])
	}
	if err := ledger.Merge(shards, b.enter); err != nil {
		return nil, err
	}
	return b.result(), nil
}
