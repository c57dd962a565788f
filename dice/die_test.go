package dice

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestRulesOnScriptedFaces(t *testing.T) {
	for _, c := range []struct {
		text  string
		faces []int
		want  int
	}{
		{"0d6!", nil, 0},
		{"4d6dl1", []int{3, 1, 6, 3}, 12},
		{"4d6dh1", []int{3, 1, 6, 3}, 7},
		{"2d6r1", []int{1, 1, 1, 4, 2}, 6},
		{"2d6ro<3", []int{2, 1, 3}, 4},
		{"2d6!", []int{6, 6, 1, 5}, 18},
		{"1d6r1!", []int{1, 6, 1, 2}, 8},
		{"1d6!max4", []int{6, 5}, 8},
		{"2d6min3", []int{1, 5}, 8},
		{"2d6!!kl1", []int{6, 1, 6, 3}, 7},
		{"4d10>=8f1", []int{8, 1, 7, 10}, 1},
		{"2d10!cs>=8", []int{10, 9, 3}, 2},
		{"2d10!!cs>=8", []int{10, 9, 3}, 1},
		{"3d6kl2>=4", []int{6, 4, 2}, 1},
		{"4dF", []int{1, 2, 3, 3}, 1},
		{"1d2!", slices.Repeat([]int{2}, maxExplosions+1), 2 * (maxExplosions + 1)},
	} {
		drawn := 0
		got := term(t, c.text).RollWith(func(int) int { drawn++; return c.faces[drawn-1] })
		if got != c.want || drawn != len(c.faces) || term(t, c.text).Total(c.faces) != c.want {
			t.Errorf("%s of %v = %d after %d faces, want %d", c.text, c.faces, got, drawn, c.want)
		}
	}
}

func TestMeansOfDiceWithRules(t *testing.T) {
	for text, want := range map[string]float64{
		"4d6dl1": 15869.0 / 1296, "1d6!": 4.2, "1d2!": 3, "10d6!!": 42, "1d6!>=3": 10.5, "2d6ro<3": 25.0 / 3, "2d6r1": 8,
		"2d6min2": 22.0 / 3, "5d10>=8": 1.5, "5d10>=8f1": 1, "9d10!cs>=8": 3, "6d6!!cs>=9": 6.0 / 6 * 4 / 6, "4dFkh1": 64.0 / 81,
	} {
		d, err := DistributionOf([]Term{term(t, text)}, 0)
		if err != nil || math.Abs(d.Mean()-want) > 1e-9 {
			t.Errorf("%s: mean %v, want %v; error %v", text, d.Mean(), want, err)
		}
	}
}

// ruledTerms combines the rules in every way that can be written, and then
// changes the number of dice, as a formula may.
func ruledTerms(t *testing.T) []Term {
	texts := []string{"3d4", "3dF"}
	for _, choices := range [][]string{
		{"r1", "ro<3", "r4"}, {"!", "!!", "!1"}, {"min2", "max3"}, {"kh2", "kl1", "dl1", "dh2"}, {"cs>=3", "cs<=2", "cs=3f1"},
	} {
		for _, text := range texts {
			for _, rule := range choices {
				texts = append(texts, text+rule)
			}
		}
	}
	var terms []Term
	for i, text := range texts {
		if term, _, err := cutTerm(text); err == nil && term.check() == nil {
			terms = append(terms, term)
			term.Count, term.Negative = i%3, i%2 == 0
			terms = append(terms, term)
		}
	}
	if len(terms) < 1000 {
		t.Fatalf("only %d terms", len(terms))
	}
	return terms
}

// totalBySorting is the obvious way to add up dice of these values.
func totalBySorting(term Term, values []int) int {
	values = slices.Sorted(slices.Values(values))
	if !term.Lowest {
		slices.Reverse(values)
	}
	d, sum := term.die(), 0
	for i, value := range values {
		if i < cmp.Or(term.Keep, term.Count-term.Drop) {
			sum += d.score(value)
		}
	}
	return term.signed(sum)
}

func TestRollDrawsAsRollWithAsks(t *testing.T) {
	rolled, asked, sorted := NewStream(1), NewStream(1), NewStream(1)
	for _, term := range ruledTerms(t) {
		d := term.die()
		lo, hi := term.Bounds()
		for range 10 {
			values := make([]int, term.Count)
			for i := range values {
				values[i] = d.roll(sorted.Roll)
			}
			got, with, want := term.Roll(&rolled), term.RollWith(asked.Roll), totalBySorting(term, values)
			if got != want || with != want || rolled != sorted || asked != sorted || got < lo || got > hi {
				t.Fatalf("%v of %v: Roll %d, RollWith %d, want %d within %d to %d and equal streams", term, values, got, with, want, lo, hi)
			}
		}
	}
}

// valuesByScript rolls a die with every script of faces, but for those that are rarer than 1e-7.
func valuesByScript(d die) map[int]float64 {
	values := map[int]float64{}
	var try func(script []int, chance float64)
	try = func(script []int, chance float64) {
		drawn := 0
		value := d.roll(func(sides int) int {
			if drawn++; drawn > len(script) {
				return drawn%sides + 1
			}
			return script[drawn-1]
		})
		if drawn == len(script) {
			values[value] += chance
		} else if chance > 1e-7 {
			for face := 1; face <= d.sides; face++ {
				try(append(script, face), chance/float64(d.sides))
			}
		}
	}
	try(nil, 1)
	return values
}

func TestDistributionMatchesEveryScript(t *testing.T) {
	dice := map[die]map[int]float64{}
	for i, term := range ruledTerms(t) {
		if term.rules.does(explodes) && i%7 != 0 {
			continue // these take long
		}
		if dice[term.die()] == nil {
			dice[term.die()] = valuesByScript(term.die())
		}
		chances, want, missed := dice[term.die()], map[int]float64{}, 1.0
		possible := slices.Sorted(maps.Keys(chances))
		var fall func(values []int, chance float64)
		fall = func(values []int, chance float64) {
			if len(values) == term.Count {
				want[totalBySorting(term, values)] += chance
				missed -= chance
			} else if chance > 1e-7 {
				for _, value := range possible {
					fall(append(values, value), chance*chances[value])
				}
			}
		}
		fall(nil, 1)
		d, err := DistributionOf([]Term{term}, 0)
		lo, hi := term.Bounds()
		if err != nil || d.Min != lo || d.Max() != hi || missed > 0.01 {
			t.Fatalf("%v: %d to %d, want %d to %d; missed %g; error %v", term, d.Min, d.Max(), lo, hi, missed, err)
		}
		// No chance may be below that of the scripts tried, so the excess is at most what they missed.
		sum := 0.0
		for i, p := range d.P {
			if sum += p; p < want[d.Min+i]-1e-12 {
				t.Fatalf("%v: chance of %d = %g, want %g", term, d.Min+i, p, want[d.Min+i])
			}
		}
		if tight := d.P[0] > 0 && d.P[len(d.P)-1] > 0; !near(sum, 1) || !tight && !term.rules.does(compounds) {
			t.Fatalf("%v: the chances add up to %g; the bounds are possible: %v", term, sum, tight)
		}
	}
}

func TestTheLastExplosionStands(t *testing.T) {
	d, err := DistributionOf([]Term{term(t, "1d2!")}, 0)
	if want := math.Pow(2, -maxExplosions-1); err != nil || d.Max() != 2*(maxExplosions+1) || !near(d.AtLeast(d.Max()), want) {
		t.Errorf("1d2! reaches %d with chance %g, want %g; error %v", d.Max(), d.AtLeast(d.Max()), want, err)
	}
}

func TestDiceWithRulesDoNotAllocate(t *testing.T) {
	for _, text := range []string{"4d6dl1", "5d10r1!cs>=8f2", "1000d6ro1!!kh3"} {
		term := term(t, text)
		if n := testing.AllocsPerRun(5, func() { s := NewStream(1); term.Roll(&s) }); n != 0 {
			t.Errorf("%v allocates %v times", term, n)
		}
	}
}

func TestCostlyRulesAreRefused(t *testing.T) {
	for _, text := range []string{"1000d6!", "1d10000!>5000", "100d100ro1kh90", "2d10000!"} {
		if _, err := DistributionOf([]Term{term(t, text)}, 0); !strings.Contains(fmt.Sprint(err), "than the limit") {
			t.Errorf("%s: error %v", text, err)
		}
	}
}
