package stats

import (
	"math"
	"slices"
)

// A Look is a number of trials at which a run may stop, and the error that it may
// spend there. The looks of a run are fixed beforehand and their alphas add up to its
// budget, so by the union bound the interval is valid at whichever look it stops.
type Look struct {
	Trials int64   `json:"trials"`
	Alpha  float64 `json:"alpha"`
}

// Looks returns looks that double from first to last, and share alpha equally.
func Looks(first, last int64, alpha float64) []Look {
	var looks []Look
	for n := max(first, 1); n < last; n *= 2 {
		looks = append(looks, Look{Trials: n})
	}
	looks = append(looks, Look{Trials: last})
	for i := range looks {
		looks[i].Alpha = alpha / float64(len(looks))
	}
	return looks
}

// MostPrecisionLooks is the most looks that PrecisionLooks returns.
const MostPrecisionLooks = 7

// PrecisionLooks returns the looks for narrowing a share to ± halfWidth, with at most
// limit trials.
//
// Wilson's interval is widest at one half, where it reaches ± z/(2√(n+z²)), so the
// last look is known to be enough. Most shares need it, so it gets four fifths of
// alpha and costs a tenth more trials than a single look would. The rest lets
// lopsided shares stop at a half, a quarter and so on, down to a 64th.
func PrecisionLooks(halfWidth float64, limit int64, alpha float64) []Look {
	const (
		earlyLooks   = MostPrecisionLooks - 1
		fewestTrials = 100   // Student's intervals need about this many
		margin       = 1.001 // for the rounding of the bounds
	)
	last := Look{Trials: limit, Alpha: alpha * 4 / 5}
	reach := Z(last.Alpha) / (2 * halfWidth)
	if enough := max(math.Ceil(reach*reach*margin), fewestTrials); enough < float64(limit) {
		last.Trials = int64(enough)
	}
	looks := []Look{last}
	for n := last.Trials / 2; n >= fewestTrials && len(looks) <= earlyLooks; n /= 2 {
		looks = append(looks, Look{Trials: n, Alpha: alpha / 5 / earlyLooks})
	}
	slices.Reverse(looks)
	return looks
}

// LookAt returns the first look of at least n trials, or else the last.
func LookAt(looks []Look, n int64) Look {
	for _, look := range looks {
		if look.Trials >= n {
			return look
		}
	}
	return looks[len(looks)-1]
}
