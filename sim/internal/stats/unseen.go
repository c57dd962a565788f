package stats

import (
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
)

// jump returns the size of the events that the trials may have missed. The spread of a
// sample says nothing of those, so every interval of a mean allows for a few.
//
// They are taken to be as large as those that were seen: for an amount its mean weighted
// by size, which is exact if it jumps from 0 by one step. While few were seen, they may
// be as large as the yardstick.
func (s Sample) jump() float64 {
	if s.Certain {
		return 0
	}
	meanSquare := s.Variance + float64(s.Mean*s.Mean)
	size, seen := s.Largest, 0.0
	if s.Kind == Amount && s.Mean > 0 {
		size = meanSquare / s.Mean
	}
	if size > 0 {
		seen = float64(s.N) * meanSquare / (size * size)
	}
	return max(size, max(s.Yardstick, 1)/(1+seen))
}

// Yardsticks say how much one event can plausibly do in a cell: as much as the largest
// mean of its unit. A blow may take all the health that there is, and a condition may last
// the whole fight.
type Yardsticks struct{ points, time float64 }

// Add takes in the mean of one of the cell's metrics. It passes over totals and formulas, so
// that asking for one does not move the interval of another metric.
func (y *Yardsticks) Add(name string, mean float64) {
	switch family, _, _, ofSeat := metric.OfSeat(name); {
	case !ofSeat && name != "duration" && (family == name || family != "health" && family != "pool"):
	case inPoints(name):
		y.points = max(y.points, mean)
	default:
		y.time = max(y.time, mean)
	}
}

// For returns a metric's [Sample.Yardstick].
func (y *Yardsticks) For(name string) float64 {
	switch {
	case metric.IsShare(name):
		return 1
	case name != "duration" && !strings.Contains(name, "."): // a formula, in any unit
		return max(y.points, y.time)
	case inPoints(name):
		return y.points
	}
	return y.time
}

// inPoints tells the metrics that add up points from those that count time, or what takes time.
func inPoints(name string) bool {
	switch word, _, _ := strings.Cut(name, "."); word {
	case "damage", "damage_taken", "damage_per_stamina", "periodic_damage", "overkill", "backlash",
		"healing", "periodic_healing", "health", "health_left", "pool", "left", "pool_left",
		"stamina_spent", "xp":
		return true
	}
	return false
}
