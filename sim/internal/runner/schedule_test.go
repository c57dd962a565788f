package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

// A fakeTask counts how often each trial is played and handed in.
type fakeTask struct {
	stops   []int64 // of each look
	openErr error
	onPlay  func(trial int64) error
	inPlay  func(change int64)

	mu     sync.Mutex
	counts map[int64]int
	seen   []int64 // how many trials each look saw
}

func (f *fakeTask) open() (from, to int64, err error) {
	f.counts = map[int64]int{}
	if f.inPlay != nil {
		f.inPlay(1)
	}
	return 0, f.stops[0], f.openErr
}

func (f *fakeTask) join(int64) (play func(int64) error, leave func()) {
	var played []int64
	play = func(trial int64) error {
		if played = append(played, trial); f.onPlay != nil {
			return f.onPlay(trial)
		}
		return nil
	}
	return play, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		for _, trial := range played {
			f.counts[trial]++
		}
	}
}

func (f *fakeTask) look() (int64, error) {
	if f.seen = append(f.seen, int64(len(f.counts))); len(f.seen) < len(f.stops) {
		return f.stops[len(f.seen)], nil
	}
	if f.inPlay != nil {
		f.inPlay(-1)
	}
	return 0, nil
}

func schedule(ctx context.Context, workers int, tasks ...*fakeTask) error {
	s := &scheduler{workers: workers, count: len(tasks), task: func(i int) task { return tasks[i] }}
	return s.run(ctx)
}

func TestEveryTrialIsPlayedOnceAndLooksSeeAllSoFar(t *testing.T) {
	for _, workers := range []int{1, 2, 16} {
		var open atomic.Int64
		var tasks []*fakeTask
		for i := range int64(40) {
			tasks = append(tasks, &fakeTask{stops: []int64{i, 3 * i * i, 3*i*i + 1}[:1+i%3], inPlay: func(change int64) {
				if n := open.Add(change); n > int64(workers) {
					t.Errorf("%d tasks are open for %d workers", n, workers)
				}
			}})
		}
		if err := schedule(t.Context(), workers, tasks...); err != nil {
			t.Fatal(err)
		}
		for i, f := range tasks {
			if fmt.Sprint(f.seen) != fmt.Sprint(f.stops) {
				t.Errorf("%d workers, task %d: looks saw %v, want %v", workers, i, f.seen, f.stops)
			}
			for trial, n := range f.counts {
				if n != 1 || trial >= f.stops[len(f.stops)-1] {
					t.Fatalf("%d workers, task %d: trial %d was played %d times", workers, i, trial, n)
				}
			}
		}
	}
}

// No trial can end until all workers are in one, so this hangs unless they all join.
func TestOneSmallTaskUsesEveryWorker(t *testing.T) {
	const workers = 8
	var arrived sync.WaitGroup
	arrived.Add(workers)
	f := &fakeTask{stops: []int64{workers}, onPlay: func(int64) error {
		arrived.Done()
		arrived.Wait()
		return nil
	}}
	if err := schedule(t.Context(), workers, f); err != nil || len(f.counts) != workers {
		t.Errorf("played %d trials, error %v", len(f.counts), err)
	}
}

func TestTheLowestFailureIsReported(t *testing.T) {
	failFrom := func(first int64) func(int64) error {
		return func(trial int64) error {
			if trial >= first {
				return fmt.Errorf("trial %d", trial)
			}
			return nil
		}
	}
	for round := range 60 {
		err := schedule(t.Context(), 1+round%16,
			&fakeTask{stops: []int64{1000}},
			&fakeTask{stops: []int64{1000, 1 << 40}, onPlay: failFrom(1500)},
			&fakeTask{stops: []int64{1 << 40}, onPlay: failFrom(0)},
			&fakeTask{stops: []int64{1}, openErr: errors.New("cannot compile")})
		if err == nil || err.Error() != "trial 1500" {
			t.Fatalf("got %v", err)
		}
	}
}

func TestCancelStopsInTheMiddleOfAChunk(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := &scheduler{workers: 1, count: 2}
	f := &fakeTask{stops: []int64{1 << 40}, onPlay: func(int64) error {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		for s.failure == nil { // a slow fight: it outlasts the news of the cancellation
			s.changed.Wait()
		}
		return nil
	}}
	s.task = func(int) task { return f }
	if err := s.run(ctx); !errors.Is(err, context.Canceled) || len(f.counts) != 1 || f.seen != nil {
		t.Errorf("played %d trials, looks %v, error %v", len(f.counts), f.seen, err)
	}
}
