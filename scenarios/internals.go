package scenarios

import (
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/strategy"
)

type scenarioDoor = inside.Door[scenarioInternals]

// scenarioInternals is what [inside.Of] returns for a scenario.
type scenarioInternals struct{ *Scenario }

// Wanted returns the scenario's own metrics, and the names that it expects something of or was asked for.
func (s scenarioInternals) Wanted() *metric.Wanted {
	wanted := &metric.Wanted{Defined: s.definitions}
	for _, e := range s.expectations {
		wanted.Named = append(wanted.Named, e.Metric)
	}
	wanted.Named = append(wanted.Named, s.asked...)
	return wanted
}

// Asking returns the scenario with more names or patterns to measure. Its fights are the same.
func (s scenarioInternals) Asking(names ...string) *Scenario {
	asking := *s.Scenario
	asking.asked, asking.scenarioDoor = slices.Concat(asking.asked, names), inside.DoorTo(scenarioInternals{&asking})
	return &asking
}

// Strategies returns those that play its combatants, by name. The map must not be changed.
func (s scenarioInternals) Strategies() map[string]strategy.Strategy { return s.strategies }

// Steered returns the scenario with strategies laid over its own; a nil one takes one away.
// It refuses one that would play nobody, as its name is no combatant's.
func (s scenarioInternals) Steered(strategies map[string]strategy.Strategy) (*Scenario, error) {
	if len(strategies) == 0 {
		return s.Scenario, nil
	}
	steered, combatants := *s.Scenario, s.doc.Get("combatants")
	steered.strategies, steered.scenarioDoor = map[string]strategy.Strategy{}, inside.DoorTo(scenarioInternals{&steered})
	maps.Copy(steered.strategies, s.strategies)
	for _, name := range sortedKeys(strategies) {
		if combatants.Get(name) == nil {
			return nil, fmt.Errorf("strategies: %s", diag.Unknown("combatant", name, combatants.Keys()))
		}
		if steered.strategies[name] = strategies[name]; strategies[name] == nil {
			delete(steered.strategies, name)
		}
	}
	return &steered, nil
}

// Flags returns those with which a command loads the scenario's file as it was loaded, each after a space.
func (s scenarioInternals) Flags() string { return s.flags }
