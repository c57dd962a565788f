package model

import (
	"maps"
	"math"
	"slices"
)

// MaxLevel is the highest level that any rules can reach.
const MaxLevel = 1000

// A Curve is a number that depends on level. Formulas read it as curve.ID.
type Curve struct {
	Kind     string          `toml:"kind,required" enum:"constant linear power geometric steps piecewise"`
	Base     float64         `toml:"base"`                        // the value at level 1
	PerLevel float64         `toml:"per_level"`                   // linear: base + per_level × (level - 1)
	Exponent float64         `toml:"exponent" min:"-16" max:"16"` // power: base × level ^ exponent
	Ratio    float64         `toml:"ratio" min:"0"`               // geometric: base × ratio ^ (level - 1)
	Points   map[int]float64 `toml:"points"`                      // steps and piecewise; written level_N
	Round    string          `toml:"round" enum:"down nearest up"`
	Minimum  float64         `toml:"minimum" default:"-1e9" limit:"1e9"`
	Maximum  float64         `toml:"maximum" default:"1e9" limit:"1e9"`
	Notes

	ByLevel []float32 `toml:"-"` // from level 1; the last entry holds from there on
}

// At returns the value at a level.
func (c *Curve) At(level int) float32 { return c.ByLevel[min(max(level, 1), len(c.ByLevel))-1] }

// tabulate fills ByLevel.
func (c *Curve) tabulate() {
	levels := slices.Sorted(maps.Keys(c.Points))
	values := make([]float32, MaxLevel)
	for i := range values {
		values[i] = float32(min(max(Rounded(c.exact(i+1, levels), c.Round), c.Minimum), c.Maximum))
	}
	for len(values) > 1 && values[len(values)-1] == values[len(values)-2] {
		values = values[:len(values)-1]
	}
	c.ByLevel = values
}

// Rounded rounds v "down", "up" or to the "nearest" whole number. Whatever the way,
// it first keeps six decimals, or binary noise would take 100 × 1.15 down to 114.
func Rounded(v float64, way string) float64 {
	v = math.Round(v*1e6) / 1e6
	switch way {
	case "down":
		return math.Floor(v)
	case "nearest":
		return math.Round(v)
	case "up":
		return math.Ceil(v)
	}
	return v
}

func (c *Curve) exact(level int, levels []int) float64 {
	switch {
	case len(levels) > 0:
		return c.between(level, levels)
	case c.Kind == "linear":
		return c.Base + float64(c.PerLevel*float64(level-1))
	case c.Kind == "power":
		return c.Base * power(float64(level), c.Exponent)
	case c.Kind == "geometric" && c.Base != 0: // or 0 × an overflow is NaN
		return c.Base * power(c.Ratio, float64(level-1))
	}
	return c.Base
}

// between reads the points, which are at the given levels and hold beyond both ends.
func (c *Curve) between(level int, levels []int) float64 {
	next, _ := slices.BinarySearch(levels, level+1)
	from := levels[max(next-1, 0)]
	if c.Kind == "steps" || next == 0 || next == len(levels) {
		return c.Points[from]
	}
	to := levels[next]
	return c.Points[from] + (c.Points[to]-c.Points[from])*float64(level-from)/float64(to-from)
}

// power uses only operations that every platform rounds alike, as math.Pow does not.
func power(x, exponent float64) float64 {
	if exponent < 0 {
		return 1 / power(x, -exponent)
	}
	whole, fraction := math.Modf(exponent)
	result := 1.0
	for n, square := int(whole), x; n > 0; n, square = n/2, square*square {
		if n%2 == 1 {
			result *= square
		}
	}
	for root := math.Sqrt(x); fraction > 0; root = math.Sqrt(root) {
		var bit float64
		if bit, fraction = math.Modf(2 * fraction); bit == 1 {
			result *= root
		}
	}
	return result
}
