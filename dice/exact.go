package dice

import (
	"fmt"
	"slices"
)

// Limits on an exact distribution.
const (
	maxTotals = 1_000_000     // different totals
	maxSteps  = 2_000_000_000 // multiplications and additions, which take a few seconds
)

// DistributionOf returns the exact distribution of the sum of terms and flat.
//
// Plain dice cost Count steps for each possible total, or about (Keep × Sides)² / 4
// in all if some are dropped. Dice with rules cost about half the square of their
// number of totals. A sum with more than a million totals or two billion steps
// is refused before any work is done.
func DistributionOf(terms []Term, flat int) (Distribution, error) {
	if err := checkCost(terms); err != nil {
		return Distribution{}, err
	}
	d := Distribution{Min: flat, P: []float64{1}}
	for _, t := range terms {
		lo, _ := t.Bounds()
		d.Min += lo
		switch {
		case !t.plain():
			d.P = convolve(d.P, t.unevenChances())
		case t.drops():
			d.P = convolve(d.P, t.keptChances())
		}
	}
	// Plain dice come last: adding one costs the same whatever it is added to.
	for _, t := range terms {
		if t.plain() && !t.drops() {
			d.P = addDice(d.P, t.Count, t.Sides)
		}
	}
	return d, nil
}

func checkCost(terms []Term) error {
	var totals, keptTotals, plainDice, steps int64 = 1, 1, 0, 0
	for _, t := range terms {
		if t.Count < 0 || t.Count > maxTotals || t.Sides < 1 || t.Sides > maxTotals {
			return fmt.Errorf("%v: an exact distribution needs 0 to %d dice of 1 to %[2]d sides", t, maxTotals)
		}
		lo, hi := t.die().scoreBounds()
		spread := int64(t.kept()) * int64(hi-lo)
		if totals += spread; totals > maxTotals {
			return fmt.Errorf("the dice have more totals than the limit of %d for an exact distribution; use fewer or smaller dice", maxTotals)
		}
		switch {
		case !t.plain():
			steps += int64(min(t.unevenSteps(), maxSteps+1))
		case t.drops():
			steps += t.keptSteps()
		default:
			plainDice += int64(t.Count)
			continue
		}
		steps += keptTotals * (spread + 1)
		keptTotals += spread
	}
	if steps+plainDice*totals > maxSteps {
		return fmt.Errorf("the dice take more steps than the limit of %d for an exact distribution; use fewer or smaller dice", int64(maxSteps))
	}
	return nil
}

// convolve returns the chances of the sum of two independent totals.
func convolve(a, b []float64) []float64 {
	sum := make([]float64, len(a)+len(b)-1)
	for i, p := range a {
		if p != 0 {
			addScaled(sum[i:], b, p)
		}
	}
	return sum
}

func addScaled(to, from []float64, scale float64) {
	to = to[:len(from)]
	for i, p := range from {
		to[i] += float64(scale * p)
	}
}

// addDice returns the chances of a total after count more dice.
func addDice(p []float64, count, sides int) []float64 {
	size := len(p) + count*(sides-1)
	p, spare := slices.Grow(p, size-len(p)), make([]float64, size)
	for range count {
		p, spare = addDie(spare, p, sides), p
	}
	return p
}

// addDie returns the chances of a total after one more die, using the room of
// buffer.
//
// Each new chance is the mean of a window of old ones. A running sum would lose
// the small chances of the far tail to cancellation, so p is cut into blocks as
// long as the window, which then is the end of one block and the start of the next.
func addDie(buffer, p []float64, sides int) []float64 {
	out := buffer[:len(p)+sides-1]
	for start := 0; start < len(out); start += sides {
		head := 0.0
		for i := start; i < min(start+sides, len(out)); i++ {
			if i < len(p) {
				head += p[i]
			}
			out[i] = head
		}
	}
	for start := 0; start < len(p); start += sides {
		tail := 0.0
		for i := min(start+sides, len(p)) - 1; i > start; i-- {
			tail += p[i]
			out[i+sides-1] += tail
		}
	}
	for i := range out {
		out[i] /= float64(sides)
	}
	return out
}
