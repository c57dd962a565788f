package spar

import (
	"math"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
)

// A Gain adds up paired differences.
type Gain struct{ N, Sum, Squares float64 }

// Add takes one more.
func (g *Gain) Add(d float64) { g.N, g.Sum, g.Squares = g.N+1, g.Sum+d, g.Squares+float64(d*d) }

// Mean returns the mean difference.
func (g Gain) Mean() float64 { return g.Sum / max(g.N, 1) }

// StandardError returns that of the mean.
func (g Gain) StandardError() float64 {
	return math.Sqrt(max(g.Squares-float64(g.Sum*g.Mean()), 0)) / max(g.N, 1)
}

// Beyond reports whether the mean is more than so many standard errors above 0.
func (g Gain) Beyond(errors float64) bool { return g.Mean() > float64(errors*g.StandardError()) }

// A Circuit is some rings in which one role trains. They take turns at its trials.
type Circuit []*Ring

// Work returns that of all the rings.
func (c Circuit) Work() (work int) {
	for _, r := range c {
		work += r.Work
	}
	return work
}

// Fault returns what stopped a fight in any of the rings.
func (c Circuit) Fault() error {
	for _, r := range c {
		if r.Fault != nil {
			return r.Fault
		}
	}
	return nil
}

// Use has a role play by a list in every ring.
func (c Circuit) Use(role Role, list []model.Entry) {
	for _, r := range c {
		r.Use(role, list)
	}
}

// Play plays one trial of some dice. The caller looks at Fault.
func (c Circuit) Play(stream dice.Stream, trial int) Result {
	return c[trial%len(c)].Play(stream.Fork(uint64(trial)))
}

// A Race sets lists against the best so far, all on the same dice.
type Race struct {
	Circuit
	Role  Role
	Dice  dice.Stream
	Score func(Result) float64
	Best  []model.Entry

	scores, tried []float64 // of Best and of the last list tried, by trial
	last          []model.Entry
}

// Try returns the gain of a list over the best, in up to so many fights. It stops early if
// settled, which it asks after each quarter of them, says so.
func (r *Race) Try(list []model.Entry, fights int, settled func(Gain) bool) (g Gain) {
	const looks = 4
	r.tried, r.last = r.tried[:0], list
	for look := 1; look <= looks && r.Fault() == nil; look++ {
		from, to := len(r.tried), (fights*look+looks-1)/looks
		r.scores, r.tried = r.play(r.Best, r.scores, to), r.play(list, r.tried, to)
		for trial := from; trial < min(len(r.tried), len(r.scores)); trial++ {
			g.Add(r.tried[trial] - r.scores[trial])
		}
		if settled != nil && settled(g) {
			break
		}
	}
	return g
}

// Crown makes the last list that was tried the best.
func (r *Race) Crown() { r.Best, r.scores, r.tried = r.last, r.tried, r.scores }

func (r *Race) play(list []model.Entry, scores []float64, to int) []float64 {
	if len(scores) < to {
		r.Use(r.Role, list)
	}
	for len(scores) < to && r.Fault() == nil {
		scores = append(scores, r.Score(r.Play(r.Dice, len(scores))))
	}
	return scores
}
