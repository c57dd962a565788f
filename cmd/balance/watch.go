package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/watch"
	"github.com/balancelab/balancelab/reports"
)

// A job is a command's work from loading to report. It passes its input files to uses as soon
// as it knows them, which fails if one is the output. It may return an exitStatus beside its report.
type job func(ctx context.Context, uses func(files ...string) error) (*reports.Report, error)

// addWatchFlag gives cmd --watch, and returns a function that does a job and writes its
// report, once or on every save.
func addWatchFlag(cmd *cobra.Command, out *output) func(job) error {
	watching := cmd.Flags().BoolP("watch", "w", false, "run again whenever an input is saved, and show what moved")
	return func(do job) error {
		if !*watching {
			_, err := perform(cmd.Context(), out, do, func(...string) {})
			return err
		}
		var last *reports.Report
		watch.Loop(cmd.Context(), 150*time.Millisecond, func(ctx context.Context, uses func(...string)) {
			uses(namedFiles(cmd)...)
			report, err := perform(ctx, out, do, uses)
			if ctx.Err() != nil {
				return
			}
			if report != nil {
				if last != nil {
					err = errors.Join(showMoves(cmd, last, report), err)
				}
				last = report
			}
			if _, silent := errors.AsType[exitStatus](err); err != nil && !silent {
				uses(watch.Blamed(err)...)
				printError(cmd.ErrOrStderr(), err)
			}
			fmt.Fprint(cmd.ErrOrStderr(), "\nWatching for changes. Ctrl-C stops.\n\n")
		})
		return exitInterrupted
	}
}

// perform returns the report if it was written.
func perform(ctx context.Context, out *output, do job, uses func(...string)) (*reports.Report, error) {
	report, status := do(ctx, func(files ...string) error {
		uses(files...)
		return out.spare(files...)
	})
	if report == nil {
		return nil, status
	}
	if err := out.write(report); err != nil {
		return nil, err
	}
	return report, status
}

func showMoves(cmd *cobra.Command, before, after *reports.Report) error {
	fmt.Fprintln(cmd.ErrOrStderr())
	return reports.Moved(before, after).Write(cmd.ErrOrStderr(), tableFor(cmd.ErrOrStderr()))
}

// namedFiles returns the files and folders that the command line names as inputs.
func namedFiles(cmd *cobra.Command) []string {
	// A flag that the command lacks names nothing.
	bases, _ := cmd.Flags().GetStringArray("base")
	overrides, _ := cmd.Flags().GetStringArray("override")
	ruleset, _ := cmd.Flags().GetString("ruleset")
	return slices.Concat(cmd.Flags().Args(), bases, overrides, []string{ruleset})
}
