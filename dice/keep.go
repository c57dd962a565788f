package dice

import "slices"

// keptChances returns the chance of each value of a term that drops plain dice,
// from the least value up.
//
// Call the face of the lowest die kept the cut. Given the cut, and that n dice
// are above it, those n are plain dice with Sides-cut faces, and all other kept
// dice show the cut. So the term is a mixture of sums of plain dice, which
// Horner's rule adds up with one more die for each n.
func (t Term) keptChances() []float64 {
	if t.Keep = t.kept(); t.Keep == 0 {
		return []float64{1}
	}
	size := t.Keep*(t.Sides-1) + 1
	chances := make([]float64, size)
	sum, spare := make([]float64, size), make([]float64, size)
	for cut := 1; cut <= t.Sides; cut++ {
		weights := t.cutChances(cut)
		most := t.Keep - 1
		if cut == t.Sides {
			most = 0
		}
		sum = append(sum[:0], weights[most])
		for n := most - 1; n >= 0; n-- {
			// A die above the cut adds at least 1, which frees the first place for n dice.
			size := len(addDie(spare[1:cap(spare)], sum, t.Sides-cut)) + 1
			sum, spare = spare[:size], sum
			sum[0] = weights[n]
		}
		addScaled(chances[t.Keep*(cut-1):], sum, 1)
	}
	// Keeping the lowest mirrors the distribution, and so does subtracting it.
	if t.Lowest != t.Negative {
		slices.Reverse(chances)
	}
	return chances
}

// keptSteps estimates the work of keptChances.
func (t Term) keptSteps() int64 {
	count, sides, keep := int64(t.Count), int64(t.Sides), int64(t.kept())
	return keep*sides*keep*sides/2 + sides*keep*count
}

// cutChances returns, for each n below Keep, the chance that exactly n dice are
// above cut and that the lowest die kept shows it.
func (t Term) cutChances(cut int) []float64 {
	above := binomial(t.Count, float64(t.Sides-cut), float64(cut))[:t.Keep]
	for n := range above {
		enough := 0.0
		for _, p := range binomial(t.Count-n, 1, float64(cut-1))[t.Keep-n:] {
			enough += p
		}
		above[n] *= enough
	}
	return above
}

// binomial returns the chance of each number of hits among n dice with these
// odds of hitting and missing. It works outwards from the likeliest number,
// where nothing can overflow or vanish, and scales the chances to 1 afterwards.
func binomial(n int, hitting, missing float64) []float64 {
	p := make([]float64, n+1)
	mode := min(n, int(float64(n+1)*hitting/(hitting+missing)))
	p[mode] = 1
	for k := mode; k < n; k++ {
		p[k+1] = p[k] * (float64(n-k) * hitting) / (float64(k+1) * missing)
	}
	for k := mode; k > 0; k-- {
		p[k-1] = p[k] * (float64(k) * missing) / (float64(n-k+1) * hitting)
	}
	sum := 0.0
	for _, weight := range p {
		sum += weight
	}
	for k := range p {
		p[k] /= sum
	}
	return p
}
