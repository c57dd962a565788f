package tune

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

func triangleGoals(t *testing.T, targets ...string) ([]goal, error) {
	s := load(t, "testdata/triangle.toml", scenarios.Options{})
	p, err := newProblem(t.Context(), s, summary.Header(s, 1, result.MonteCarlo), Options{Vary: []string{"fight.max_time"}, Targets: targets})
	if err != nil {
		return nil, err
	}
	return p.goals, nil
}

func TestTargetsChooseAndGroupCells(t *testing.T) {
	for target, want := range map[string]string{
		"win.a=0.5 where class=Cook and foe=Archer,Axeman": "0.49..0.51[6] 0.49..0.51[7]",
		"win.a=..0.6 over foe":                             "-Inf..0.6[0 1 2] -Inf..0.6[3 4 5] -Inf..0.6[6 7 8]",
		"win.a=0.1.. where class!=foe over class, foe":     "0.1..+Inf[1 2 3 5 6 7]",
		"duration=3..4 over foe,class where foe=class":     "3..4[0 4 8]",
		"win.a=0.4..0.6 over class where foe!=Cook,Axeman": "0.4..0.6[1 4 7]",
	} {
		goals, err := triangleGoals(t, target)
		var got []string
		for _, g := range goals {
			got = append(got, fmt.Sprintf("%v..%v%v", g.Low, g.High, g.Cells))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v and %v, want %s", target, got, err, want)
		}
	}
}

func TestFaultyTargets(t *testing.T) {
	for target, want := range map[string]string{
		"win.a":                    "write METRIC=VALUE",
		"win.a=..":                 "write METRIC=VALUE",
		"win.a=NaN":                "write METRIC=VALUE",
		"win.a=0.6..0.4":           "lower bound is above",
		"win.a=50":                 "for 50% write 0.5",
		"win.a=45..55":             "for 50% write 0.5",
		"duration=-3":              "is never below 0",
		"wins.a=0.5":               `did you mean "win.a"`,
		"win.a=0.5 over fo":        `did you mean "foe"`,
		"win.a=0.5 where foe":      "is not a condition",
		"win.a=0.5 where foe=Cock": `is never "Cock"; it is "Axeman", "Archer", "Cook"`,
		"win.a=0.5 where foe!=foe": "no cell meets",
	} {
		if _, err := triangleGoals(t, target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}

func TestAnAverageOfDecidedFights(t *testing.T) {
	// The hero wins half. The post then hits back 80% or 20% of the time, and wins 40% or 10%.
	s := simtest.Yard(t, oneRoll, `
trials = 20000
combatants = { hero.attributes.MAX_HP = 1, post.priority = ["kick"] }
rules.actions.kick = { d20.cast_dc = 5, result.damage = 1 }
matrix = [{ name = "kick", path = "rules.actions.kick.d20.cast_dc", values = [5, 17] }]`)
	r := tuned(t, s, Options{Vary: []string{dc + "=11"}, Targets: []string{"decided.a=0.. over kick", "win.b=0.. over kick", "decided.b=0.. where kick=17"}})
	for i, want := range []float64{1 / 1.5, 0.25, 0.1 / 0.6} {
		if got := r.Goals[i].After; got.Low > want || got.High < want || got.High-got.Low > 0.03 {
			t.Errorf("%s: got %+v, want %.4f", r.Goals[i].Metric, got, want)
		}
	}
}

func TestFigureUndoesLevel(t *testing.T) {
	for _, g := range []goal{{share: true, scale: 1}, {scale: 8}} {
		for _, figure := range []float64{0, 0.01, 0.5, 1} {
			if got := g.figure(g.level(figure)); math.Abs(got-figure) > 1e-9 {
				t.Errorf("%v came back as %v", figure, got)
			}
		}
	}
}

// FuzzTarget checks that a target which is taken has a band, and cells to judge it in.
func FuzzTarget(f *testing.F) {
	f.Add("win.a=0.5 where class=Cook and foe=Archer,Axeman")
	f.Add("p95(duration)=..15")
	f.Add("decided.a=0.1.. where class!=foe over class, foe")
	s := load(f, "testdata/triangle.toml", scenarios.Options{})
	head := summary.Header(s, 1, result.MonteCarlo)
	f.Fuzz(func(t *testing.T, text string) {
		e, err := parseTarget(s, head, text, DefaultTolerance)
		if err != nil {
			return
		}
		if groups := summary.Groups(summary.Expectation(e, s.Len()), head.Axes, s.Len()); !(e.Low <= e.High) || len(groups) == 0 {
			t.Errorf("the band is %v to %v, in %d groups", e.Low, e.High, len(groups))
		}
	})
}
