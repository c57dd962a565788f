package result

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/misuse"
)

// WriteJSON writes the result file, one metric a line, so that a change of balance
// reviews as a diff; with Measured, one cell a line. It holds only one cell's text at a time.
func (r *Result) WriteJSON(out io.Writer) error {
	if err := misuse.Nil(r, out); err != nil {
		return err
	}
	if err := r.checkFinite(); err != nil {
		return err
	}
	w := jsonfile.NewWriter(out)
	if r.Measured == nil {
		w.Field("format", Format)
	} else {
		w.Field("format", partialFormat)
		w.Field("measured", r.Measured)
	}
	w.Field("name", r.Name)
	w.Field("seed", r.Seed)
	w.Field("method", r.Method)
	w.Field("version", r.Version)
	w.Field("rules_hash", r.RulesHash)
	w.Field("clock", r.Clock)
	if r.IntervalVersion != 0 {
		w.Field("interval_version", r.IntervalVersion)
	}
	if r.Precision != 0 {
		w.Field("precision", r.Precision)
		w.Field("max_trials", r.MaxTrials)
	}
	if r.BaseRulesHash != "" {
		w.Field("base_rules_hash", r.BaseRulesHash)
	}
	jsonfile.List(w, "changes", r.Changes)
	jsonfile.List(w, "axes", r.Axes)
	jsonfile.List(w, "definitions", r.Definitions)
	jsonfile.List(w, "expectations", r.Expectations)
	jsonfile.List(w, "warnings", r.Warnings)
	if len(r.Rules) > 0 {
		w.Open("rules", '{')
		for _, path := range slices.Sorted(maps.Keys(r.Rules)) {
			w.Field(path, r.Rules[path])
		}
		w.Close()
	}
	w.Open("cells", '[')
	for i := range r.Cells {
		if r.Measured == nil {
			r.Cells[i].write(w)
		} else {
			w.Field("", &r.Cells[i])
		}
	}
	w.Close()
	return w.Finish()
}

func (c *Cell) write(w *jsonfile.Writer) {
	w.Open("", '{')
	w.Field("at", c.At)
	if c.Trials != 0 {
		w.Field("trials", c.Trials)
	}
	jsonfile.List(w, "seats", c.Seats)
	c.Metrics.write(w, "metrics")
	if c.Before != nil {
		c.Before.write(w, "before")
	}
	if c.Durations != nil {
		w.Field("durations", c.Durations)
	}
	jsonfile.List(w, "notable", c.Notable)
	jsonfile.List(w, "warnings", c.Warnings)
	if len(c.Bounds) > 0 {
		c.Bounds.write(w, "bounds")
	}
	w.Close()
}

func (m Metrics) write(w *jsonfile.Writer, key string) {
	w.Open(key, '{')
	for _, metric := range m {
		w.Line(metric.appendJSON)
	}
	w.Close()
}

func (r *Result) checkFinite() error {
	for i := range r.Cells {
		for _, m := range r.Cells[i].Metrics {
			if sum := m.Value + m.Low + m.High; math.IsNaN(sum) || math.IsInf(sum, 0) {
				return fmt.Errorf("cell %d: %s is not a finite number", i, m.Name)
			}
		}
	}
	return nil
}
