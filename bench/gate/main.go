// Gate fails a revision that plays fights more slowly than another, or allocates more for each.
//
//	go run ./bench/gate [flags] OLD NEW
//
// It builds the benchmarks of both git revisions and runs them in turn, many times and briefly,
// so that whatever else the machine does falls on both alike. It exits 1 for a regression and 2
// if it could not tell.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"
)

type options struct {
	pattern   string
	rounds    int
	benchtime time.Duration
	threshold float64
}

// fewestRounds gives a median an interval at the gate's confidence.
const fewestRounds = 10

var errRegression = errors.New("the new revision is slower, or allocates more")

func main() {
	var o options
	flag.StringVar(&o.pattern, "bench", "^Benchmark(Fight|LongRun)$", "compare the benchmarks that match `regexp`; they must report "+timeUnit)
	flag.IntVar(&o.rounds, "count", 30, "run each benchmark `n` times in each revision")
	flag.DurationVar(&o.benchtime, "benchtime", 100*time.Millisecond, "let each run take about `d` of processor time")
	flag.Float64Var(&o.threshold, "threshold", 0.1, "fail a significant slowdown of more than this `share`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench/gate [flags] OLD NEW\nexample: go run ./bench/gate main HEAD")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, flag.Arg(0), flag.Arg(1), o)
	if stop(); err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "gate:", err)
	if errors.Is(err, errRegression) {
		os.Exit(1)
	}
	os.Exit(2)
}

func run(ctx context.Context, w io.Writer, oldName, newName string, o options) error {
	if o.rounds < fewestRounds || !(o.threshold >= 0 && o.threshold < 1) {
		return fmt.Errorf("give a -count of at least %d, and a -threshold from 0 to below 1, such as 0.1 for 10%%", fewestRounds)
	}
	scratch, err := os.MkdirTemp("", "gate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var revisions [2]revision
	for i, name := range []string{oldName, newName} {
		if revisions[i], err = build(ctx, name, scratch); err != nil {
			return err
		}
	}
	all, err := measure(ctx, revisions, o)
	if err != nil {
		return err
	}
	return report(w, all, o.threshold)
}
