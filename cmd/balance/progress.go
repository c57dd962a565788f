package main

import (
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// startProgress returns a function that shows progress on standard error, if that is a
// terminal, and one that clears it. Call stop before writing anything else.
func startProgress(cmd *cobra.Command, doing string) (show func(done, total int64), stop func()) {
	if !isTerminal(cmd.ErrOrStderr()) {
		return func(int64, int64) {}, func() {}
	}
	const steps = 1000 // the total may change as work goes on, so the bar shows a share
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetDescription(doing),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to stop the work.
	show = func(done, total int64) { _ = bar.Set(min(steps-1, int(steps*float64(done)/float64(max(total, 1))))) }
	return show, sync.OnceFunc(func() { _ = bar.Finish() })
}
