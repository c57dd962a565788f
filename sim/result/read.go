package result

import (
	"errors"
	"fmt"
	"io"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/misuse"
)

// Read reads a result file. It refuses one that is cut short, damaged, of another
// kind or of a newer format. Its errors leave the file's name to the caller.
func Read(in io.Reader) (*Result, error) {
	if err := misuse.Nil(in); err != nil {
		return nil, err
	}
	var file struct {
		Result
		Shard any `json:"shard"`
	}
	cells, err := jsonfile.Read[Cell](in, "result", partialFormat, &file, "cells")
	if err != nil {
		return nil, err
	}
	r := &file.Result
	r.Cells = cells
	switch {
	case file.Shard != nil:
		return nil, errors.New("this is one shard of a run, not a result; join the shards with `balance merge`")
	case r.Format > Format && r.Measured == nil:
		return nil, fmt.Errorf("the result file has format %d, which this version knows only for baselines; upgrade balance to read it", r.Format)
	case r.Method != MonteCarlo && r.Method != Exact, len(cells) == 0:
		return nil, errors.New("not a result file: `balance run --format json` writes one")
	}
	if err := r.checkShape(); err != nil {
		return nil, fmt.Errorf("the result file is damaged: %w; %w", err, jsonfile.ErrDamaged)
	}
	return r, nil
}

// checkShape holds a file to what readers of a Result rely on.
func (r *Result) checkShape() error {
	product := 1.0
	for _, axis := range r.Axes {
		product *= float64(len(axis.Values))
	}
	if product != float64(len(r.Cells)) {
		return fmt.Errorf("it has %d cells, but its axes make %.0f", len(r.Cells), product)
	}
	for i := range r.Cells {
		if err := r.checkCell(&r.Cells[i]); err != nil {
			return fmt.Errorf("cell %d %w", i, err)
		}
	}
	for _, e := range r.Expectations {
		previous := -1
		for _, cell := range e.Cells {
			if cell <= previous || cell >= len(r.Cells) {
				return fmt.Errorf("the expectation on %s lists cell %d out of place", e.Metric, cell)
			}
			previous = cell
		}
	}
	return nil
}

func (r *Result) checkCell(c *Cell) error {
	switch {
	case len(c.At) != len(r.Axes):
		return fmt.Errorf("has %d coordinates for %d axes", len(c.At), len(r.Axes))
	case r.Method == MonteCarlo && c.Trials < 1:
		return errors.New("has no trials")
	case len(c.Metrics) == 0:
		return errors.New("has no metrics")
	}
	for _, m := range c.Metrics {
		if m.Value < m.Low || m.Value > m.High {
			return fmt.Errorf("has %s outside its own interval", m.Name)
		}
	}
	return nil
}
