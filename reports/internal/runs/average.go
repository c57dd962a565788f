package runs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/sim/result"
)

// Over returns the view with some axes averaged out.
func (v View) Over(axes []string) (View, error) {
	if len(axes) == 0 {
		return v, nil
	}
	if v.Cell != nil {
		return v, errors.New("one cell cannot be averaged; leave out --cell or --over")
	}
	var names []string
	for _, a := range v.Axes {
		names = append(names, a.Name)
	}
	for _, name := range axes {
		if !slices.Contains(names, name) {
			return v, fmt.Errorf("--over: %s", diag.Unknown("axis", name, names))
		}
	}
	return v.averaged(axes), nil
}

// averaged returns a view with a cell for each place on the other axes. It has no expectations,
// as those are about the cells behind it.
func (v View) averaged(over []string) View {
	r := *v.Result
	r.Axes, r.Expectations = slices.DeleteFunc(slices.Clone(v.Axes), func(a result.Axis) bool { return slices.Contains(over, a.Name) }), nil
	if len(r.Axes) == len(v.Axes) {
		return v
	}
	var groups [][]*result.Cell
	for i := range v.Cells {
		place, stride := 0, len(v.Cells)
		for _, a := range v.Axes {
			if stride /= len(a.Values); !slices.Contains(over, a.Name) {
				place = place*len(a.Values) + i/stride%len(a.Values)
			}
		}
		if place == len(groups) {
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], &v.Cells[i])
	}
	r.Cells = make([]result.Cell, len(groups))
	for i, group := range groups {
		r.Cells[i] = averageCell(group, over)
	}
	v.Result, v.whole, v.over = &r, new(v.unaveraged()), appendNew(slices.Clip(v.over), over...)
	return v
}

func (v View) unaveraged() View {
	if v.whole != nil {
		return *v.whole
	}
	return v
}

// Averaging names the axes that are averaged out, as the end of a title.
func (v View) Averaging() string {
	if v.over == nil {
		return ""
	}
	return ", averaged over " + strings.Join(v.over, " and ")
}

func averageCell(group []*result.Cell, over []string) result.Cell {
	first := group[0]
	mean := result.Cell{
		At:     slices.DeleteFunc(slices.Clone(first.At), func(c result.Coordinate) bool { return slices.Contains(over, c.Axis) }),
		Trials: first.Trials, Seats: sameSeats(group),
		Metrics: average(group, func(c *result.Cell) result.Metrics { return c.Metrics }),
		Before:  average(group, func(c *result.Cell) result.Metrics { return c.Before }),
	}
	for _, c := range group {
		mean.Trials = min(mean.Trials, c.Trials)
	}
	return mean
}

// sameSeats returns the seats of each side on which all cells agree.
func sameSeats(cells []*result.Cell) (seats []result.Seat) {
	for _, letter := range []string{"a", "b"} {
		sideOf := func(c *result.Cell) (side []result.Seat) {
			for _, s := range c.Seats {
				if strings.HasPrefix(s.Seat, letter) {
					side = append(side, result.Seat{Seat: s.Seat, Name: s.Name})
				}
			}
			return side
		}
		first := sideOf(cells[0])
		if !slices.ContainsFunc(cells, func(c *result.Cell) bool { return !reflect.DeepEqual(sideOf(c), first) }) {
			seats = append(seats, first...)
		}
	}
	return seats
}

// average averages the intervals too. The cells played the same dice, so their errors need not cancel.
func average(group []*result.Cell, metricsOf func(*result.Cell) result.Metrics) (mean result.Metrics) {
	places := map[string]int{}
	for _, c := range group {
		for _, m := range metricsOf(c) {
			i, known := places[m.Name]
			if !known {
				i, places[m.Name], mean = len(mean), len(mean), append(mean, result.Metric{Name: m.Name})
			}
			mean[i].Estimate = plus(mean[i].Estimate, m.Estimate, 1/float64(len(group)))
		}
	}
	for i := range mean {
		mean[i].Estimate = mean[i].Rounded(result.Exact)
	}
	return mean
}

func plus(sum, e result.Estimate, times float64) result.Estimate {
	return result.Estimate{Value: sum.Value + float64(e.Value*times), Low: sum.Low + float64(e.Low*times), High: sum.High + float64(e.High*times)}
}
