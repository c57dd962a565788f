package main

import (
	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/progress"
)

// startProgress returns a function that shows progress on standard error, if that is a
// terminal, and one that clears it. Call stop before writing anything else.
func startProgress(cmd *cobra.Command, doing string) (show func(done, total int64), stop func()) {
	return progress.Start(cmd.Context(), doing)
}

// during shows what the command is doing, for work that cannot tell how far it is.
func during[T any](cmd *cobra.Command, doing string, work func() (T, error)) (T, error) {
	_, stop := startProgress(cmd, doing)
	defer stop()
	return work()
}
