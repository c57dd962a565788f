package gates

import (
	"context"
	"os"
	"path/filepath"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/summary"
)

// vet finds a cell that cannot be played, or a baseline that cannot be saved, before any fight.
func (s *Suite) vet(ctx context.Context, baselines []baseline, o Options) error {
	for _, sub := range s.subjects {
		if sub.scenario == nil {
			continue
		}
		if err := summary.VetDefinitions(ctx, sub.scenario); err != nil {
			return err
		}
		err := runner.SetUp(ctx, sub.scenario.Len(), o.Workers, func(cell int) error {
			_, err := sub.metricNames(cell)
			return err
		})
		if err != nil {
			return err
		}
	}
	if !o.Update {
		return nil
	}
	for _, b := range baselines {
		if err := os.MkdirAll(filepath.Dir(b.path), 0o777); err != nil {
			return err
		}
		if err := atomicfile.Check(b.path); err != nil {
			return err
		}
	}
	return nil
}
