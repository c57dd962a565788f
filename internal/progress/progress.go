// Package progress shows on a terminal what a command is busy with. The terminal travels in a
// context, so any stage of the work can report itself, and does nothing where there is none.
package progress

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	redrawEvery = 200 * time.Millisecond
	steps       = 1000 // the total may change as work goes on, so the bar shows a share
)

// A line is the terminal's last line, which shows the latest stage that has not ended.
type line struct {
	out    io.Writer
	mu     sync.Mutex
	stages []*stage
	bar    *progressbar.ProgressBar // nil while the line is blank
}

type stage struct {
	doing string
	began time.Time
	share float64
}

func (s *stage) String() string {
	took := time.Since(s.began)
	text := fmt.Sprintf("%s, %s", s.doing, took.Truncate(time.Second))
	if s.share*steps >= 1 {
		text += fmt.Sprintf(" (%s to go)", time.Duration(float64(took)*(1-s.share)/s.share).Round(time.Second))
	}
	return text
}

type key struct{}

// On returns a context whose stages are shown on a terminal, until stop is called.
func On(ctx context.Context, terminal io.Writer) (_ context.Context, stop func()) {
	l := &line{out: terminal}
	drawing, cancel := context.WithCancel(ctx)
	var drawer sync.WaitGroup
	drawer.Go(func() {
		for tick := time.Tick(redrawEvery); ; l.draw() {
			select {
			case <-tick:
			case <-drawing.Done():
				l.end(nil)
				return
			}
		}
	})
	return context.WithValue(ctx, key{}, l), func() { cancel(); drawer.Wait() }
}

// Start begins a stage, which shows its running time even while it has nothing to tell show.
// Call end before writing anything else to the terminal.
func Start(ctx context.Context, doing string) (show func(done, total int64), end func()) {
	l, shown := ctx.Value(key{}).(*line)
	if !shown {
		return func(int64, int64) {}, func() {}
	}
	s := &stage{doing: doing, began: time.Now()}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stages = append(l.stages, s)
	return func(done, total int64) {
		l.mu.Lock()
		defer l.mu.Unlock()
		s.share = float64(done) / float64(max(total, 1))
	}, func() { l.end(s) }
}

// A bar that cannot be drawn is no reason to stop the work, so its errors are dropped.
func (l *line) draw() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.stages) == 0 {
		return
	}
	s := l.stages[len(l.stages)-1]
	if time.Since(s.began) < redrawEvery {
		return
	}
	if l.bar == nil {
		l.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(l.out),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	l.bar.Describe(s.String())
	_ = l.bar.Set(min(steps-1, int(steps*s.share)))
}

func (l *line) end(s *stage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stages = slices.DeleteFunc(l.stages, func(other *stage) bool { return other == s })
	if l.bar != nil {
		_ = l.bar.Clear()
		l.bar = nil
	}
}
