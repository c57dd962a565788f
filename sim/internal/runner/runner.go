// Package runner plays jobs in parallel. A job is a range of trials of one plan, or
// of two plans on the same dice.
//
// It uses every worker for one job as for ten thousand, and keeps few jobs in
// memory. What a job finds does not depend on the workers or on other jobs.
package runner

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tally"
)

// A Job is some trials to play. Its functions are called from workers: those of one
// job in turn, but those of different jobs at once.
type Job struct {
	Name     string // starts the error of a trial, if not empty
	Seed     uint64
	From, To int64 // the trials, To excluded
	// Most is the furthest that Look may extend the job, if it does. It sizes progress.
	Most int64
	// Plan compiles the plan. Run calls it once, when the job's turn comes.
	Plan func() (*play.Plan, error)
	// Prove, if set, lets [Vet] spare itself Plan, by reporting that neither that nor Wanted can fail.
	Prove func() (proven bool, err error)
	// Base, if set, compiles a plan to play on the same dice and subtract.
	Base func() (*play.Plan, error)
	// Wanted, if set, adds totals and what it holds to the samples of the plans.
	Wanted *metric.Wanted
	// Look is given all trials so far. It returns the trial to play on to, and is then
	// called again, or 0 to end the job, after which it may keep the tallies.
	Look func(*Played) (to int64, err error)
}

func (j Job) compile() (plan, base *play.Plan, err error) {
	if j.Base != nil {
		if base, err = j.Base(); err != nil {
			return nil, nil, err
		}
	}
	if plan, err = j.Plan(); err == nil && base != nil && base.Clock() != plan.Clock() {
		err = fmt.Errorf("one version's clock is %s and the other's is %s, so their figures cannot be subtracted; use run on each", base.Clock(), plan.Clock())
	}
	return plan, base, err
}

// Played is what a job has found so far.
type Played struct {
	Plan  *play.Plan
	Tally *tally.Tally // of Plan
	// These are set only if the job has a Base. Paired.Changed is Tally.
	Base   *play.Plan
	Paired *tally.Paired
}

// Options say how jobs are played. They never change what is found.
type Options struct {
	Workers int // 0 for one on each core
	// Progress, if set, is told of trials played, a few times a second and at the end,
	// on the goroutine that called Run.
	Progress func(done, total int64)
}

// Run plays the jobs, opening them in order. If several fail, it returns the error
// of the lowest job and trial. When ctx ends, each worker stops after its present
// fight, and Run returns ctx's error.
func Run(ctx context.Context, jobs []Job, options Options) error {
	s := newScheduler(len(jobs), options.Workers)
	s.task = func(i int) task { return &playing{job: jobs[i], skip: s.played.Add} }
	if options.Progress == nil {
		return s.run(ctx)
	}
	var total int64
	for _, job := range jobs {
		total += max(job.To, job.Most) - job.From
	}
	report := func() { options.Progress(min(s.played.Load(), total), total) }
	defer report()
	outcome := make(chan error)
	go func() { outcome <- s.run(ctx) }()
	for tick := time.Tick(100 * time.Millisecond); ; report() {
		select {
		case err := <-outcome:
			return err
		case <-tick:
		}
	}
}

func newScheduler(tasks, workers int) *scheduler {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &scheduler{workers: workers, count: tasks}
}

// playing is a Job as a task.
type playing struct {
	job    Job
	skip   func(trials int64) int64 // counts trials that will not be needed as done
	mu     sync.Mutex               // guards the tallies while workers hand theirs in
	played Played

	sheet, baseSheet *derive.Sheet
}

func (p *playing) open() (from, to int64, err error) {
	plan, base, err := p.job.compile()
	if err != nil {
		return 0, 0, err
	}
	if base != nil {
		if p.baseSheet, err = derive.Of(base, p.job.Wanted); err != nil {
			return 0, 0, p.job.place(err)
		}
	}
	if p.sheet, err = derive.Of(plan, p.job.Wanted); err != nil {
		return 0, 0, p.job.place(err)
	}
	p.played = p.unplayed(plan, base)
	return p.job.From, p.job.To, nil
}

func (p *playing) unplayed(plan, base *play.Plan) Played {
	played := Played{Plan: plan, Tally: p.sheet.NewTally(), Base: base}
	if base != nil {
		played.Paired = tally.Pair(p.baseSheet.NewTally(), played.Tally)
	}
	return played
}

func (p *playing) join(trials int64) (play func(trial int64) error, leave func()) {
	own := p.unplayed(p.played.Plan, p.played.Base)
	leave = func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if own.Paired != nil {
			p.played.Paired.Merge(own.Paired)
		} else {
			p.played.Tally.Merge(own.Tally)
		}
	}
	if own.Paired != nil {
		return p.playPaired(own, trials), leave
	}
	player := p.sheet.NewPlayer(own.Plan, trials)
	return func(trial int64) error {
		samples, err := player.Play(p.job.Seed, trial)
		if err != nil {
			return p.job.place(err)
		}
		own.Tally.Add(trial, samples)
		return nil
	}, leave
}

func (p *playing) playPaired(own Played, trials int64) func(trial int64) error {
	basePlayer, player := p.baseSheet.NewPlayer(own.Base, trials), p.sheet.NewPlayer(own.Plan, trials)
	return func(trial int64) error {
		base, err := basePlayer.Play(p.job.Seed, trial)
		if err != nil {
			return p.job.place(err)
		}
		changed := base
		if own.Plan != own.Base {
			if changed, err = player.Play(p.job.Seed, trial); err != nil {
				return p.job.place(err)
			}
		}
		own.Paired.Add(trial, base, changed)
		return nil
	}
}

// place names the job in an error of the engine, which names the trial.
func (j Job) place(err error) error {
	if j.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", j.Name, err)
}

func (p *playing) look() (int64, error) {
	to, err := p.job.Look(&p.played)
	if to <= p.job.To {
		p.skip(max(p.job.Most-p.job.To, 0))
	}
	p.job.To = to
	return to, err
}
