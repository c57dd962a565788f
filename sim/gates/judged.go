package gates

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/sim/result"
)

// judged returns a result as a baseline keeps it: the outcomes and the metrics of its
// expectations, and for the rest of each cell a digest.
func judged(r *result.Result) *result.Result {
	if r.Measured != nil {
		return r
	}
	small := *r
	small.Measured, small.Warnings, small.Cells = slices.Clone(outcomes), nil, make([]result.Cell, len(r.Cells))
	wanted := []string{"cleared"} // the outcome of a crawl
	for _, e := range r.Expectations {
		wanted = append(wanted, e.Metric)
	}
	for _, metric := range wanted {
		inCell := func(c result.Cell) bool { _, has := c.Metrics.Lookup(metric); return has }
		if !slices.Contains(small.Measured, metric) && slices.ContainsFunc(r.Cells, inCell) {
			small.Measured = append(small.Measured, metric)
		}
	}
	for i := range r.Cells {
		c := &r.Cells[i]
		kept := slices.DeleteFunc(slices.Clone(c.Metrics), func(m result.Metric) bool { return !measures(&small, m.Name) })
		small.Cells[i] = result.Cell{At: c.At, Trials: c.Trials, Metrics: kept, Bounds: c.Bounds, Digest: digestOf(c)}
	}
	return &small
}

// measures reports whether a result would hold a metric that occurred.
func measures(r *result.Result, metric string) bool {
	return r.Measured == nil || slices.Contains(r.Measured, metric)
}

// digestOf stands for the trials, the durations and the figures of a cell. It leaves out what
// depends on the version or on what could have happened: later families, intervals and zeros.
func digestOf(c *result.Cell) string {
	if c.Digest != "" {
		return c.Digest
	}
	var figures []string
	for _, m := range c.Metrics {
		if m.Value != 0 && foundingFamilies.has(m.Name) {
			figures = append(figures, fmt.Sprintf("%q=%v", m.Name, m.Value))
		}
	}
	slices.Sort(figures)
	if d := c.Durations; d != nil {
		figures = append(figures, fmt.Sprint(d.Min, d.P5, d.P25, d.P50, d.P75, d.P95, d.Max))
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%d %s", c.Trials, strings.Join(figures, " "))))
}

var foundingFamilies = vocabularyOf(&result.Result{})
