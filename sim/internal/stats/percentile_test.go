package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func uniformSample(random *rand.Rand, n int, percent float64) Sample {
	values := make([]float64, n)
	for i := range values {
		values[i] = random.Float64()
	}
	slices.Sort(values)
	s := &Spread{Percent: percent}
	for _, v := range values {
		s.Points = append(s.Points, Point{v, 1})
	}
	return s.Sample()
}

func TestAPercentileIsCoveredAsOftenAsClaimed(t *testing.T) {
	const studies = 1000
	random := rand.New(rand.NewPCG(1, 1))
	for _, percent := range []float64{5, 50, 95} {
		plain, strict := 0, 0
		for range studies {
			s := uniformSample(random, 300, percent)
			if e := s.Interval(Alpha); e.Low > percent/100 || e.High < percent/100 {
				plain++
			}
			if e := s.Strict(Alpha); e.Low > percent/100 || e.High < percent/100 {
				strict++
			}
		}
		if plain < 15 || plain > 70 || strict > plain {
			t.Errorf("p%v: %d plain and %d strict intervals of %d missed", percent, plain, strict, studies)
		}
	}
}

func TestTooFewTrialsLeaveAPercentileOpen(t *testing.T) {
	s := uniformSample(rand.New(rand.NewPCG(1, 1)), 20, 95)
	if s.Mean != s.Spread.Points[18].Value || s.Strict(Alpha).High != Unbounded || NewLevel(Alpha, 20).Bounds(s) || s.Interval(Alpha).High > 1 {
		t.Errorf("got %v and %v", s.Interval(Alpha), s.Strict(Alpha))
	}
}
