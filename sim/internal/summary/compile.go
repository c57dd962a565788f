package summary

import (
	"context"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/tactics"
	"github.com/balancelab/balancelab/sim/result"
)

// Compile returns the plan of a cell, or an error that names the cell by axes.
func Compile(s *scenarios.Scenario, axes []result.Axis, index int) (*play.Plan, error) {
	return Compiler(s, axes, index)()
}

// Compiler returns [Compile] for a job that is vetted, and so compiled twice.
func Compiler(s *scenarios.Scenario, axes []result.Axis, index int) func() (*play.Plan, error) {
	options, notebook := play.Options{Strategies: inside.Of(s).Strategies()}, new(tactics.Notebook)
	return func() (*play.Plan, error) {
		return compileBy(func(setup *model.Setup) (*play.Plan, error) { return notebook.Compile(setup, options) }, s, axes, index)
	}
}

func compileBy(compile func(*model.Setup) (*play.Plan, error), s *scenarios.Scenario, axes []result.Axis, index int) (*play.Plan, error) {
	cell, err := s.Cell(index)
	if err != nil {
		return nil, err
	}
	plan, err := compile(inside.Of(cell).Setup())
	if err != nil {
		return nil, InCell(CellName(axes, index), err)
	}
	return plan, nil
}

// Vet compiles every cell and keeps nothing, so that a fault in the last is not met after hours of work.
func Vet(ctx context.Context, s *scenarios.Scenario, workers int) error {
	if err := VetDefinitions(ctx, s); err != nil {
		return err
	}
	axes := Header(s, 0, result.MonteCarlo).Axes
	return runner.SetUp(ctx, s.Len(), workers, func(cell int) error {
		_, err := Sheet(s, axes, cell)
		return err
	})
}
