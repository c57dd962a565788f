package tally

import (
	"cmp"
	"encoding/json"
	"errors"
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
}

// MarshalJSON implements [json.Marshaler].
func (t *Tally) MarshalJSON() ([]byte, error) {
	s := savedTally{Trials: t.trials, Names: t.Names(), Longest: t.durations.longest}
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
	for _, b := range t.durations.sorted() {
		s.Durations = append(s.Durations, [3]int64{b.Count, b.Shortest.Duration, b.Shortest.Trial})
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
	*t = *New(make([]Metric, n))
	t.trials, t.durations.longest = s.Trials, s.Longest
	t.firstWins = [2]example{*cmp.Or(s.FirstWinA, &t.firstWins[0]), *cmp.Or(s.FirstWinB, &t.firstWins[1])}
	for i, name := range s.Names {
		t.metrics[i] = Metric{Name: unique.Make(name).Value(), Share: s.Scales[i] == 0, Scale: max(s.Scales[i], 1)}
		t.totals[i] = total{s.Sums[i], s.Squares[i]}
	}
	for _, b := range s.Durations {
		if b[0] < 1 || b[1] < 0 {
			return errInconsistent
		}
		t.durations.addBin(bin{b[0], example{b[1], b[2]}})
		s.Trials -= b[0]
	}
	if s.Trials != 0 {
		return errInconsistent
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
	*p = *pairUp(s.Base, s.Changed)
	if len(s.Products) != len(p.products) || s.Largest != nil && len(s.Largest) != len(p.largest) {
		return errInconsistent
	}
	p.products = s.Products
	copy(p.largest, s.Largest)
	return nil
}
