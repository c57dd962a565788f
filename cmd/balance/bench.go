package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/cputime"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
)

// leastSample is long enough that the grain of the system's clocks does not show.
const leastSample = 250 * time.Millisecond

func newBenchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench SCENARIO",
		Short: "Measure how fast a scenario plays, in Go's benchmark format",
		Long: `Bench times whole runs of a scenario, as run plays them, and writes a line for each
sample. An op is one fight: ns/op is time on the clock, and cpu-ns/op is processor
time on all cores. Benchstat compares two such files.`,
		Example: `  balance bench duel --workers 1 --out old.txt
  balance bench duel --workers 1 --set fight.max_time=20 --out new.txt
  benchstat old.txt new.txt`,
		Args: cobra.ExactArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	play := addPlayFlags(cmd, "play `N` trials a cell in each run (default: the scenario's)")
	out := addOutputFlags(cmd)
	count := 6 // the fewest from which benchstat gives an interval
	addWholeFlag(cmd, "count", fmt.Sprintf("take `N` samples (default %d)", count), 1, 10_000, func(n uint64) { count = int(n) })
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		options := batch.Options{Seed: play.seed, Trials: play.trials, Workers: play.workers}
		if options.Workers == 0 {
			options.Workers = runtime.GOMAXPROCS(0)
		}
		show, stop := startProgress(cmd, "Timing")
		defer stop()
		var text strings.Builder
		fmt.Fprintf(&text, "goos: %s\ngoarch: %s\n# balance %s\n", runtime.GOOS, runtime.GOARCH, version.String())
		for i := range count {
			if err := writeSample(cmd.Context(), &text, s, options); err != nil {
				return err
			}
			show(int64(i+1), int64(count))
		}
		stop()
		return out.stream(verbatim(text.String()))
	}
	return cmd
}

// writeSample plays the scenario, again if it is quick, and writes one line of a benchmark.
func writeSample(ctx context.Context, w io.Writer, s *scenarios.Scenario, options batch.Options) error {
	var fights float64
	start, used := time.Now(), cputime.Used()
	for fights == 0 || time.Since(start) < leastSample {
		r, err := batch.Run(ctx, s, options)
		if err != nil {
			return err
		}
		fights += float64(len(r.Cells)) * float64(r.Cells[0].Trials)
	}
	took, cpu := time.Since(start), cputime.Used()-used
	name := printable.Line(strings.TrimSuffix(filepath.Base(s.Source()), ".toml"))
	_, err := fmt.Fprintf(w, "BenchmarkScenario/%s-%d\t%.0f\t%.1f ns/op\t%.1f cpu-ns/op\t%.0f fights/s\n",
		strings.Join(strings.Fields(name), "_"), options.Workers, fights, float64(took)/fights, float64(cpu)/fights, fights/took.Seconds())
	return err
}
