package bench

import (
	"testing"
	"time"
)

// BenchmarkFight plays one fight for each op, on one worker.
func BenchmarkFight(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			s := w.load(b)
			b.ReportAllocs()
			b.ResetTimer()
			r, cpu := play(b, s, b.N, 1)
			perFight := float64(cpu) / float64(b.N)
			b.ReportMetric(perFight, "cpu-ns/op")
			b.ReportMetric(perFight/actionsPerFight(r.Cells[0]), "cpu-ns/action")
		})
	}
}

// BenchmarkWorkers compares two workers with one, on one cell, by the clock.
func BenchmarkWorkers(b *testing.B) {
	s := workloads[0].load(b)
	var took [3]time.Duration
	for b.Loop() {
		for _, workers := range []int{1, 2} {
			start := time.Now()
			play(b, s, 200_000, workers)
			took[workers] += time.Since(start)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[2]), "speed-up")
}
