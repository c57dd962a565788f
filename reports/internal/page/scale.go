package page

import (
	"math"
	"strconv"

	"github.com/clipperhouse/displaywidth"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// A percent is a position or length within a chart.
type percent float64

func (p percent) String() string { return p.number() + "%" }

func (p percent) number() string {
	return strconv.FormatFloat(math.Round(float64(p)*100)/100, 'f', -1, 64)
}

// A tick is a label on an axis.
type tick struct {
	At    percent
	Label string
	Minor bool // left out on a narrow screen
}

// A scale maps figures to positions. Its ends are whole steps.
type scale struct {
	low, high, step float64
	upward          bool // SVG counts from the top
}

// newScale returns a scale of about five round steps that covers all finite values.
func newScale(values ...float64) scale {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if !math.IsInf(v, 0) {
			low, high = min(low, v), max(high, v)
		}
	}
	switch {
	case low > high || low == 0 && high == 0:
		low, high = 0, 1
	case high-low < 1e-6*math.Abs(high):
		low, high = min(low, 0), max(high, 0)
	}
	rough := (high - low) / 6
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} { // to 2, 5 and 10
		if step < rough {
			step *= factor
		}
	}
	const slack = 1e-9 // so that rounding adds no step
	return scale{low: math.Floor(low/step+slack) * step, high: math.Ceil(high/step-slack) * step, step: step}
}

func (s scale) vertical() scale {
	s.upward = true
	return s
}

// at returns the position of v, held inside the chart.
func (s scale) at(v float64) percent {
	share := min(max((v-s.low)/(s.high-s.low), 0), 1)
	if s.upward {
		share = 1 - share
	}
	return percent(100 * share)
}

// An extent is a stretch of one axis.
type extent struct{ Start, Length percent }

// End returns where the extent stops.
func (e extent) End() percent { return e.Start + e.Length }

func (s scale) between(a, b float64) extent {
	from, to := s.at(a), s.at(b)
	return extent{min(from, to), max(from, to) - min(from, to)}
}

func (s scale) ticks(unit document.Unit) []tick {
	var ticks []tick
	for i := range int(math.Round((s.high-s.low)/s.step)) + 1 {
		v := (math.Round(s.low/s.step) + float64(i)) * s.step
		ticks = append(ticks, tick{At: s.at(v), Label: tickLabel(v, unit)})
	}
	return ticks
}

func tickLabel(v float64, unit document.Unit) string {
	if unit == document.Share || unit == document.Points {
		v *= 100
	}
	label := strconv.FormatFloat(v, 'g', 9, 64)
	switch {
	case unit == document.Share:
		return label + "%"
	case unit != document.Amount && v > 0:
		return "+" + label
	}
	return label
}

// slot returns the middle of the ith of n equal slots.
func slot(i, n int) percent { return percent(100 * (float64(i) + 0.5) / float64(n)) }

// slotTicks labels as many of a row of slots as there is room for.
func slotTicks(labels []string) []tick {
	const room, narrowRoom, longest = 100, 40, 16 // in characters
	widest := 0
	for _, label := range labels {
		widest = max(widest, min(displaywidth.String(label), longest)+2)
	}
	stride := (len(labels)*widest + room - 1) / room
	narrowStride := stride * ((len(labels)*widest/stride + narrowRoom - 1) / narrowRoom)
	var ticks []tick
	for i := 0; i < len(labels); i += stride {
		ticks = append(ticks, tick{slot(i, len(labels)), displaywidth.TruncateString(labels[i], longest, "…"), i%narrowStride != 0})
	}
	return ticks
}
