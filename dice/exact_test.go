package dice

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"
)

func distribution(t testing.TB, text string) Distribution {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	d, err := DistributionOf(e.Dice, e.Flat)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-11*math.Abs(want) }

// eachFall calls visit with every way in which the dice of a term can fall.
func eachFall(term Term, faces []int, visit func(faces []int)) {
	if len(faces) == term.Count {
		visit(faces)
		return
	}
	for face := 1; face <= term.Sides; face++ {
		eachFall(term, append(faces, face), visit)
	}
}

// sortedTotal is the obvious way to value a term.
func sortedTotal(term Term, faces []int) int {
	faces = slices.Sorted(slices.Values(faces))
	if !term.Lowest {
		slices.Reverse(faces)
	}
	if term.Keep > 0 {
		faces = faces[:term.Keep]
	}
	sum := 0
	for _, face := range faces {
		sum += face
	}
	if term.Negative {
		return -sum
	}
	return sum
}

func bruteForce(terms []Term) (ways map[int]float64, all float64) {
	ways, all = map[int]float64{0: 1}, 1
	for _, term := range terms {
		next := map[int]float64{}
		eachFall(term, nil, func(faces []int) {
			value := sortedTotal(term, faces)
			for total, n := range ways {
				next[total+value] += n
			}
		})
		ways, all = next, all*math.Pow(float64(term.Sides), float64(term.Count))
	}
	return ways, all
}

func smallTerms(maxCount, maxSides int) []Term {
	var terms []Term
	for count := 1; count <= maxCount; count++ {
		for sides := 1; sides <= maxSides; sides++ {
			for keep := 0; keep <= count; keep++ {
				for flags := range 4 {
					terms = append(terms, Term{Count: count, Sides: sides, Keep: keep, Lowest: flags&1 != 0, Negative: flags&2 != 0})
				}
			}
		}
	}
	return terms
}

func TestDistributionMatchesBruteForce(t *testing.T) {
	terms := smallTerms(5, 6)
	var sums [][]Term
	for _, term := range terms {
		sums = append(sums, []Term{term})
	}
	terms = smallTerms(3, 5)
	s := NewStream(1)
	pick := func() Term { return terms[s.Roll(len(terms))-1] }
	for range 300 {
		sums = append(sums, []Term{pick(), pick(), pick()})
	}
	for _, sum := range sums {
		const flat = 7
		d, err := DistributionOf(sum, flat)
		ways, all := bruteForce(sum)
		if err != nil || len(d.P) != len(ways) {
			t.Fatalf("%v: %d totals, want %d; error %v", sum, len(d.P), len(ways), err)
		}
		for i, p := range d.P {
			if want := ways[d.Min+i-flat] / all; !near(p, want) {
				t.Fatalf("%v: chance of %d = %g, want %g", sum, d.Min+i, p, want)
			}
		}
	}
}

func TestFarTailsKeepTheirPrecision(t *testing.T) {
	d := distribution(t, "100d6")
	for _, end := range []int{0, len(d.P) - 1} {
		if want := math.Pow(6, -100); !near(d.P[end], want) {
			t.Errorf("100d6: chance of %d = %g, want %g", d.Min+end, d.P[end], want)
		}
	}
	if got, want := d.AtLeast(599), 101*math.Pow(6, -100); !near(got, want) {
		t.Errorf("100d6: chance of at least 599 = %g, want %g", got, want)
	}
	if got, want := distribution(t, "20d20kh10").P[0], math.Pow(20, -20); !near(got, want) {
		t.Errorf("20d20kh10: chance of 10 = %g, want %g", got, want)
	}
}

func TestLargePoolsAddUp(t *testing.T) {
	// The highest k dice and the lowest n-k are together all n.
	for _, c := range [][3]string{
		{"20d20kh10", "20d20kl10", "20d20"},
		{"1000d6kh300", "1000d6kl700", "1000d6"},
		{"100d100kh1", "100d100kl99", "100d100"},
	} {
		high, low, all := distribution(t, c[0]), distribution(t, c[1]), distribution(t, c[2])
		if !near(high.Mean()+low.Mean(), all.Mean()) {
			t.Errorf("means of %q: %g + %g is not %g", c, high.Mean(), low.Mean(), all.Mean())
		}
	}
}

func TestSummaries(t *testing.T) {
	for _, c := range []struct {
		text             string
		min, median, max int
		mean             float64
	}{
		{"5", 5, 5, 5, 5},
		{"1d6", 1, 3, 6, 3.5},
		{"d%", 1, 50, 100, 50.5},
		{"1d20−2", -1, 8, 18, 8.5},
		{"1d4-1d4", -3, 0, 3, 0},
		{"2d20kh1", 1, 15, 20, 13.825},
		{"2d20kl1", 1, 6, 20, 7.175},
		{"4d6kh3", 3, 12, 18, 15869.0 / 1296},
		{"1000d6", 1000, 3500, 6000, 3500},
	} {
		d := distribution(t, c.text)
		if d.Min != c.min || d.Percentile(50) != c.median || d.Max() != c.max || math.Abs(d.Mean()-c.mean) > 1e-10 {
			t.Errorf("%s: min %d, median %d, max %d, mean %v; want %v", c.text, d.Min, d.Percentile(50), d.Max(), d.Mean(), c)
		}
		if d.Percentile(0) != c.min || d.Percentile(100) != c.max || d.AtLeast(c.min) != 1 || d.AtLeast(c.max+1) != 0 {
			t.Errorf("%s: wrong at its ends", c.text)
		}
	}
}

func TestPercentilesAtExactTies(t *testing.T) {
	d := distribution(t, "d%")
	for percent := 1; percent <= 100; percent++ {
		if got := d.Percentile(float64(percent)); got != percent {
			t.Errorf("percentile %d of d%% = %d", percent, got)
		}
	}
}

// A platform that fused a multiplication with an addition would change these bits.
func TestDistributionIsPinned(t *testing.T) {
	d, sum := distribution(t, "20d20kh10-5d8kl2+30d6"), crc32.NewIEEE()
	if err := binary.Write(sum, binary.LittleEndian, append(d.P, d.Mean(), d.AtLeast(250))); err != nil {
		t.Fatal(err)
	}
	if got, want := sum.Sum32(), uint32(0x70de3068); got != want {
		t.Errorf("checksum %#x, want %#x", got, want)
	}
}

func TestDistributionLimits(t *testing.T) {
	for want, term := range map[string]Term{
		"more totals than the limit of 1000000":   {Count: 1000, Sides: 10000},
		"more steps than the limit of 2000000000": {Count: 1000, Sides: 1000, Keep: 500},
		"1d0: an exact distribution needs":        {Count: 1},
	} {
		if _, err := DistributionOf([]Term{term}, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: error %v, want %q", term, err, want)
		}
	}
}

func BenchmarkDistribution(b *testing.B) {
	for _, text := range []string{"2d6", "4d6kh3", "100d6", "20d20kh10", "100d100kh50"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				distribution(b, text)
			}
		})
	}
}
