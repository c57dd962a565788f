package summary

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/tactics"
	"github.com/balancelab/balancelab/sim/result"
)

// Sheet returns the metrics of a cell, without playing it.
func Sheet(s *scenarios.Scenario, axes []result.Axis, cell int) (*derive.Sheet, error) {
	plan, err := compileBy(tactics.Outline, s, axes, cell)
	if err != nil {
		return nil, err
	}
	sheet, err := derive.Of(plan, inside.Of(s).Wanted())
	return sheet, InCell(CellName(axes, cell), err)
}

// MetricNames returns the names in a cell's [Sheet].
func MetricNames(s *scenarios.Scenario, axes []result.Axis, cell int) (names []string, err error) {
	sheet, err := Sheet(s, axes, cell)
	if err != nil {
		return nil, err
	}
	for _, f := range sheet.Figures() {
		names = append(names, f.Name)
	}
	return names, nil
}

// VetDefinitions fails if a scenario's formula reads a name that no cell has, in it or in the
// other versions. That would count as 0 without a word.
func VetDefinitions(ctx context.Context, s *scenarios.Scenario, others ...*scenarios.Scenario) error {
	wanted, known := inside.Of(s).Wanted(), map[string]bool{}
	var unknown []string
	for _, d := range wanted.Defined {
		unknown = append(unknown, d.Reads()...)
	}
	if unknown == nil {
		return nil
	}
	for _, version := range append([]*scenarios.Scenario{s}, others...) {
		asking, axes := inside.Of(version).Asking(unknown...), Header(version, 0, result.MonteCarlo).Axes
		for cell := 0; cell < version.Len() && len(unknown) > 0; cell++ {
			names, err := MetricNames(asking, axes, cell)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			for _, name := range names {
				known[name] = true
			}
			unknown = slices.DeleteFunc(unknown, func(name string) bool { return known[name] })
		}
	}
	var faults diag.List
	for _, d := range wanted.Defined {
		for _, name := range d.Reads() {
			if slices.Contains(unknown, name) {
				faults = append(faults, d.Fault("%s", noMetric(name, known)))
			}
		}
	}
	return faults.Err()
}

func noMetric(name string, known map[string]bool) string {
	hint := cmp.Or(diag.Hint(name, slices.Sorted(maps.Keys(known))), "; `balance run --format csv` lists them all")
	return fmt.Sprintf("no metric %q%s", name, hint)
}
