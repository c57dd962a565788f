package bench

import (
	"io"
	"testing"
	"time"

	"github.com/balancelab/balancelab/internal/cputime"
	"github.com/balancelab/balancelab/reports"
)

// runMatrix does all that "balance run" does, and returns the processor time it took.
func runMatrix(b *testing.B, trials int) time.Duration {
	b.Helper()
	start := cputime.Used()
	r, _ := play(b, workload{source: "testdata/wide.toml"}.load(b), trials, 1)
	report, err := reports.Run(r, reports.RunOptions{})
	if err != nil {
		b.Fatal(err)
	}
	if err := report.Write(io.Discard, reports.Table); err != nil {
		b.Fatal(err)
	}
	return cputime.Used() - start
}

// BenchmarkMatrixSetUp is what 1,000 cells cost besides their fights.
func BenchmarkMatrixSetUp(b *testing.B) {
	for b.Loop() {
		runMatrix(b, 1)
	}
}

// BenchmarkMatrix reports the share of a run with 10,000 trials a cell that does not
// grow with trials: where the line through a short run and the long one meets 0 trials.
func BenchmarkMatrix(b *testing.B) {
	const few, many = 200, 10_000
	var short, long time.Duration
	for b.Loop() {
		short += runMatrix(b, few)
		long += runMatrix(b, many)
	}
	setUp := short - (long-short)*few/(many-few)
	b.ReportMetric(100*float64(setUp)/float64(long), "%-outside-fights")
}
