package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// mostWorkers is far past any machine's cores, and short of what would exhaust its memory.
const mostWorkers = 1 << 16

// maxChunk is the most trials that a worker claims at once: enough to make the lock
// cheap, and few enough that workers finish together.
const maxChunk = 512

// A worker's chunks start at one trial, and grow only while they take less than
// quickChunk, so that progress moves even when trials are long.
const quickChunk = 20 * time.Millisecond

// A task is a job as the scheduler sees it.
type task interface {
	// open prepares the task and returns its trials.
	open() (from, to int64, err error)
	// join returns a worker's means to play about so many trials, and to hand in what it has played.
	join(trials int64) (play func(trial int64) error, leave func())
	// look is called when all trials so far are handed in. It returns the trial to
	// play on to; the task is over unless that is further than before.
	look() (to int64, err error)
}

// A scheduler hands out trials. A worker opens the next task while there is one, and
// then helps with those still open, so at most one task a worker is in memory.
type scheduler struct {
	workers int
	count   int
	task    func(index int) task
	played  atomic.Int64

	mu       sync.Mutex
	changed  sync.Cond // signals that there may be trials to claim, or nothing left
	unopened int       // the lowest index that no worker has taken
	open     []*slot   // by index
	failure  *failure  // the lowest so far
}

// A slot is an open task. The scheduler's lock guards its counts.
type slot struct {
	task
	index    int
	next, to int64       // the trials that are still unclaimed
	helpers  int         // workers who have joined and not left
	failed   bool        // it or an earlier task has, so it gets no more trials and no look
	dropped  atomic.Bool // an earlier task failed, so even claimed trials do not matter
}

// A failure is an error at some trial, or at -1 before the task's first.
type failure struct {
	index int
	trial int64
	err   error
}

// run plays every task. It returns the error that one worker alone would meet first.
func (s *scheduler) run(ctx context.Context) error {
	if s.workers > mostWorkers {
		return fmt.Errorf("%d workers are past the limit of %d; give 0 for one on each core", s.workers, mostWorkers)
	}
	s.changed.L = &s.mu
	if err := ctx.Err(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { s.fail(-1, -1, ctx.Err()) })()
	var workers sync.WaitGroup
	for range s.workers {
		workers.Go(s.work)
	}
	workers.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure != nil {
		return s.failure.err
	}
	return nil
}

func (s *scheduler) work() {
	for {
		slot, fresh := s.take()
		if slot == nil {
			return
		}
		if fresh {
			s.start(slot)
		}
		s.help(slot)
		s.leave(slot)
	}
}

// take joins a task, waiting if need be. It returns nil when all are over.
func (s *scheduler) take() (_ *slot, fresh bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		// A task that a look extended comes before new ones, to keep few in memory.
		if i := slices.IndexFunc(s.open, func(o *slot) bool { return o.helpers == 0 }); i >= 0 {
			s.open[i].helpers++
			return s.open[i], false
		}
		if s.unopened < s.count && s.failure == nil {
			opened := &slot{index: s.unopened, helpers: 1}
			s.open, s.unopened = append(s.open, opened), s.unopened+1
			return opened, true
		}
		if len(s.open) == 0 {
			return nil, false
		}
		if busiest := slices.MaxFunc(s.open, byBacklog); busiest.next < busiest.to {
			busiest.helpers++
			return busiest, false
		}
		s.changed.Wait()
	}
}

// byBacklog compares the unclaimed trials of two slots, for each helper.
func byBacklog(a, b *slot) int {
	return cmp.Compare(float64(a.to-a.next)/float64(a.helpers), float64(b.to-b.next)/float64(b.helpers))
}

func (s *scheduler) start(slot *slot) {
	slot.task = s.task(slot.index)
	from, to, err := slot.open()
	if err != nil {
		s.fail(slot.index, -1, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slot.failed {
		slot.next, slot.to = from, to
		s.changed.Broadcast()
	}
}

// help plays the slot's trials until none are unclaimed.
func (s *scheduler) help(slot *slot) {
	chunk := int64(1)
	from, to := s.claim(slot, chunk)
	if from == to {
		return
	}
	play, leave := slot.join(s.share(slot))
	defer leave()
	for ; from < to; from, to = s.claim(slot, chunk) {
		began := time.Now()
		for trial := from; trial < to; trial++ {
			if slot.dropped.Load() {
				return
			}
			if err := play(trial); err != nil {
				s.fail(slot.index, trial, err)
				return
			}
		}
		s.played.Add(to - from)
		if time.Since(began) < quickChunk {
			chunk = min(8*chunk, maxChunk)
		}
	}
}

// share guesses how many of a slot's trials fall to one worker. Others help once all tasks are open.
func (s *scheduler) share(slot *slot) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return (slot.to - slot.next) / int64(max(s.workers/(len(s.open)+s.count-s.unopened), slot.helpers))
}

func (s *scheduler) claim(slot *slot, most int64) (from, to int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	left := slot.to - slot.next
	from = slot.next
	slot.next += min(left, most, 1+left/int64(2*s.workers))
	return from, slot.next
}

// leave ends a worker's part in a slot. The last to leave takes the look, and then
// extends or closes the slot.
func (s *scheduler) leave(slot *slot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slot.helpers == 1 && !slot.failed {
		s.mu.Unlock()
		to, err := slot.look() // nobody joins meanwhile: it has a helper and no backlog
		if err != nil {
			s.fail(slot.index, slot.next, err)
		}
		s.mu.Lock()
		if !slot.failed {
			slot.to = max(slot.to, to)
		}
	}
	if slot.helpers--; slot.helpers == 0 {
		if slot.next == slot.to {
			s.open = slices.DeleteFunc(s.open, slot.is)
		}
		s.changed.Broadcast()
	}
}

func (s *slot) is(other *slot) bool { return s == other }

// fail records an error and abandons what comes after it. Earlier tasks, and trials
// of this one that are already claimed, play on in case they fail too. The index -1
// abandons everything.
func (s *scheduler) fail(index int, trial int64, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.failure; old == nil || index < old.index || index == old.index && trial < old.trial {
		s.failure = &failure{index, trial, err}
	}
	for _, slot := range s.open {
		if slot.index >= index {
			slot.failed, slot.to = true, slot.next
		}
		if slot.index > index {
			slot.dropped.Store(true)
		}
	}
	s.changed.Broadcast()
}
