package tally

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/stat"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// metrics returns the five that every plan has, with a duration of this scale, then more.
func metrics(scale int64, more ...Metric) []Metric {
	var all []Metric
	for _, name := range []string{"win.a", "win.b", "draw", "timeout"} {
		all = append(all, Metric{Name: name, Share: true, Scale: 1})
	}
	return append(append(all, Metric{Name: "duration", Scale: scale}), more...)
}

// randomTrials has durations in milliseconds, and one more sample of any size allowed.
func randomTrials(n int) [][]int64 {
	random := rand.New(rand.NewPCG(1, 1))
	trials := make([][]int64, n)
	for i := range trials {
		won := min(random.Int64N(4), 1)
		trials[i] = []int64{won, 1 - won, 0, 0, 9900 + random.Int64N(300), random.Int64N(1 << (1 + random.IntN(47)))}
	}
	return trials
}

var damage = Metric{Name: "damage", Scale: 10}

func checkSample(t *testing.T, got stats.Sample, values []float64) {
	t.Helper()
	mean, variance := stat.MeanVariance(values, nil)
	if math.Abs(got.Mean-mean) > 1e-9*math.Abs(mean) || math.Abs(got.Variance-variance) > 1e-9*variance {
		t.Errorf("got %v, want mean %v and variance %v", got, mean, variance)
	}
}

func TestSamplesMatchPlainArithmetic(t *testing.T) {
	all, trials := metrics(1000, damage), randomTrials(3*carryEvery)
	tally := New(all)
	for i, samples := range trials {
		tally.Add(int64(i), samples)
	}
	for m, metric := range all {
		values := make([]float64, len(trials))
		for i, samples := range trials {
			values[i] = float64(samples[m]) / float64(metric.Scale)
		}
		checkSample(t, tally.Sample(metric.Name), values)
	}
}

func TestLargestSamplesDoNotOverflow(t *testing.T) {
	for _, x := range []int64{smallSample - 1, smallSample, 1<<47 - 1} {
		tally := New(metrics(1))
		for i := range int64(1 << 18) {
			tally.Add(i, []int64{1, 0, 0, 0, x})
		}
		if s := tally.Sample("duration"); s.Mean != float64(x) || s.Variance != 0 {
			t.Errorf("every sample was %d, but got %v", x, s)
		}
	}
}

func saved(t *testing.T, v any) []byte {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestAnySplitSavesAndMergesToTheSameTotals(t *testing.T) {
	trials, random := randomTrials(2000), rand.New(rand.NewPCG(2, 2))
	empty := func() *Paired { return Pair(New(metrics(1000, damage)), New(metrics(10))) }
	whole, parts := empty(), []*Paired{empty(), empty(), empty(), empty()}
	for i := range trials {
		whole.Add(int64(i), trials[i], trials[len(trials)-1-i][:5])
	}
	for _, i := range random.Perm(len(trials)) {
		parts[random.IntN(3)].Add(int64(i), trials[i], trials[len(trials)-1-i][:5])
	}
	merged := empty()
	for _, i := range random.Perm(len(parts)) {
		var read Paired
		if err := json.Unmarshal(saved(t, parts[i]), &read); err != nil || !merged.Matches(&read) {
			t.Fatalf("part %d was not read back: %v", i, err)
		}
		merged.Merge(&read)
	}
	if diff := cmp.Diff(string(saved(t, whole)), string(saved(t, merged))); diff != "" {
		t.Error(diff)
	}
}

func TestDurationsAndNotableTrials(t *testing.T) {
	tally := New(metrics(1))
	for i, rounds := range []int64{4, 9, 3, 4, 3, 9, 5, 4, 6, 6} {
		lost := int64(i / 8)
		tally.Add(int64(i), []int64{1 - lost, lost, 0, 0, rounds})
	}
	want := &result.Durations{
		Min: 3, P5: 3, P25: 4, P50: 4, P75: 6, P95: 9, Max: 9,
		Histogram: result.Histogram{Start: 3, Width: 1, Shares: []float64{0.2, 0.3, 0.1, 0.2, 0, 0, 0.2}},
	}
	if diff := cmp.Diff(want, tally.Durations()); diff != "" {
		t.Error(diff)
	}
	if got, want := fmt.Sprint(tally.Notable()), "[{shortest 2 3} {median 0 4} {longest 1 9} {upset 8 6}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestManyDurationsTakeBoundedMemory(t *testing.T) {
	tally := New(metrics(1000))
	for ms := range int64(300_000) {
		tally.Add(ms, []int64{1, 0, 0, 0, ms + 1})
	}
	d := tally.Durations()
	if len(tally.durations.bins) > 22_000 || len(d.Histogram.Shares) > maxBins {
		t.Errorf("%d bins, %d bars", len(tally.durations.bins), len(d.Histogram.Shares))
	}
	if d.Min != 0.001 || d.P50 != 150 || d.P95 != 285 || d.Max != 300 || d.Histogram.Width != 10 {
		t.Errorf("got %+v", d)
	}
}

func TestPairedMatchesByNameAcrossScales(t *testing.T) {
	trials := randomTrials(1000)
	p := Pair(
		New(metrics(1000, Metric{Name: "old", Scale: 1}, damage)),
		New(metrics(7, Metric{Name: "damage", Scale: 3}, Metric{Name: "new", Scale: 2})))
	want := map[string][]float64{}
	for i, x := range trials {
		y := trials[(i+1)%len(trials)]
		p.Add(int64(i), []int64{x[0], x[1], 0, 0, x[4], 5, x[5]}, []int64{y[0], y[1], 0, 0, y[4], y[5], y[4]})
		for name, d := range map[string]float64{
			"duration": float64(y[4])/7 - float64(x[4])/1000, "damage": float64(y[5])/3 - float64(x[5])/10,
			"old": -5, "new": float64(y[4]) / 2, "absent": 0,
		} {
			want[name] = append(want[name], d)
		}
	}
	for name, values := range want {
		checkSample(t, p.Sample(name), values)
	}
}

func TestEqualFiguresDifferByExactlyZero(t *testing.T) {
	p := Pair(New(metrics(1000, damage)), New(metrics(3000, damage)))
	for i, x := range randomTrials(1000) {
		p.Add(int64(i), x, []int64{x[0], x[1], 0, 0, 3 * x[4], x[5]})
	}
	for _, p.Alike = range []bool{false, true} {
		for _, m := range p.Metrics(stats.Alpha) {
			if !p.Agreed() || m.Value != 0 || (m.Estimate == result.Estimate{}) != p.Alike {
				t.Errorf("alike %t: got %v", p.Alike, m)
			}
		}
	}
}

func wideTrial(n int) (*Tally, []int64) {
	all, samples := metrics(1), []int64{1, 0, 0, 0, 7}
	for i := len(all); i < n; i++ {
		all, samples = append(all, Metric{Name: fmt.Sprint(i), Scale: 1}), append(samples, int64(i%5))
	}
	return New(all), samples
}

func TestAddDoesNotAllocate(t *testing.T) {
	tally, samples := wideTrial(80)
	if n := testing.AllocsPerRun(100, func() { tally.Add(1, samples) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkAdd(b *testing.B) {
	tally, samples := wideTrial(80)
	for b.Loop() {
		tally.Add(1, samples)
	}
}

func BenchmarkMetrics(b *testing.B) {
	tally, samples := wideTrial(80)
	for i := range int64(10_000) {
		tally.Add(i, samples)
	}
	for b.Loop() {
		tally.Metrics(stats.Alpha)
	}
}
