package batch

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/progress"
	"github.com/balancelab/balancelab/internal/wildcard"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

type door = inside.Door[internals]

var _ = Options{}.door // or the linter, which sees no caller of inside.Of, finds all behind it unused

// internals is what [inside.Of] returns for any [Options]. It is the command's way to what sim/internal compiles.
type internals struct{}

// Vet looks for slips in the names of metrics, without playing a fight. It fails if one that is asked for is in
// no cell of s, nor of base if there is one to compare with, and warns of each expectation that no fight could
// decide. An exact result leaves some metrics out.
func (internals) Vet(ctx context.Context, s, base *scenarios.Scenario, metrics []string, exact bool) (warnings []rules.Diagnostic, err error) {
	show, end := progress.Start(ctx, "Setting up")
	defer end()
	s = inside.Of(s).Asking(metrics...)
	c := &catalogue{exact: exact, sampled: map[string]bool{}, wanted: slices.Clone(metrics), show: show}
	head := summary.Header(s, 0, result.MonteCarlo)
	next := 0 // the first cell that is not in the catalogue
	slips, err := summary.Slips(ctx, head, head.Expectations, s.Len(), func(cell int) ([]string, error) {
		next = cell + 1
		return c.add(s, head.Axes, cell)
	})
	if err != nil {
		return nil, err
	}
	for i, e := range s.Expectations() {
		if slips[i] != "" {
			warnings = append(warnings, rules.Diagnostic{File: e.File, Line: e.Line, Path: "expect", Message: slips[i]})
		}
	}
	if err := c.search(ctx, s, next); err != nil {
		return nil, err
	}
	if base != nil {
		if err := c.search(ctx, inside.Of(base).Asking(metrics...), 0); err != nil {
			return nil, err
		}
	}
	return warnings, c.lack()
}

// A catalogue holds the metrics of the cells that have been compiled so far.
type catalogue struct {
	exact   bool
	names   []string        // that the result will have
	sampled map[string]bool // that it would have if it were not exact
	wanted  []string        // the patterns that no name fits yet
	show    func(done, total int64)
}

// search adds cells, from the one given, for as long as a metric is wanted.
func (c *catalogue) search(ctx context.Context, s *scenarios.Scenario, cell int) error {
	for axes := summary.Header(s, 0, result.MonteCarlo).Axes; cell < s.Len() && len(c.wanted) > 0; cell++ {
		if _, err := c.add(s, axes, cell); cmp.Or(err, ctx.Err()) != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return nil
}

// add returns the metrics that are new in a cell.
func (c *catalogue) add(s *scenarios.Scenario, axes []result.Axis, cell int) (added []string, err error) {
	c.show(int64(cell), int64(s.Len()))
	sheet, err := summary.Sheet(s, axes, cell)
	if err != nil {
		return nil, err
	}
	for _, m := range sheet.Figures() {
		if c.sampled[m.Name] {
			continue
		}
		c.sampled[m.Name], added = true, append(added, m.Name)
		if !c.exact || !sheet.NeedsSampling(m.Of) {
			c.names = append(c.names, m.Name)
			c.wanted = slices.DeleteFunc(c.wanted, func(pattern string) bool { return wildcard.Matches(pattern, m.Name) })
		}
	}
	return added, nil
}

// lack explains the first metric that is still wanted, if any is.
func (c *catalogue) lack() error {
	if len(c.wanted) == 0 {
		return nil
	}
	for name := range c.sampled {
		if wildcard.Matches(c.wanted[0], name) {
			return fmt.Errorf("no metric %q in an exact result; leave out --exact to sample it", c.wanted[0])
		}
	}
	_, err := wildcard.Select(c.wanted[0], c.names)
	return err
}
