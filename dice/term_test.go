package dice

import (
	"math"
	"slices"
	"testing"
)

func TestTotalAndBoundsMatchBruteForce(t *testing.T) {
	for _, term := range smallTerms(4, 5) {
		least, greatest := math.MaxInt, math.MinInt
		eachFall(term, nil, func(faces []int) {
			want, before := sortedTotal(term, faces), slices.Clone(faces)
			if got := term.Total(faces); got != want || !slices.Equal(faces, before) {
				t.Fatalf("%v of %v = %d, want %d and the faces untouched", term, before, got, want)
			}
			least, greatest = min(least, want), max(greatest, want)
		})
		if lo, hi := term.Bounds(); lo != least || hi != greatest {
			t.Errorf("%v: bounds %d to %d, want %d to %d", term, lo, hi, least, greatest)
		}
	}
}

func TestRollDrawsEachDieOnceInOrder(t *testing.T) {
	rolled, drawn := NewStream(1), NewStream(1)
	for _, term := range append(smallTerms(6, 8), Term{Count: 2 * MaxCount, Sides: MaxSides, Keep: 700}) {
		faces := make([]int, term.Count)
		for i := range faces {
			faces[i] = drawn.Roll(term.Sides)
		}
		if got, want := term.Roll(&rolled), sortedTotal(term, faces); got != want || rolled != drawn {
			t.Fatalf("%v rolled %d, want %d and the same stream after", term, got, want)
		}
	}
}

func TestRollDoesNotAllocate(t *testing.T) {
	for _, term := range []Term{{Count: 2, Sides: 6}, {Count: MaxCount, Sides: 6, Keep: 3}} {
		if n := testing.AllocsPerRun(10, func() { s := NewStream(1); term.Roll(&s) }); n != 0 {
			t.Errorf("%v allocates %v times", term, n)
		}
	}
}

func TestDoubledDice(t *testing.T) {
	for _, c := range []struct {
		text     string
		min, max int
		mean     float64
	}{{"2d6+3", 7, 27, 17}, {"d10", 2, 20, 11}} {
		e, err := Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		e.Dice[0].Count *= 2
		d, err := DistributionOf(e.Dice, e.Flat)
		if err != nil || d.Min != c.min || d.Max() != c.max || !near(d.Mean(), c.mean) {
			t.Errorf("%+v: got %d to %d, mean %v, error %v", c, d.Min, d.Max(), d.Mean(), err)
		}
	}
}

func TestMeansOfHalvedAndFlooredDice(t *testing.T) {
	for _, c := range []struct {
		text   string
		adjust func(total int) int
		want   float64
	}{
		{"2d6", func(n int) int { return n / 2 }, 3.25},
		{"2d6", func(n int) int { return (n + 1) / 2 }, 3.75},
		{"1d4-5", func(n int) int { return max(n, 0) }, 0},
	} {
		d, mean := distribution(t, c.text), 0.0
		for i, p := range d.P {
			mean += p * float64(c.adjust(d.Min+i))
		}
		if !near(mean, c.want) {
			t.Errorf("%s: mean %v, want %v", c.text, mean, c.want)
		}
	}
}

func BenchmarkRoll(b *testing.B) {
	for _, term := range []Term{{Count: 2, Sides: 6}, {Count: 4, Sides: 6, Keep: 3}} {
		b.Run(term.String(), func(b *testing.B) {
			s := NewStream(1)
			for b.Loop() {
				term.Roll(&s)
			}
		})
	}
}
