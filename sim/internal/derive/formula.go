package derive

import (
	"errors"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/internal/tally"
)

// A formula that is no share is kept in millionths, and its size is limited so that those fit a tally.
const (
	millionths = 1_000_000
	maxValue   = 100_000_000
)

// A column is a formula and where it finds the names that it reads.
type column struct {
	metric.Definition
	at    int
	scale float64
	reads []read // without those that cannot occur
}

type read struct {
	name   string
	column int
	scale  float64
}

func (b *builder) addFormula(d metric.Definition) {
	c, sampled := column{Definition: d, scale: millionths}, false
	if d.Share {
		c.scale = 1
	}
	for _, name := range d.Reads() {
		if at, ok := b.find(name); ok {
			c.reads, sampled = append(c.reads, read{name, at, float64(b.Columns[at].Scale)}), sampled || b.sampled[at]
		}
	}
	c.at = b.add(tally.Metric{Name: d.Name, Share: d.Share, Signed: d.Signed, Scale: int64(c.scale)}, sampled)
	b.formulas = append(b.formulas, c)
}

func (c *column) evaluate(row []int64) error {
	value, err := c.Root.Eval(formula.Decimal, func(name string) float64 {
		for _, r := range c.reads {
			if r.name == name {
				return float64(row[r.column]) / r.scale
			}
		}
		return 0
	})
	switch {
	case errors.Is(err, formula.ErrDivisionByZero):
		return c.Fault("%v; say what such a trial counts as, as in if(x > 0, y / x, 0)", err)
	case err != nil:
		return c.Fault("%v", err)
	case math.Abs(value) > maxValue:
		return c.Fault("comes to %g, past the limit of %d; divide it by something", value, maxValue)
	}
	row[c.at] = int64(math.Round(value * c.scale))
	return nil
}

// IsFormula reports whether a column's mean does not follow from those of other columns.
func (s *Sheet) IsFormula(at int) bool {
	return slices.ContainsFunc(s.formulas, func(c column) bool { return c.at == at })
}

// Recipe returns the columns that one is made from, of which none is a formula, and a function
// that works it out from those in a row.
func (s *Sheet) Recipe(at int) (inputs []int, evaluate func(row []int64) (int64, error)) {
	inputs = []int{at}
	var steps []column
	for _, c := range slices.Backward(s.formulas) {
		if !slices.Contains(inputs, c.at) {
			continue
		}
		steps, inputs = append(steps, c), slices.DeleteFunc(inputs, func(input int) bool { return input == c.at })
		for _, r := range c.reads {
			inputs = append(inputs, r.column)
		}
	}
	slices.Sort(inputs)
	return slices.Compact(inputs), func(row []int64) (int64, error) {
		for i := range slices.Backward(steps) {
			if err := steps[i].evaluate(row); err != nil {
				return 0, err
			}
		}
		return row[at], nil
	}
}
