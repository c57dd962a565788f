package bench

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkFight plays one fight for each op, on one worker, as a run does that is too short for machine code.
func BenchmarkFight(b *testing.B) {
	b.Setenv("BALANCE_MACHINE_CODE", "off")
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

// BenchmarkLongRun plays a thousand actions for each op, which with the gate's 2,000 ops is enough for machine code.
func BenchmarkLongRun(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			s := w.load(b)
			sample, _ := play(b, s, 200, 1)
			_, cpu := play(b, s, int(1000*float64(b.N)/actionsPerFight(sample.Cells[0])), 1)
			b.ReportMetric(float64(cpu)/float64(b.N), "cpu-ns/op")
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

// BenchmarkCrowd compares the time of an action at 40 a side with that at 4 a side.
func BenchmarkCrowd(b *testing.B) {
	var perAction [2]float64
	for b.Loop() {
		for i, times := range []int{1, 10} {
			w, trials := workloads[1], 20_000/times
			for _, name := range []string{"guard", "sapper", "medic"} {
				w.set = append(w.set, fmt.Sprintf("combatants.%s.count=%d", name, times))
			}
			r, took := play(b, w.load(b), trials, 1)
			perAction[i] += float64(took) / float64(trials) / actionsPerFight(r.Cells[0])
		}
	}
	b.ReportMetric(perAction[1]/perAction[0], "x-four-a-side")
}
