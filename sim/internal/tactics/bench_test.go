package tactics_test

import (
	"testing"

	"github.com/balancelab/balancelab/sim/internal/play"
)

// BenchmarkLists sets the making of two lists beside the compiling that every cell needs anyway.
func BenchmarkLists(b *testing.B) {
	setup := duels(b, "Wizard", "Fighter", 10, "")[0]
	b.Run("make", func(b *testing.B) {
		for b.Loop() {
			complete(b, setup)
		}
	})
	b.Run("compile", func(b *testing.B) {
		listed := complete(b, setup)
		for b.Loop() {
			if _, err := play.Compile(listed, play.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkSearch is play = "searched" for the class with the longest default list.
func BenchmarkSearch(b *testing.B) {
	setup := duels(b, "Ranger", "Druid", 10, `combatants.x.play = "searched"`)[0]
	for b.Loop() {
		complete(b, setup)
	}
}
