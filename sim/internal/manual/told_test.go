package manual_test

import (
	"slices"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/google/go-cmp/cmp"
)

func TestARollIsNotToldAsTheSumOfItsDiceUnlessItIs(t *testing.T) {
	for formula, want := range map[string]result.Event{
		"2d6":     {Total: 7},
		"2d6 + 5": {Total: 12, Steps: []result.Modifier{{Name: "formula", Value: 12}}},
		"2d6 - 7": {Steps: []result.Modifier{{Name: "formula"}}},
	} {
		s := simtest.Yard(t, "rules.actions.act.steps = [{ let.n = '"+formula+"' }, { damage = 'n' }]", "combatants.hero.priority = ['act']")
		events := simtest.Scripted(t, s, 3, 4).Events
		e := events[slices.IndexFunc(events, func(e result.Event) bool { return e.Kind == result.EventRoll })]
		if diff := cmp.Diff(want, result.Event{Total: e.Total, Steps: e.Steps}); diff != "" {
			t.Errorf("%s: %s", formula, diff)
		}
	}
}
