package dice

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func rolls(s Stream, n, sides int) []int {
	faces := make([]int, n)
	for i := range faces {
		faces[i] = s.Roll(sides)
	}
	return faces
}

// Every seeded result depends on these rolls. A change to them goes in the changelog.
func TestStreamIsPinned(t *testing.T) {
	for name, c := range map[string]struct {
		stream Stream
		want   []int
	}{
		"seed 1":        {NewStream(1), []int{125638, 720992, 84063, 486751}},
		"the last seed": {NewStream(math.MaxUint64), []int{563118, 732928, 384908, 169830}},
		"forks":         {NewStream(1).Fork(2).Fork(3), []int{416043, 492952, 76255, 23357}},
		"a long skip":   {NewStream(1).Skip(1 << 40), []int{143888, 689531, 650738, 260689}},
	} {
		if got := rolls(c.stream, len(c.want), 1_000_000); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSkipIsRolling(t *testing.T) {
	s := NewStream(7)
	if got, want := rolls(s.Skip(90), 10, 20), rolls(s, 100, 20)[90:]; !slices.Equal(got, want) {
		t.Errorf("after a skip %v, after rolling %v", got, want)
	}
}

// families makes the streams that a simulation uses side by side.
var families = map[string]func(i uint64) Stream{
	"seeds":          NewStream,
	"forks":          NewStream(1).Fork,
	"forks of seeds": func(i uint64) Stream { return NewStream(i / 64).Fork(i % 64) },
	"forks of forks": func(i uint64) Stream { return NewStream(1).Fork(i / 64).Fork(i % 64) },
	"skips":          func(i uint64) Stream { return NewStream(1).Skip(i << 20) },
	"forks of skips": func(i uint64) Stream { return NewStream(1).Skip(i / 64).Fork(i % 64) },
}

func TestNeighboursShareNoRolls(t *testing.T) {
	for name, stream := range families {
		seen := map[[2]int]uint64{}
		for i := range uint64(4096) {
			faces := rolls(stream(i), 16, math.MaxInt32)
			for at := range len(faces) - 1 {
				run := [2]int(faces[at:])
				if other, repeated := seen[run]; repeated {
					t.Fatalf("%s: streams %d and %d share rolls", name, other, i)
				}
				seen[run] = i
			}
		}
	}
}

func TestNeighboursAreIndependent(t *testing.T) {
	for name, stream := range families {
		var pairs [400]float64
		for i := uint64(0); i < 80_000; i += 2 {
			a, b := stream(i), stream(i+1)
			pairs[(a.Roll(20)-1)*20+b.Roll(20)-1]++
		}
		checkUniform(t, name, pairs[:])
	}
}

func TestSuccessiveRollsAreFairAndIndependent(t *testing.T) {
	s := NewStream(1)
	for _, sides := range []int{2, 6, 7, 20} {
		pairs := make([]float64, sides*sides)
		for range 100_000 {
			pairs[(s.Roll(sides)-1)*sides+s.Roll(sides)-1]++
		}
		checkUniform(t, Term{Count: 2, Sides: sides}.String(), pairs)
	}
}

// checkUniform is Pearson's test, two-sided: counts that are too even fail as well.
func checkUniform(t *testing.T, name string, counts []float64) {
	t.Helper()
	total, statistic := 0.0, 0.0
	for _, n := range counts {
		total += n
	}
	expected := total / float64(len(counts))
	for _, n := range counts {
		statistic += (n - expected) * (n - expected) / expected
	}
	if p := (distuv.ChiSquared{K: float64(len(counts) - 1)}).CDF(statistic); p < 1e-4 || p > 1-1e-4 {
		t.Errorf("%s: chi-squared %.1f over %d counts is at quantile %g", name, statistic, len(counts), p)
	}
}

func TestPeekSumAddsTheNextRolls(t *testing.T) {
	start := NewStream(5)
	s, total := start, 0
	for count := range 50 {
		if got := start.PeekSum(count, 12); got != total {
			t.Fatalf("%dd12 peeks as %d and rolls as %d", count, got, total)
		}
		total += s.Roll(12)
	}
}
