package scenarios

import (
	"slices"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/metric"
)

type scenarioDoor = inside.Door[measures]

// measures is what [inside.Of] returns for a scenario.
type measures struct{ s *Scenario }

// Wanted returns the scenario's own metrics, and the names that it expects something of or was asked for.
func (m measures) Wanted() *metric.Wanted {
	wanted := &metric.Wanted{Defined: m.s.definitions}
	for _, e := range m.s.expectations {
		wanted.Named = append(wanted.Named, e.Metric)
	}
	wanted.Named = append(wanted.Named, m.s.asked...)
	return wanted
}

// Asking returns the scenario with more names or patterns to measure. Its fights are the same.
func (m measures) Asking(names ...string) *Scenario {
	asking := *m.s
	asking.asked, asking.scenarioDoor = slices.Concat(asking.asked, names), inside.DoorTo(measures{&asking})
	return &asking
}
