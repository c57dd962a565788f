package tally

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/draw"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// In these fights side a wins half of the time, in 5 to 10 rounds, and deals 21 to 30 of
// 100 health. The change adds a bolt, which strikes once in so many fights: it deals 1d60,
// drags the fight out for 7 more rounds and gives it to side b.
var boltMetrics = metrics(1,
	Metric{Name: "damage.a1", Scale: 1}, Metric{Name: "health_left.b1", Scale: 1},
	Metric{Name: "damage.a1.bolt", Scale: 1}, Metric{Name: "uses.a1.bolt", Scale: 1}, Metric{Name: "survival.b1", Share: true, Scale: 1})

const (
	boltTrials = 1000
	boltDamage = 30.5
	boltCells  = 4
)

// A study is what one seed gives.
type study struct {
	all     *Paired
	oneCell *Paired         // the first trials alone
	stopped result.Estimate // survival.b1, played to a precision
}

// playBolts adds trials up to a number. With a oneIn of 0 the bolt never strikes.
func playBolts(p *Paired, source draw.Source, oneIn int, to int64) {
	base, changed := make([]int64, len(boltMetrics)), make([]int64, len(boltMetrics))
	for trial := p.Trials(); trial < to; trial++ {
		luck := int64(source.Below(2 * 6 * 10))
		won, rounds, dealt := luck%2, 5+luck/2%6, 21+luck/12
		copy(base, []int64{won, 1 - won, 0, 0, rounds, dealt, 100 - dealt, 0, 0, 0})
		if copy(changed, base); oneIn > 0 && source.Below(oneIn) == 0 {
			bolt := int64(1 + source.Below(60))
			copy(changed, []int64{0, 1, 0, 0, rounds + 7, dealt + bolt, 100 - dealt - bolt, bolt, 1, 1})
		}
		p.Add(trial, base, changed)
	}
}

func newStudy(seed uint64, oneIn int, looks []stats.Look, precision float64) study {
	s, source := study{all: Pair(New(boltMetrics), New(boltMetrics)), oneCell: Pair(New(boltMetrics), New(boltMetrics))}, draw.New(seed)
	playBolts(s.oneCell, source, oneIn, boltTrials/boltCells)
	for _, look := range looks {
		playBolts(s.all, source, oneIn, look.Trials)
		if s.stopped = s.all.Changed.Sample("survival.b1").Interval(look.Alpha); s.stopped.High-s.stopped.Low <= 2*precision {
			break
		}
	}
	playBolts(s.all, source, oneIn, boltTrials)
	return s
}

// With -v it prints how often each covers.
func TestEveryKindOfIntervalCovers(t *testing.T) {
	const seeds, least, precision = 1000, 930, 0.035
	level, looks := stats.NewLevel(stats.Alpha, boltTrials), stats.PrecisionLooks(precision, boltTrials, stats.Alpha)
	quiet := Pair(New(boltMetrics), New(boltMetrics))
	playBolts(quiet, draw.New(0), 0, boltTrials/boltCells)
	quiet.Alike = true

	type interval func(study) result.Estimate
	plain := func(metric string) interval {
		return func(s study) result.Estimate { return level.Interval(s.all.Changed.Sample(metric)) }
	}
	paired := func(metric string) interval {
		return func(s study) result.Estimate { return level.Interval(s.all.Sample(metric)) }
	}
	pooled := func(metric string) interval {
		others := quiet.Sample(metric)
		return func(s study) result.Estimate {
			return level.Interval(stats.Pool([]stats.Sample{others, s.oneCell.Sample(metric), others, others}))
		}
	}
	strict := func(metric string) interval {
		return func(s study) result.Estimate { return s.all.Changed.Sample(metric).Strict(stats.Alpha) }
	}
	kinds := []struct {
		name          string
		interval      interval
		usual, ofBolt float64 // the truth is usual plus ofBolt times the bolt's chance
	}{
		{"A share", plain("survival.b1"), 0, 1},
		{"A share, played to a precision", func(s study) result.Estimate { return s.stopped }, 0, 1},
		{"A share of the decided fights", func(s study) result.Estimate {
			a, b := s.all.Changed.Wins()
			return level.Interval(stats.ShareOf(a, a+b))
		}, 0.5, -0.5},
		{"A count", plain("uses.a1.bolt"), 0, 1},
		{"An amount", plain("damage.a1.bolt"), 0, boltDamage},
		{"An amount on top of a usual one", plain("damage.a1"), 25.5, boltDamage},
		{"A difference in a share", paired("win.a"), 0, -0.5},
		{"A difference in an amount", paired("damage.a1"), 0, boltDamage},
		{"A difference in duration", paired("duration"), 0, 7},
		{"A difference in a share, in one cell of four", pooled("win.a"), 0, -0.5 / boltCells},
		{"A difference in an amount, in one cell of four", pooled("damage.a1"), 0, boltDamage / boltCells},
		{"A verdict's share", strict("survival.b1"), 0, 1},
		{"A verdict's amount", strict("damage.a1.bolt"), 0, boltDamage},
	}
	rows := make([]string, len(kinds))
	for _, oneIn := range []int{2, 10, 100, 300, 1000, 6000, 10_000} {
		covered := make([]int, len(kinds))
		for seed := range uint64(seeds) {
			s := newStudy(seed, oneIn, looks, precision)
			for i, k := range kinds {
				if e, truth := k.interval(s), k.usual+k.ofBolt/float64(oneIn); e.Low <= truth && truth <= e.High {
					covered[i]++
				}
			}
		}
		for i, k := range kinds {
			if rows[i] += fmt.Sprintf(" %.1f |", 100*float64(covered[i])/seeds); covered[i] < least {
				t.Errorf("%s, at one in %d: %d of %d intervals held the truth", k.name, oneIn, covered[i], seeds)
			}
		}
	}
	for i, k := range kinds {
		rows[i] = "| " + k.name + " |" + rows[i]
	}
	t.Log("\n" + strings.Join(rows, "\n"))
}

func TestCommonEventsGetAboutStudentsInterval(t *testing.T) {
	p := Pair(New(boltMetrics), New(boltMetrics))
	playBolts(p, draw.New(1), 2, 10_000)
	for _, metric := range []string{"win.a", "duration", "damage.a1", "health_left.b1", "damage.a1.bolt", "uses.a1.bolt"} {
		for _, s := range []stats.Sample{p.Sample(metric), p.Changed.Sample(metric)} {
			if e := s.Interval(stats.Alpha); (e.High-e.Low)/2 > 1.01*1.96*s.StandardError() {
				t.Errorf("%s: %+v is over 1%% wider than Student's for %+v", metric, e, s)
			}
		}
	}
}

func TestTheLargestDifferenceSurvivesMergingAndSaving(t *testing.T) {
	quiet, struck := Pair(New(metrics(10)), New(metrics(4))), Pair(New(metrics(10)), New(metrics(4)))
	quiet.Add(0, []int64{1, 0, 0, 0, 10}, []int64{1, 0, 0, 0, 8})
	struck.Add(1, []int64{1, 0, 0, 0, 90}, []int64{1, 0, 0, 0, 8})
	struck.Add(2, []int64{1, 0, 0, 0, 10}, []int64{1, 0, 0, 0, 8})
	read := new(Paired)
	if err := read.UnmarshalJSON(saved(t, struck)); err != nil {
		t.Fatal(err)
	}
	if quiet.Merge(read); quiet.Sample("duration").Largest != 7 || quiet.Agreed() {
		t.Errorf("got %+v, want 9 less 2", quiet.Sample("duration"))
	}
}
