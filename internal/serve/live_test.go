package serve

import (
	"fmt"
	"net/http"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/balancelab/balancelab/internal/cputime"
)

// settle waits until the lab has no work, and no more goroutines than it had.
func settle(t testing.TB, lab *Lab, goroutines int) {
	t.Helper()
	eventually(t, "all work has ended", func() bool {
		http.DefaultClient.CloseIdleConnections()
		return len(lab.jobs) == 0 && runtime.NumGoroutine() <= goroutines
	})
}

func TestHangingUpEndsTheWork(t *testing.T) {
	inGame(t)
	write(t, "duel.toml", strings.Replace(testDuel, "2000", "10_000_000_000", 1))
	c := &client{t: t, lab: start(t, "."), parts: map[string]string{}}
	c.lab.shelf.stock() // once it serves
	goroutines := runtime.NumGoroutine()
	for i := range 3 * maxJobs {
		c.ask(func(m message) bool { return m.Report == "" }, "set "+zapDC, fmt.Sprint(i))
	}
	c.ask(func(m message) bool { return !strings.Contains(m.Parts["status"], "max=") }, "view", "sensitivity", "start", "")
	c.want("status", "Stop")
	settle(t, c.lab, goroutines)
}

// rookeryDuel returns a page on which a Wizard meets a Fighter, and the act that moves Firebolt's DC.
func rookeryDuel(b *testing.B) (c *client, edit func(i int) []string) {
	c = open(b, "")
	c.do("drop b 0", "", "add b", "Fighter")
	return c, func(i int) []string { return []string{"set rules.actions.firebolt.d20.cast_dc", fmt.Sprint(4 + i%9)} }
}

// BenchmarkEdit gives the median time from sending an edit to having read the first answer, and the one that is good to ±1 point.
func BenchmarkEdit(b *testing.B) {
	c, edit := rookeryDuel(b)
	interval := regexp.MustCompile(`(?s)<h3>Outcome.*?\(([\d.]+)–([\d.]+)\)`)
	measures := map[string][]time.Duration{}
	for i := 0; b.Loop(); i++ {
		var times, used []time.Duration
		began, usedBefore := time.Now(), cputime.Used()
		c.ask(func(m message) bool {
			if m.Report != "" {
				times, used = append(times, time.Since(began)), append(used, cputime.Used()-usedBefore)
			}
			return true
		}, edit(i)...)
		var low, high float64
		if _, err := fmt.Sscan(strings.Join(interval.FindStringSubmatch(c.report())[1:], " "), &low, &high); err != nil || high-low > 2.05 {
			b.Fatalf("the last interval is %v to %v: %v", low, high, err)
		}
		for unit, d := range map[string]time.Duration{
			"ms-to-first": times[0], "ms-to-±1": times[len(times)-1], "cpu-ms-to-first": used[0], "cpu-ms-to-±1": used[len(used)-1],
		} {
			measures[unit] = append(measures[unit], d)
		}
	}
	for unit, times := range measures {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, unit)
	}
}

// BenchmarkQuickEdits makes 1,000 edits, each before the last is answered, and gives the live heap after them over that before.
func BenchmarkQuickEdits(b *testing.B) {
	c, edit := rookeryDuel(b)
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	c.do(edit(0)...)
	goroutines, before := runtime.NumGoroutine(), heap()
	for b.Loop() {
		for i := range 1000 {
			c.ask(func(message) bool { return false }, edit(i)...)
		}
		settle(b, c.lab, goroutines)
	}
	b.ReportMetric(heap()/before, "×heap")
}
