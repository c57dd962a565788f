package dice

// A Distribution holds the chance of each total: P[i] is that of Min+i.
// Chances too small for a float64, such as that of 1000 sixes, are 0.
type Distribution struct {
	Min int
	P   []float64
}

// Max returns the greatest total.
func (d Distribution) Max() int { return d.Min + len(d.P) - 1 }

// Mean returns the expected total.
func (d Distribution) Mean() float64 {
	// Pairing the totals about the middle makes the mean of symmetric dice exact.
	skew := 0.0
	for lo, hi := 0, len(d.P)-1; lo < hi; lo, hi = lo+1, hi-1 {
		skew += float64(float64(hi-lo) * (d.P[hi] - d.P[lo]))
	}
	return float64(d.Min) + (float64(len(d.P)-1)+skew)/2
}

// AtLeast returns the chance that the total is n or more.
func (d Distribution) AtLeast(n int) float64 {
	if n <= d.Min {
		return 1
	}
	chance := 0.0
	for total := d.Max(); total >= n; total-- {
		chance += d.P[total-d.Min]
	}
	return min(chance, 1)
}

// Percentile returns the least total that at least percent in 100 rolls do not
// exceed. Percentile(50) is the median.
func (d Distribution) Percentile(percent float64) int {
	if percent >= 100 {
		return d.Max()
	}
	const slack = 1e-12 // so that rounding cannot break an exact tie, as for the median of 1d6
	wanted, chance := percent/100*(1-slack), 0.0
	for i, p := range d.P {
		if chance += p; chance >= wanted {
			return d.Min + i
		}
	}
	return d.Max()
}
