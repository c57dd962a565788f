package runner

import (
	"context"

	"github.com/balancelab/balancelab/internal/progress"
)

// Vet compiles every job and keeps nothing, so that a fault in the last is not met after
// hours of play. It returns the fault of the lowest job.
func Vet(ctx context.Context, jobs []Job, workers int) error {
	if len(jobs) == 1 {
		return nil // Run compiles it before any fight
	}
	return SetUp(ctx, len(jobs), workers, func(i int) error {
		_, _, err := jobs[i].compile()
		return err
	})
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

func (c chore) open() (from, to int64, err error)                { return 0, 0, c() }
func (chore) join() (play func(trial int64) error, leave func()) { return nil, nil }
func (chore) look() (to int64, err error)                        { return 0, nil }
