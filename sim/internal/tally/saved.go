package tally

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"unique"
)

var errInconsistent = errors.New("a tally does not add up")

// savedTally is a Tally in a shard or a checkpoint. Its lists of metrics run in step.
type savedTally struct {
	Trials    int64      `json:"trials"`
	Names     []string   `json:"names"`
	Scales    []int64    `json:"scales"` // 0 for a share
	Sums      []wide     `json:"sums"`
	Squares   []wide     `json:"squares"`
	Durations [][3]int64 `json:"duration_bins"` // count, shortest duration and its trial, for each bin
	Longest   example    `json:"longest"`
	FirstWinA *example   `json:"first_win_a,omitempty"`
	FirstWinB *example   `json:"first_win_b,omitempty"`

	Views   []View         `json:"views,omitempty"`
	Watched []savedWatched `json:"watched,omitempty"`
}

type savedWatched struct {
	Metric  int        `json:"metric"`
	Signed  bool       `json:"signed,omitempty"`
	Largest int64      `json:"largest"`
	Bins    [][3]int64 `json:"bins,omitempty"`
}

func (s *spread) saved() (bins [][3]int64) {
	for _, b := range s.sorted() {
		bins = append(bins, [3]int64{b.Count, b.Least.Sample, b.Least.Trial})
	}
	return bins
}

// restore reports whether the bins hold so many trials.
func (s *spread) restore(bins [][3]int64, trials int64, signed bool) bool {
	for _, b := range bins {
		if b[0] < 1 || b[1] < 0 && !signed {
			return false
		}
		s.addBin(bin{b[0], example{b[1], b[2]}})
		trials -= b[0]
	}
	return trials == 0
}

// MarshalJSON implements [json.Marshaler].
func (t *Tally) MarshalJSON() ([]byte, error) {
	s := savedTally{Trials: t.trials, Names: t.Names()[:len(t.metrics)], Durations: t.durations.saved(), Longest: t.durations.greatest, Views: t.views}
	for side, saved := range []**example{&s.FirstWinA, &s.FirstWinB} {
		if t.firstWins[side].Trial != noTrial {
			*saved = &t.firstWins[side]
		}
	}
	for i, m := range t.metrics {
		if m.Share {
			m.Scale = 0
		}
		sums := t.total(i)
		s.Scales, s.Sums, s.Squares = append(s.Scales, m.Scale), append(s.Sums, sums.sum), append(s.Squares, sums.squares)
	}
	for _, w := range t.watched {
		saved := savedWatched{Metric: w.metric, Signed: t.metrics[w.metric].Signed, Largest: w.largest}
		if w.spread != nil {
			saved.Bins = w.spread.saved()
		}
		s.Watched = append(s.Watched, saved)
	}
	return json.Marshal(s)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Tally) UnmarshalJSON(data []byte) error {
	var s savedTally
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	n := len(s.Names)
	if n <= duration || len(s.Scales) != n || len(s.Sums) != n || len(s.Squares) != n {
		return errInconsistent
	}
	metrics := make([]Metric, n)
	for i, name := range s.Names {
		signed := slices.ContainsFunc(s.Watched, func(w savedWatched) bool { return w.Metric == i && w.Signed })
		metrics[i] = Metric{Name: unique.Make(name).Value(), Share: s.Scales[i] == 0, Signed: signed, Scale: max(s.Scales[i], 1)}
	}
	for i, v := range s.Views {
		if s.Views[i].Name = unique.Make(v.Name).Value(); v.Of < 0 || v.Of >= n || v.Percent < 0 || v.Percent >= 100 {
			return errInconsistent
		}
	}
	*t = *New(metrics, s.Views...)
	t.trials, t.durations.greatest = s.Trials, s.Longest
	t.firstWins = [2]example{*cmp.Or(s.FirstWinA, &t.firstWins[0]), *cmp.Or(s.FirstWinB, &t.firstWins[1])}
	for i := range t.totals {
		t.totals[i] = total{s.Sums[i], s.Squares[i]}
	}
	if !t.durations.restore(s.Durations, s.Trials, false) || len(s.Watched) != len(t.watched) {
		return errInconsistent
	}
	for i, saved := range s.Watched {
		w := &t.watched[i]
		if w.largest = saved.Largest; w.metric != saved.Metric || w.spread != nil && !w.spread.restore(saved.Bins, s.Trials, saved.Signed) {
			return errInconsistent
		}
	}
	return nil
}

type savedPaired struct {
	Base     *Tally `json:"base"`
	Changed  *Tally `json:"changed"`
	Products []wide `json:"products"`
	// Largest is absent from the shards of version 0.1.0. The yardsticks then stand in for it.
	Largest []float64 `json:"largest"`
}

// MarshalJSON implements [json.Marshaler].
func (p *Paired) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedPaired{p.Base, p.Changed, p.products, p.largest})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Paired) UnmarshalJSON(data []byte) error {
	var s savedPaired
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.Base == nil || s.Changed == nil || s.Base.trials != s.Changed.trials {
		return errInconsistent
	}
	*p = *Pair(s.Base, s.Changed)
	if len(s.Products) != len(p.products) || s.Largest != nil && len(s.Largest) != len(p.largest) {
		return errInconsistent
	}
	p.products = s.Products
	copy(p.largest, s.Largest)
	return nil
}
