package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/balancelab/balancelab/sim/result"
)

func TestKnownIntervals(t *testing.T) {
	for _, c := range []struct {
		name      string
		got       result.Estimate
		low, high float64
	}{
		{"Wilson, 50 of 100", ShareOf(50, 100).Interval(Alpha), 0.40383, 0.59617},
		{"Wilson, none of 20: z²/(n+z²)", ShareOf(0, 20).Interval(Alpha), 0, 0.16113},
		{"Wilson, all of 20", ShareOf(20, 20).Interval(Alpha), 0.83887, 1},
		{"exact, none of 20: 1-0.025^(1/20)", ShareOf(0, 20).Strict(Alpha), 0, 0.16843},
		{"exact, all of 20", ShareOf(20, 20).Strict(Alpha), 0.83157, 1},
		{"Wilson, 1 of 100: from half a hit", ShareOf(1, 100).Interval(Alpha), 0.00052, 0.05449},
		{"Wilson, 99 of 100", ShareOf(99, 100).Interval(Alpha), 0.94551, 0.99948},
		{"9 degrees, jumps of 7: ±2.26216·√(1+1.96²·49/100)", Sample{N: 10, Mean: 5, Variance: 10}.Interval(Alpha), 1.15945, 8.84055},
		{"an amount stays above 0; jumps of 11", Sample{N: 10, Mean: 1, Variance: 10}.Interval(Alpha), 0, 6.37621},
		{"a difference need not", Sample{N: 10, Mean: 1, Variance: 10, Kind: Difference, Largest: 7}.Interval(Alpha), -2.84055, 4.84055},
		{"no difference in any trial: t·z/n", Sample{N: 10, Kind: Difference}.Interval(Alpha), -0.44337, 0.44337},
		{"nor on any dice", Sample{N: 10, Kind: Difference, Certain: true}.Interval(Alpha), 0, 0},
		{"never seen, but maybe of size 50", Sample{N: 100, Yardstick: 50}.Strict(Alpha), 0, 1.84444},
		{"never seen in 100: ln(40)/100", Sample{N: 100}.Strict(Alpha), 0, 0.03689},
	} {
		if math.Abs(c.got.Low-c.low) > 1e-5 || math.Abs(c.got.High-c.high) > 1e-5 {
			t.Errorf("%s: got %v, want [%v, %v]", c.name, c.got, c.low, c.high)
		}
	}
}

func TestExpansionMatchesStudentsT(t *testing.T) {
	for _, alpha := range []float64{0.05, 1e-4, 1e-9} {
		for _, freedom := range []float64{1000, 20_000} {
			want := -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(alpha / 2)
			if got := studentT(alpha, Z(alpha), freedom); math.Abs(got-want) > 3e-5 {
				t.Errorf("alpha %g, %g degrees: got %v, want %v", alpha, freedom, got, want)
			}
		}
	}
}

// With many trials the exact interval must become Wilson's; a numerical failure would not.
func TestStrictSharesHoldAtAnySize(t *testing.T) {
	for n := int64(1e5); n <= 1e10; n *= 10 {
		for _, alpha := range []float64{0.01, 1e-5, 1e-9} {
			for _, percent := range []int64{1, 45, 50, 99} {
				s := ShareOf(n/100*percent, n)
				got, want := s.Strict(alpha), s.Interval(alpha)
				slack := 0.05*(want.High-want.Low) + 1e-6
				if math.Abs(got.Low-want.Low) > slack || math.Abs(got.High-want.High) > slack {
					t.Errorf("%d%% of %d at %g: got %v, want about %v", percent, n, alpha, got, want)
				}
			}
		}
	}
}

func TestStrictMissesNoMoreThanAlphaOfRareEvents(t *testing.T) {
	const n, alpha = 1000, 0.001
	for _, p := range []float64{0.0001, 0.001, 0.004, 0.01, 0.05} {
		var shareMisses, amountMisses float64
		for hits := range int64(150) {
			chance := distuv.Binomial{N: n, P: p}.Prob(float64(hits))
			s := ShareOf(hits, n)
			if e := s.Strict(alpha); p < e.Low || p > e.High {
				shareMisses += chance
			}
			s.Kind = Amount
			if e := s.Strict(alpha); p < e.Low || p > e.High {
				amountMisses += chance
			}
		}
		if shareMisses > alpha || amountMisses > alpha {
			t.Errorf("chance %g: shares miss %g and amounts %g", p, shareMisses, amountMisses)
		}
	}
}

// A fair coin is looked at every 100 throws up to 10,000.
func TestLookingAgainAndAgain(t *testing.T) {
	const runs = 1000
	var everyHundred []Look
	for n := int64(100); n <= 10_000; n += 100 {
		everyHundred = append(everyHundred, Look{n, Alpha})
	}
	everWrong := func(looks []Look) float64 {
		random, wrong := rand.New(rand.NewPCG(1, 2)), 0
		for range runs {
			var heads, throws int64
			for _, look := range looks {
				for ; throws < look.Trials; throws++ {
					heads += random.Int64() & 1
				}
				if e := (Level{z: Z(look.Alpha)}).wilson(ShareOf(heads, throws)); e.Low > 0.5 || e.High < 0.5 {
					wrong++
					break
				}
			}
		}
		return float64(wrong) / runs
	}
	if naive := everWrong(everyHundred); naive < 0.33 || naive > 0.43 {
		t.Errorf("ordinary intervals were wrong in %g of runs, want about 0.38", naive)
	}
	for name, looks := range map[string][]Look{
		"gates":     Looks(100, 10_000, Alpha),
		"precision": PrecisionLooks(0.001, 10_000, Alpha),
	} {
		if ours := everWrong(looks); ours > Alpha {
			t.Errorf("%s: wrong in %g of runs", name, ours)
		}
	}
}

func TestLooksKeepToTheBudget(t *testing.T) {
	for _, looks := range [][]Look{
		Looks(1000, 1_000_000, Alpha), Looks(10, 10, Alpha), Looks(100, 7, Alpha),
		PrecisionLooks(0.0001, 1<<34, Alpha), PrecisionLooks(0.4, 1<<34, Alpha), PrecisionLooks(1e-300, 3, Alpha),
	} {
		spent, previous := 0.0, int64(0)
		for _, look := range looks {
			if look.Trials <= previous {
				t.Errorf("looks do not grow: %v", looks)
			}
			spent, previous = spent+look.Alpha, look.Trials
		}
		if spent > Alpha*1.000001 {
			t.Errorf("%v spends %g", looks, spent)
		}
	}
}

func TestLastPrecisionLookIsEnough(t *testing.T) {
	for _, halfWidth := range []float64{0.3, 0.02, 0.005, 0.001} {
		last := LookAt(PrecisionLooks(halfWidth, 1<<34, Alpha), 1<<34)
		if e := ShareOf(last.Trials/2, last.Trials).Interval(last.Alpha); e.High-e.Low > 2*halfWidth {
			t.Errorf("± %g: %d trials give %v", halfWidth, last.Trials, e)
		}
	}
}

func TestRecover(t *testing.T) {
	const n = 5000
	for name, want := range map[string]Sample{
		"win.a":           ShareOf(1234, n),
		"duration":        {N: n, Mean: 7, Variance: 2, Yardstick: 7},
		"damage.a1.spark": {N: n, Mean: 0.002, Variance: 0.01, Yardstick: 80},
	} {
		reach := NewLevel(Alpha, n).t * want.StandardError()
		for version, e := range []result.Estimate{want.around(reach), want.Interval(Alpha)} {
			cell := &result.Cell{Trials: n, Metrics: result.Metrics{{Name: name, Estimate: e}, {Name: "health_left.b1", Estimate: result.Estimate{Value: 80}}}}
			got := Recover(&result.Result{IntervalVersion: version}, cell, name)
			if got.Mean != want.Mean || got.Kind != want.Kind || got.Yardstick != want.Yardstick || math.Abs(got.Variance/want.Variance-1) > 1e-4 {
				t.Errorf("%s, version %d: got %v, want %v", name, version, got, want)
			}
		}
	}
}

// Coverage dips just past each bound, so that is where it is added up.
func TestSharesAreCoveredAtEveryChance(t *testing.T) {
	for _, n := range []int64{10, 100, 1000, 1e6} {
		level, worst := NewLevel(Alpha, n), 1.0
		var intervals []result.Estimate
		for hits := range min(n, 200) + 1 {
			intervals = append(intervals, level.Interval(ShareOf(hits, n)))
		}
		for _, edge := range intervals[1:min(n, 120)] {
			for _, p := range []float64{edge.Low * (1 - 1e-9), edge.High * (1 + 1e-9)} {
				covered := 0.0
				for hits, e := range intervals {
					if e.Low <= p && p <= e.High {
						covered += distuv.Binomial{N: float64(n), P: p}.Prob(float64(hits))
					}
				}
				worst = min(worst, covered)
			}
		}
		if t.Logf("%d trials: at worst %.4f", n, worst); worst < 0.935 {
			t.Fail()
		}
	}
}

func TestPool(t *testing.T) {
	for want, samples := range map[Sample][]Sample{
		ShareOf(13, 40): {ShareOf(1, 10), ShareOf(12, 30)},
		{N: 40, Mean: 4, Variance: 7, Kind: Difference, Largest: 9, Yardstick: 20}: {
			{N: 10, Mean: 1, Variance: 4, Kind: Difference, Largest: 9, Yardstick: 20},
			{N: 30, Mean: 5, Variance: 8, Kind: Difference, Largest: 6, Yardstick: 3},
		},
		{N: 20, Certain: true}: {{N: 10, Certain: true}, {N: 10, Certain: true}},
		{N: 30}:                {{N: 10, Certain: true}, {N: 10}, {N: 10, Certain: true}},
	} {
		if got := Pool(samples); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestBeyondNoiseAsksMoreOfOneAmongMany(t *testing.T) {
	for _, c := range []struct {
		standardErrors float64
		among          int
		want           bool
	}{{1.9, 1, false}, {2.1, 1, true}, {-2.1, 1, true}, {3.4, 100, false}, {-3.6, 100, true}} {
		change := result.Estimate{Value: c.standardErrors, Low: c.standardErrors - 1.96, High: c.standardErrors + 1.96}
		if BeyondNoise(change, 100_000, c.among) != c.want {
			t.Errorf("wrong about %+v", c)
		}
	}
}

func TestApart(t *testing.T) {
	apart := func(hits int64) bool { // the difference has a standard error of 0.71 points
		return Apart(ShareOf(5000, 10_000).Strict(Alpha), ShareOf(hits, 10_000).Strict(Alpha))
	}
	if apart(5135) || apart(4865) || !apart(5145) || !apart(4855) {
		t.Error("1.35 points should be noise, and 1.45 should not")
	}
}

// A suite of thousands of gates gives each such an alpha.
func TestAnEventNeverSeenIsBoundedTightlyAtATinyAlpha(t *testing.T) {
	for _, n := range []int64{20_000, 1_000_000} {
		if got, want := ShareOf(0, n).Strict(1e-6).High, math.Log(2e6)/float64(n); math.Abs(got/want-1) > 0.001 {
			t.Errorf("0 of %d is at most %v, want %v", n, got, want)
		}
	}
}
