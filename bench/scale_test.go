package bench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/balancelab/balancelab/internal/cputime"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/result"
)

// A dimension is a way in which a job grows. At size 1 the job is a usual one.
type dimension struct {
	name   string
	trials int
	job    func(b *testing.B, size int) workload
	work   func(r *result.Result) float64
}

var dimensions = []dimension{
	{"classes", 100, tenClassesTimes, countCells},
	{"cells", 100, thousandCellsTimes, countCells},
	{"combatants", 5000, fourASideTimes, func(r *result.Result) float64 { return actionsPerFight(r.Cells[0]) }},
}

// BenchmarkScale does each job at its usual size and at ten times that, from loading to the
// written report. It reports how much faster than the work time and memory grew: 1 is in step.
// A fight's work is its actions, although each of them also has ten times the targets to choose from.
func BenchmarkScale(b *testing.B) {
	for _, d := range dimensions {
		b.Run(d.name, func(b *testing.B) {
			var usual, large cost
			for b.Loop() {
				usual.add(b, d, 1)
				large.add(b, d, 10)
			}
			growth := large.work / usual.work
			b.ReportMetric(growth, "x-work")
			b.ReportMetric(float64(large.time)/float64(usual.time)/growth, "time/work")
			b.ReportMetric(float64(large.peak)/float64(usual.peak)/growth, "memory/work")
			b.ReportMetric(float64(large.peak)/1e6, "peak-MB")
		})
	}
}

type cost struct {
	work float64
	time time.Duration
	peak uint64
}

func (c *cost) add(b *testing.B, d dimension, size int) {
	job := d.job(b, size)
	debug.FreeOSMemory()
	peak, start := watchMemory(), cputime.Used()
	r, _ := play(b, job.load(b), d.trials, 2)
	report, err := reports.Run(r, reports.RunOptions{})
	if err != nil {
		b.Fatal(err)
	}
	for _, format := range []reports.Format{reports.Table, reports.JSON} {
		if err := report.Write(io.Discard, format); err != nil {
			b.Fatal(err)
		}
	}
	c.time += cputime.Used() - start
	c.peak = max(c.peak, peak())
	c.work += d.work(r)
}

// watchMemory samples the bytes held from the system until peak is called.
func watchMemory() (peak func() uint64) {
	found := make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for most := uint64(0); ; {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case found <- most:
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-found }
}

func countCells(r *result.Result) float64 { return float64(len(r.Cells)) }

// tenClassesTimes gives each class ten actions from a table, and plays each against the first at five levels.
func tenClassesTimes(b *testing.B, size int) workload {
	var classes, names, table strings.Builder
	for c := range 10 * size {
		fmt.Fprintf(&classes, "classes.C%d.key_stat = 'WITS'\n", c)
		fmt.Fprintf(&names, "'C%d',", c)
		for a := range 10 {
			fmt.Fprintf(&table, "C%d,Move %[1]d %d,%d,%[2]d,%d,%dd6\n", c, a, 1+a/2, 8+a, 1+a/2)
		}
	}
	return writeScenario(b, map[string]string{
		"table.csv": "class,name,level,cost,cast dc,damage\n" + table.String(),
		"rules.toml": classes.String() + `ruleset.schema_version = "2"
combat.clock = "rounds"
ability_tables = [{ file = "table.csv" }]
[attributes]
resources = ["HP", "MP"]
roles = { health = "HP", max_health = "MAX_HP", pool = "MP", max_pool = "MAX_MP", level = "LEVEL" }
defaults = { MAX_HP = 60, MAX_MP = 20, WITS = 3, LEVEL = 1 }`,
		"fight.toml": `ruleset = "rules.toml"
combatants = { x.class = "C0", y.class = "C0" }
fight = { a = ["x"], b = ["y"] }
matrix = [{ path = "combatants.x.class", values = [` + names.String() + `] }, { path = "combatants.x.level", range = { from = 1, to = 5 } }]`,
	})
}

func thousandCellsTimes(_ *testing.B, size int) workload {
	return workload{source: "testdata/wide.toml", set: []string{fmt.Sprintf("matrix.dc.range={from=1,to=%d}", 10*size)}}
}

func fourASideTimes(b *testing.B, size int) workload {
	side := "[" + strings.Repeat(`"w", "f", "d", "r",`, size) + "]"
	return writeScenario(b, map[string]string{"fight.toml": `ruleset = "rookery@1.0.0"
fight = { a = ` + side + `, b = ` + side + ` }
[combatants]
w = { class = "Wizard", level = 5 }
f = { class = "Fighter", level = 5 }
d = { class = "Druid", level = 5 }
r = { class = "Ranger", level = 5 }`})
}

// writeScenario writes files into a new folder, and returns fight.toml among them.
func writeScenario(b *testing.B, files map[string]string) workload {
	dir := b.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	return workload{source: filepath.Join(dir, "fight.toml")}
}
