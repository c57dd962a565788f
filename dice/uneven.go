package dice

import "slices"

// unevenChances returns the chance of each value of a term whose dice have
// rules, from the least value up.
func (t Term) unevenChances() []float64 {
	d := t.die()
	values := d.valueChances()
	var total Distribution
	if t.drops() {
		total = t.keptUneven(values)
	} else {
		var scores Distribution
		for i, p := range values.P {
			scores.mixIn(certain(d.score(values.Min+i)), p)
		}
		total = certain(0)
		for range t.Count {
			total = scores.plus(total)
		}
	}
	lo, hi := d.scoreBounds()
	all := Distribution{Min: lo * t.kept(), P: make([]float64, (hi-lo)*t.kept()+1)}
	all.mixIn(total, 1)
	if t.Negative {
		slices.Reverse(all.P)
	}
	return all.P
}

// unevenSteps estimates the work of unevenChances.
func (t Term) unevenSteps() float64 {
	d := t.die()
	lo, hi := d.scoreBounds()
	count, kept, scores, values, steps := float64(t.Count), float64(t.kept()), float64(hi-lo+1), float64(t.Sides), 0.0
	if d.does(explodes) && !d.countsEachRoll() {
		steps = maxExplosions * maxExplosions / 2 * float64(max(d.explode.among(t.Sides), 1)) * values
		values *= maxExplosions + 1
	}
	if t.drops() {
		return steps + values*kept*(kept*kept*scores/2+scores+10*count)
	}
	return steps + count*count*scores*scores/2
}

// valueChances returns the distribution of the value of one die.
func (d *die) valueChances() Distribution {
	var stopping, exploding, values Distribution
	for face := 1; face <= d.sides; face++ {
		part := &stopping
		if d.explodesOn(face) {
			part = &exploding
		}
		part.mixIn(certain(d.worth(face)), d.faceChance(face))
	}
	sofar := certain(0) // of the rolls that have exploded every time
	for range maxExplosions + 1 {
		values.mixIn(sofar.plus(stopping), 1)
		sofar = sofar.plus(exploding)
	}
	values.mixIn(sofar, 1)
	return values
}

// keptUneven returns the distribution of the score of the dice that are kept.
//
// It goes through the values from the best to the worst. Each die that has not
// shown a better one shows this one by the same chance, so how many do is
// binomial. placed[n] is the score so far when n dice have, and more are wanted.
func (t Term) keptUneven(values Distribution) Distribution {
	d, keep := t.die(), t.kept()
	type step struct {
		score         int
		chance, worse float64
	}
	var steps []step
	worse := 0.0
	for i := range values.P {
		if t.Lowest {
			i = len(values.P) - 1 - i
		}
		if p := values.P[i]; p > 0 {
			steps = append(steps, step{d.score(values.Min + i), p, worse})
			worse += p
		}
	}
	placed := make([]Distribution, keep+1)
	placed[0] = certain(0)
	for _, s := range slices.Backward(steps) {
		for n := keep - 1; n >= 0; n-- {
			shown := binomial(t.Count-n, s.chance, s.worse)
			for more := len(shown) - 1; more > keep-n; more-- {
				shown[more-1] += shown[more]
			}
			for more := 1; more <= keep-n; more++ {
				placed[n+more].mixIn(Distribution{placed[n].Min + more*s.score, placed[n].P}, shown[more])
			}
			for i := range placed[n].P {
				placed[n].P[i] *= shown[0]
			}
		}
	}
	return placed[keep]
}

func certain(total int) Distribution { return Distribution{total, []float64{1}} }

// plus returns the chances of the sum of two independent totals. Either may be
// part of a distribution, or empty.
func (d Distribution) plus(e Distribution) Distribution {
	if len(d.P) == 0 || len(e.P) == 0 {
		return Distribution{}
	}
	return Distribution{d.Min + e.Min, convolve(d.P, e.P)}
}

// mixIn adds the chances of e, times weight, to those of d, which grows to hold them.
func (d *Distribution) mixIn(e Distribution, weight float64) {
	if len(e.P) == 0 || weight == 0 {
		return
	}
	if len(d.P) == 0 {
		d.Min = e.Min
	}
	if e.Min < d.Min {
		d.Min, d.P = e.Min, append(make([]float64, d.Min-e.Min, d.Max()-e.Min+1), d.P...)
	}
	d.P = append(d.P, make([]float64, max(e.Max()-d.Max(), 0))...)
	addScaled(d.P[e.Min-d.Min:], e.P, weight)
}
