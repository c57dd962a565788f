package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// SetBaseline gives r a [Review] against a saved audit, which the review calls since. Its Baseline is
// as bad as the worst finding that the saved audit has not, and fails if a win rate has moved beyond noise.
func (r *Result) SetBaseline(saved *Result, since string) error {
	if err := misuse.Nil(r, saved); err != nil {
		return err
	}
	review := &Review{
		Since: since, RulesHash: saved.RulesHash, Verdict: saved.Verdict, Baseline: Pass, Changes: []string{},
		Brought: without(r.Findings, saved.Findings), Mended: without(saved.Findings, r.Findings), Shifts: drifts(saved.rates(), r.rates()),
	}
	if len(review.Brought) > 0 {
		review.Baseline = review.Brought[0].Severity
	}
	if slices.ContainsFunc(review.Shifts, func(s Shift) bool { return s.Seen }) {
		review.Baseline = Fail
	}
	r.Review = review
	return nil
}

// A rate is a win rate, and whose it is.
type rate struct {
	whose Shift // without figures
	result.Estimate
}

func (r *Result) rates() (all []rate) {
	for _, l := range r.Levels {
		for _, s := range l.Standings {
			all = append(all, rate{Shift{Level: l.Level, Name: s.Name}, s.Wins})
		}
		for _, m := range l.Matchups {
			all = append(all, rate{Shift{Level: l.Level, Name: m.A, Foe: m.B}, m.Wins})
		}
	}
	return all
}

// drifts compares the rates that two audits both have. A saved audit keeps no fights to pair, so the
// two are taken to be independent, which can only widen an interval.
func drifts(old, now []rate) (all []Shift) {
	before := map[Shift]result.Estimate{}
	for _, r := range old {
		before[r.whose] = r.Estimate
	}
	quantile := func(alpha float64) float64 { return math.Erfinv(1 - alpha) }
	stricter := quantile(stats.Alpha/float64(max(len(now), 1))) / quantile(stats.Alpha)
	for _, r := range now {
		was, both := before[r.whose]
		if !both || was.Value == r.Value {
			continue
		}
		a, b := was.High-was.Low, r.High-r.Low // math.Hypot differs between platforms
		s, change, reach := r.whose, r.Value-was.Value, math.Sqrt(float64(a*a)+float64(b*b))/2
		s.Before, s.Seen = was.Value, math.Abs(change) > reach*stricter
		s.Change = result.Estimate{Value: change, Low: change - reach, High: change + reach}.Rounded(result.MonteCarlo)
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b Shift) int { return cmp.Compare(math.Abs(b.Change.Value), math.Abs(a.Change.Value)) })
	return all
}
