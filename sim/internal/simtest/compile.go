package simtest

import (
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// Compile returns the plan of one cell, or fails the test.
func Compile(t testing.TB, s *scenarios.Scenario, index int, options play.Options) *play.Plan {
	t.Helper()
	cell, err := s.Cell(index)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := tactics.Compile(inside.Of(cell).Setup(), options)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}
