package exact

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A solver finds the figures of one cell. One flow gives every mean that adds up, and each formula
// or distribution takes another.
type solver struct {
	plan        *play.Plan
	sheet       *derive.Sheet
	maxStates   int
	interrupted func() error

	plain         *flow
	distributions map[int][]tally.Weighted // by column
}

// A solution is the figures of a cell, and why each of the others is left out.
type solution struct {
	metrics   result.Metrics
	durations *result.Durations
	leftOut   map[string]string
}

func (s *solver) solve() (solution, error) {
	stepper, err := s.plan.NewStepper()
	if err != nil {
		return solution{}, err
	}
	if s.plain, err = run(stepper, len(s.sheet.Columns), s.maxStates, s.interrupted); err != nil {
		return solution{}, err
	}
	s.plain.graph = nil // so that two graphs are never held at once
	derive.AddUp(s.sheet, s.plain.means)
	s.distributions = map[int][]tally.Weighted{play.Duration: s.plain.endings}
	found := solution{durations: tally.Describe(s.plain.endings, s.sheet.Columns[play.Duration].Scale), leftOut: map[string]string{}}
	for _, f := range s.sheet.Figures() {
		if s.sheet.NeedsSampling(f.Of) {
			found.leftOut[f.Name] = "it depends on the order or the times of events, which exact answers forget"
			continue
		}
		switch e, err := s.figure(f); {
		case errors.Is(err, errTooLarge):
			found.leftOut[f.Name] = "keeping count of what it reads takes too many states"
		case err != nil:
			return solution{}, err
		default:
			found.metrics = append(found.metrics, result.Metric{Name: f.Name, Estimate: e.Rounded(result.Exact)})
		}
	}
	return found, nil
}

func (s *solver) figure(f tally.View) (result.Estimate, error) {
	m := s.sheet.Columns[f.Of]
	switch {
	case f.Percent != 0:
		points, err := s.distribution(f.Of)
		if err != nil {
			return result.Estimate{}, err
		}
		value := float64(tally.Percentile(points, f.Percent)) / float64(m.Scale)
		return result.Estimate{Value: value, Low: value, High: value}, nil
	case s.sheet.IsFormula(f.Of):
		tracked, err := s.track(f.Of, nil)
		if err != nil {
			return result.Estimate{}, err
		}
		return estimate(m, tracked.means[firstTracked], tracked.dropped), nil
	}
	return estimate(m, s.plain.means[f.Of], s.plain.dropped), nil
}

func (s *solver) distribution(column int) ([]tally.Weighted, error) {
	if points, known := s.distributions[column]; known {
		return points, nil
	}
	places := map[int64]int{}
	tracked, err := s.track(column, places)
	if err != nil {
		return nil, err
	}
	for _, value := range slices.Sorted(maps.Keys(places)) {
		if place := places[value]; place < len(tracked.means) && tracked.means[place] > 0 { // the scout may have met it alone
			s.distributions[column] = append(s.distributions[column], tally.Weighted{Sample: value, Weight: tracked.means[place]})
		}
	}
	return s.distributions[column], nil
}

func (s *solver) track(column int, places map[int64]int) (*flow, error) {
	stepper, err := s.plan.NewStepper()
	if err != nil {
		return nil, err
	}
	t := newTracker(stepper, s.sheet, column)
	t.places = places
	tracked, err := run(t, firstTracked+1, s.maxStates, s.interrupted)
	return tracked, cmp.Or(err, t.err)
}

// estimate bounds a mean that leaves out fights of some chance.
func estimate(m tally.Metric, mean, dropped float64) result.Estimate {
	value, doubt := mean/float64(m.Scale), dropped*tally.MaxSample/float64(m.Scale)
	if m.Signed {
		return result.Estimate{Value: value, Low: value - doubt, High: value + doubt}
	}
	if value = max(value, 0); m.Share {
		value, doubt = min(value, 1), dropped
	}
	return result.Estimate{Value: value, Low: max(value-doubt, 0), High: value + doubt}
}

// leaveOut takes from every cell what any had to leave out, as an absent metric would count as 0,
// and warns of those that were wanted.
func leaveOut(r *result.Result, leftOut map[string]string, wanted *metric.Wanted) {
	for i := range r.Cells {
		r.Cells[i].Metrics = slices.DeleteFunc(r.Cells[i].Metrics, func(m result.Metric) bool { return leftOut[m.Name] != "" })
	}
	for _, name := range slices.Sorted(maps.Keys(leftOut)) {
		if _, defined := wanted.Lookup(name); defined || slices.Contains(wanted.Named, name) {
			r.Warnings = append(r.Warnings, result.Warning{
				Kind: result.WarnLeftOut, Subject: name, Message: name + " is left out: " + leftOut[name] + "; sample it instead",
			})
		}
	}
}
