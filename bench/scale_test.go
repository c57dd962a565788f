package bench

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/balancelab/balancelab/internal/cputime"
)

// BenchmarkScale does each job at its usual size and at about ten times that, from its files to the
// written report, and reports how many times the work, the processor time and the peak heap grew.
func BenchmarkScale(b *testing.B) {
	for _, d := range dimensions {
		b.Run(d.name, func(b *testing.B) {
			var usual, large cost
			for b.Loop() {
				usual.add(d.prepare(b, 1))
				large.add(d.prepare(b, 10))
			}
			b.ReportMetric(large.work/usual.work, "x-work")
			b.ReportMetric(float64(large.time)/float64(usual.time), "x-time")
			b.ReportMetric(float64(large.peak)/float64(usual.peak), "x-memory")
			b.ReportMetric(large.time.Seconds()/float64(b.N), "large-s")
			b.ReportMetric(float64(large.peak)/1e6, "large-MB")
		})
	}
}

type cost struct {
	work float64
	time time.Duration
	peak uint64
}

func (c *cost) add(do job) {
	runtime.GC()
	peak, start := watchMemory(), cputime.Used()
	c.work += do()
	c.time += cputime.Used() - start
	c.peak = max(c.peak, peak())
}

// watchMemory samples the heap until peak is called, which returns the most that it grew by.
func watchMemory() (peak func() uint64) {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	heap := func() uint64 {
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	start, found := heap(), make(chan uint64)
	go func() {
		for most := start; ; {
			most = max(most, heap())
			select {
			case found <- most - start:
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-found }
}
