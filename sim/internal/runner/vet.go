package runner

import (
	"context"
	"sync/atomic"

	"github.com/balancelab/balancelab/internal/progress"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// mostKept bounds the plans that Vet keeps, by their metrics, which grow with their size. It is
// some hundreds of duels.
const mostKept = 20_000

// Vet compiles every job, so that a fault in the last is not met after hours of play, and returns
// the fault of the lowest. It leaves the first plans in their jobs, for one Run.
func Vet(ctx context.Context, jobs []Job, workers int) error {
	var kept atomic.Int64
	return SetUp(ctx, len(jobs), workers, func(i int) error {
		if jobs[i].Prove != nil {
			if proven, err := jobs[i].Prove(); proven || err != nil {
				return err
			}
		}
		plan, base, err := jobs[i].compile()
		if err != nil {
			return err
		}
		if _, err := derive.Of(plan, jobs[i].Wanted); err != nil {
			return jobs[i].place(err)
		}
		if kept.Add(int64(len(plan.Metrics()))) <= mostKept || i == 0 {
			if jobs[i].Plan = handOver(plan); base != nil {
				jobs[i].Base = handOver(base)
			}
		}
		return nil
	})
}

// handOver returns a plan once, and lets go of it.
func handOver(plan *play.Plan) func() (*play.Plan, error) {
	return func() (given *play.Plan, _ error) {
		given, plan = plan, nil
		return given, nil
	}
}

// SetUp calls check for each index below count, on all workers, and returns the error of the lowest.
func SetUp(ctx context.Context, count, workers int, check func(index int) error) error {
	show, end := progress.Start(ctx, "Setting up")
	defer end()
	s := newScheduler(count, workers)
	s.task = func(i int) task {
		show(int64(i), int64(count))
		return chore(func() error { return check(i) })
	}
	return s.run(ctx)
}

// A chore is a task without trials.
type chore func() error

func (c chore) open() (from, to int64, err error)                     { return 0, 0, c() }
func (chore) join(int64) (play func(trial int64) error, leave func()) { return nil, nil }
func (chore) look() (to int64, err error)                             { return 0, nil }
