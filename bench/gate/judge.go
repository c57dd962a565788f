package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/perf/benchmath"
)

const confidence = 0.99

// median returns the median and its interval, whatever the distribution.
func median(values []float64) benchmath.Summary {
	return benchmath.AssumeNothing.Summary(benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds), confidence)
}

// change summarises the new time over the old, less 1. Each ratio is of two runs next to each
// other, so a machine whose speed wanders moves both.
func (s series) change() benchmath.Summary {
	changes := make([]float64, len(s.nanoseconds[0]))
	for i, old := range s.nanoseconds[0] {
		changes[i] = s.nanoseconds[1][i]/old - 1
	}
	return median(changes)
}

// faults returns what is worse in the new revision.
func (s series) faults(threshold float64) (faults []string) {
	if change := s.change(); change.Lo > 0 && change.Center > threshold {
		faults = append(faults, "SLOWER")
	}
	if s.allocations[1] > s.allocations[0] {
		faults = append(faults, "ALLOCATES")
	}
	return faults
}

// report writes a row for each benchmark, and returns errRegression if any got worse.
func report(w io.Writer, all []series, threshold float64) (verdict error) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "benchmark\told %[1]s\tnew %[1]s\tchange\t%.0f%% interval\tallocs/op\tverdict\n", timeUnit, 100*confidence)
	for _, s := range all {
		if !s.compared() {
			fmt.Fprintf(table, "%s\t\t\t\t\t\tremoved\n", s.name)
			continue
		}
		word, change := "ok", s.change()
		if faults := s.faults(threshold); len(faults) > 0 {
			word, verdict = strings.Join(faults, ", "), errRegression
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%+.1f%%\t%+.1f%% to %+.1f%%\t%.0f to %.0f\t%s\n",
			s.name, median(s.nanoseconds[0]).Center, median(s.nanoseconds[1]).Center,
			100*change.Center, 100*change.Lo, 100*change.Hi, s.allocations[0], s.allocations[1], word)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return verdict
}
