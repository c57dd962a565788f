package tactics

import (
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/strategy"
)

// CheckStrategies refuses one that would play nobody, as its name is no combatant's.
func CheckStrategies(s *scenarios.Scenario, strategies map[string]strategy.Strategy) error {
	written, _ := s.Value("combatants")
	combatants, _ := written.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(strategies)) {
		if _, ok := combatants[name]; !ok {
			return fmt.Errorf("strategies: %s", diag.Unknown("combatant", name, slices.Sorted(maps.Keys(combatants))))
		}
	}
	return nil
}
