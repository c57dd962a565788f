package bench

import (
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/balancelab/balancelab/reports"
)

// BenchmarkMatrixSetUp is what 1,000 cells cost besides their fights.
func BenchmarkMatrixSetUp(b *testing.B) {
	for b.Loop() {
		r, _ := play(b, workload{source: "testdata/wide.toml"}.load(b), 1, 1)
		report, err := reports.Run(r, reports.RunOptions{})
		if err != nil {
			b.Fatal(err)
		}
		if err := report.Write(io.Discard, reports.Table); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkMatrix reports the share of a run with 10,000 trials a cell that does not
// grow with trials: where the line through a short run and the long one meets 0 trials.
func BenchmarkMatrix(b *testing.B) {
	const few, many = 200, 10_000
	balance := buildBalance(b)
	run := func(trials int) time.Duration {
		_, took := execute(b, balance, "run", "testdata/wide.toml", "--workers", "1", "--trials", strconv.Itoa(trials))
		return took
	}
	var short, long time.Duration
	for b.Loop() {
		short += run(few)
		long += run(many)
	}
	setUp := short - (long-short)*few/(many-few)
	b.ReportMetric(100*float64(setUp)/float64(long), "%-outside-fights")
}

// BenchmarkFirstCommand is the README's, by the clock.
func BenchmarkFirstCommand(b *testing.B) {
	balance := buildBalance(b)
	for b.Loop() {
		execute(b, balance, "run", "rookery-duel")
	}
}

func buildBalance(b *testing.B) (program string) {
	program = filepath.Join(b.TempDir(), "balance")
	execute(b, "go", "build", "-o", program, "../cmd/balance")
	return program
}

// execute returns a program's output, and the processor time it took.
func execute(b *testing.B, program string, args ...string) ([]byte, time.Duration) {
	b.Helper()
	run := exec.CommandContext(b.Context(), program, args...)
	out, err := run.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v: %s", program, err, out)
	}
	return out, run.ProcessState.UserTime() + run.ProcessState.SystemTime()
}
