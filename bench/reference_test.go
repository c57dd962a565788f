package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// reference is a folder beside the repository, with the duel in C and Eldiron's own ruleset.
const reference = "../../shared/"

// BenchmarkAgainstC takes turns between the duel in C and each workload, and reports
// the ratio of their processor times for an action.
func BenchmarkAgainstC(b *testing.B) {
	if _, err := os.Stat(reference); err != nil {
		b.Skip("the C baseline is not beside the repository")
	}
	program := filepath.Join(b.TempDir(), "duel")
	execute(b, "cc", "-O2", "-o", program, reference+"baselines/duel.c")
	for _, w := range append([]workload{
		{"reference-duel", reference + "baselines/duel.toml", nil},
		{"reference-melee", reference + "baselines/melee.toml", nil},
		{"eldiron", reference + "conformance/cases/eldiron-rotations.toml", []string{"matrix.level.values=10"}},
	}, workloads[2:]...) {
		b.Run(w.name, func(b *testing.B) {
			const actions = 10_000_000 // in each turn
			s := w.load(b)
			sample, _ := play(b, s, 10_000, 1)
			perFight := actionsPerFight(sample.Cells[0])
			var c, engine float64
			for b.Loop() {
				c += timePerActionInC(b, program, actions/32)
				_, took := play(b, s, int(actions/perFight), 1)
				engine += float64(took) / actions
			}
			b.ReportMetric(c/float64(b.N), "c-ns/action")
			b.ReportMetric(engine/float64(b.N), "cpu-ns/action")
			b.ReportMetric(engine/c, "x-c")
		})
	}
}

func timePerActionInC(b *testing.B, program string, trials int) float64 {
	b.Helper()
	out, took := execute(b, program, strconv.Itoa(trials))
	var means struct{ Actions float64 }
	if err := json.Unmarshal(out, &means); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return float64(took/time.Nanosecond) / (means.Actions * float64(trials))
}
