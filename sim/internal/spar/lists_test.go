package spar_test

import (
	"testing"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

func TestWhenKeepsAUsersTestInAnyOfTheLanguage(t *testing.T) {
	for _, text := range []string{"mod(time, 2)", "if(time > 2, 1, 0) || 0", "time × 2 > 4"} {
		read, err := formula.ParseDice(text)
		if err != nil {
			t.Fatal(err)
		}
		e := spar.When(model.Entry{When: model.Formula{Text: text, Root: read.Root}}, "HP > 1", "HP < 9")
		written, err := formula.ParseDice(e.When.Text)
		if err != nil || e.When.Root == nil {
			t.Fatalf("%q: %v", e.When.Text, err)
		}
		for _, c := range []struct{ time, health, want float64 }{{3, 5, 1}, {2, 5, 0}, {3, 1, 0}, {3, 9, 0}} {
			for _, root := range []*formula.Node{e.When.Root, written.Root} {
				got, _ := root.Eval(formula.Decimal, func(name string) float64 { return map[string]float64{"time": c.time, "HP": c.health}[name] })
				if got != c.want {
					t.Errorf("%q is %v for %+v", e.When.Text, got, c)
				}
			}
		}
	}
}
