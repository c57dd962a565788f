// Package ledger plays a fixed list of jobs whole or in shards, keeps checkpoints,
// and merges shards. A checkpoint is a shard file whose jobs may be unfinished.
//
// Whoever owns a kind of work gets the same [Total] for each job, whether it was
// played at once, resumed or merged, and so builds the same bytes from it.
package ledger

import (
	"context"
	"io"
	"math/bits"

	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/shard"
)

// Work is a list of jobs that follows from its inputs alone. F is what its owner
// needs to know of a job besides the tallies; it is saved as JSON.
type Work[F any] struct {
	Kind string // the command, such as "run"
	// Inputs is all that decides the outcome, such as "seed": "1", apart from the
	// program's version. Files of other inputs are refused, naming the key.
	Inputs map[string]string
	// Header is saved as JSON in each shard, for whoever merges them.
	Header any
	// Jobs start at trial 0. Look may be nil; it only decides whether to play on. Jobs
	// that it may extend must set Most, and are never cut between shards.
	Jobs []runner.Job
	// Vet has the jobs that are to be played compiled once beforehand, by [runner.Vet].
	Vet bool
	// Facts, if set, is called when a job ends, or the part of it that starts at trial 0.
	Facts func(job int, played *runner.Played) F
}

// A Total is all that one job found.
type Total[F any] struct {
	Facts  F             `json:"facts,omitzero"`
	Tally  *tally.Tally  `json:"tally,omitempty"`
	Paired *tally.Paired `json:"paired,omitempty"` // if the job has a Base; its Changed is Tally
}

// Options say how work is played. They never change what is found.
type Options struct {
	runner.Options
	// Checkpoint is a file to save progress in, and to resume from if it exists.
	Checkpoint string
}

// Play plays every job and passes each total to finish, which must be safe for
// concurrent use.
func (w *Work[F]) Play(ctx context.Context, options Options, finish func(job int, total Total[F]) error) error {
	s := session[F]{work: w, finish: finish, book: newBook(w.envelope(shard.Part{Count: 1}), w.Header)}
	return s.play(ctx, w.spans(shard.Part{Count: 1}), options)
}

// WriteShard plays one part of the work and writes it to out, for [Merge].
func (w *Work[F]) WriteShard(ctx context.Context, part shard.Part, options Options, out io.Writer) error {
	if err := part.Check(); err != nil {
		return err
	}
	s := session[F]{work: w, book: newBook(w.envelope(part), w.Header)}
	if err := s.play(ctx, w.spans(part), options); err != nil {
		return err
	}
	return s.book.write(out, false)
}

// A span is the trials of one job that fall to a shard.
type span struct {
	Job  int   `json:"job"`
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// spans lays the trials of all fixed jobs end to end and cuts them into even parts.
// Jobs of unknown length are dealt out whole.
func (w *Work[F]) spans(part shard.Part) []span {
	var total int64
	for _, job := range w.Jobs {
		if job.Most <= job.To {
			total += job.To
		}
	}
	first, last := cut(total, part.Index, part.Count), cut(total, part.Index+1, part.Count)
	var spans []span
	var offset int64
	for i, job := range w.Jobs {
		if job.Most > job.To {
			if i%part.Count == part.Index {
				spans = append(spans, span{i, 0, job.To})
			}
			continue
		}
		if from, to := max(first-offset, 0), min(last-offset, job.To); from < to {
			spans = append(spans, span{i, from, to})
		}
		offset += job.To
	}
	return spans
}

// cut returns total·index/count, without overflow.
func cut(total int64, index, count int) int64 {
	hi, lo := bits.Mul64(uint64(total), uint64(index))
	quotient, _ := bits.Div64(hi, lo, uint64(count))
	return int64(quotient)
}
