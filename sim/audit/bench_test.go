package audit_test

import (
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
)

// BenchmarkRookery is the whole audit of the bundled game.
func BenchmarkRookery(b *testing.B) {
	game, err := audit.Load(scenarios.Options{Ruleset: "bundled:rookery"})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := audit.Run(b.Context(), game, audit.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
