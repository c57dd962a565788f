package ledger

import (
	"context"
	"fmt"
	"time"

	"github.com/balancelab/balancelab/sim/internal/runner"
)

// With a checkpoint, a job pauses to note its progress after firstStride trials. Its
// stride doubles until it takes noteEvery. Pauses do not change the totals.
const (
	firstStride = 1024
	noteEvery   = 250 * time.Millisecond
)

// A session plays one part of some work.
type session[F any] struct {
	work       *Work[F]
	finish     func(job int, total Total[F]) error // nil in a shard
	book       *book
	checkpoint string
}

func (s *session[F]) play(ctx context.Context, spans []span, options Options) error {
	s.checkpoint = options.Checkpoint
	if s.checkpoint != "" {
		if err := s.book.resume(s.checkpoint); err != nil {
			return err
		}
	}
	var jobs []runner.Job
	for _, at := range spans {
		job, unfinished, err := s.prepare(at)
		if err != nil {
			return err
		}
		if unfinished {
			jobs = append(jobs, job)
		}
	}
	play := func(ctx context.Context) error {
		if s.work.Vet {
			if err := runner.Vet(ctx, jobs, options.Workers); err != nil {
				return err
			}
		}
		return runner.Run(ctx, jobs, options.Options)
	}
	if s.checkpoint == "" {
		return play(ctx)
	}
	return s.book.saveDuring(ctx, s.checkpoint, play)
}

// prepare returns the job that plays what the checkpoint lacks of a span.
func (s *session[F]) prepare(at span) (job runner.Job, unfinished bool, err error) {
	l := &leg[F]{session: s, at: span{at.Job, at.From, at.From}, goal: at.To, stride: firstStride}
	if saved, ok := s.book.pieces[at.Job]; ok {
		total, err := decode[F](saved)
		if err != nil {
			return job, false, fmt.Errorf("%s: %w; delete it to start again", s.checkpoint, err)
		}
		if saved.Goal == 0 && s.finish != nil {
			return job, false, s.finish(at.Job, total)
		}
		l.at, l.goal, l.earlier = saved.span, saved.Goal, &total
	}
	job = s.work.Jobs[at.Job]
	if job.Most <= job.To {
		job.Most = at.To
	}
	job.From, job.Look = l.at.To, l.look
	job.To = l.advance()
	return job, l.goal != 0, nil
}

// A leg is a span in play.
type leg[F any] struct {
	*session[F]
	at      span      // the trials that are played by the next look
	goal    int64     // where the job's own Look is due
	earlier *Total[F] // from the checkpoint, until it is merged in
	stride  int64
	noted   time.Time
}

// advance returns where to pause next.
func (l *leg[F]) advance() int64 {
	if l.checkpoint == "" {
		l.at.To = l.goal
	} else {
		l.at.To = min(l.goal, l.at.To+l.stride)
	}
	return l.at.To
}

func (l *leg[F]) look(played *runner.Played) (int64, error) {
	total := Total[F]{Tally: played.Tally, Paired: played.Paired}
	if l.earlier != nil && !total.add(*l.earlier) {
		return 0, fmt.Errorf("%s: job %d has other metrics than this run; delete it to start again", l.checkpoint, l.at.Job)
	}
	l.earlier = nil
	if decide := l.work.Jobs[l.at.Job].Look; decide != nil && l.at.To == l.goal {
		to, err := decide(played)
		if err != nil {
			return 0, err
		}
		l.goal = max(l.goal, to)
	}
	if l.at.To == l.goal {
		return 0, l.end(played, total)
	}
	if l.checkpoint != "" {
		if time.Since(l.noted) < noteEvery {
			l.stride *= 2
		} else if err := l.note(l.goal, total); err != nil {
			return 0, err
		}
	}
	return l.advance(), nil
}

func (l *leg[F]) note(goal int64, total Total[F]) error {
	p, err := encode(l.at, goal, total)
	if err == nil {
		l.book.put(p)
	}
	l.noted = time.Now()
	return err
}

func (l *leg[F]) end(played *runner.Played, total Total[F]) error {
	if l.work.Facts != nil && l.at.From == 0 {
		total.Facts = l.work.Facts(l.at.Job, played)
	}
	if l.finish == nil || l.checkpoint != "" {
		if err := l.note(0, total); err != nil || l.finish == nil {
			return err
		}
	}
	return l.finish(l.at.Job, total)
}
