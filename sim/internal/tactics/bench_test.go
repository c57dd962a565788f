package tactics_test

import (
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// BenchmarkLists sets the making of two lists beside the compiling that every cell needs anyway.
func BenchmarkLists(b *testing.B) {
	s, err := scenarios.Parse("duel.toml", []byte(`
ruleset = "rookery"
combatants = { wizard = { class = "Wizard", level = 10 }, fighter = { class = "Fighter", level = 10 } }
fight = { a = ["wizard"], b = ["fighter"] }`), scenarios.Options{})
	if err != nil {
		b.Fatal(err)
	}
	cell, err := s.Cell(0)
	if err != nil {
		b.Fatal(err)
	}
	complete := inside.Of(cell).Setup()
	b.Run("make", func(b *testing.B) {
		for b.Loop() {
			if complete, err = tactics.Complete(inside.Of(cell).Setup()); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("compile", func(b *testing.B) {
		for b.Loop() {
			if _, err := play.Compile(complete, play.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkSearch is play = "searched" for the class with the longest default list.
func BenchmarkSearch(b *testing.B) {
	s, err := scenarios.Parse("duel.toml", []byte(`
ruleset = "rookery"
combatants = { ranger = { class = "Ranger", level = 10, play = "searched" }, druid = { class = "Druid", level = 10 } }
fight = { a = ["ranger"], b = ["druid"] }`), scenarios.Options{})
	if err != nil {
		b.Fatal(err)
	}
	cell, err := s.Cell(0)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := tactics.Complete(inside.Of(cell).Setup()); err != nil {
			b.Fatal(err)
		}
	}
}
