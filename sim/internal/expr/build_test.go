package expr

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/balancelab/balancelab/internal/formula"
)

func randomFormula(r *rand.Rand, depth int) *formula.Node {
	if depth == 0 || r.IntN(5) == 0 {
		if name := []string{"whole", "fraction", "", ""}[r.IntN(4)]; name != "" {
			return &formula.Node{Op: formula.Name, Name: name}
		}
		return formula.Const([]float64{0, 1, 2, -3, 0.5, 0.1, 300.25}[r.IntN(7)])
	}
	op := formula.Negate + formula.Op(r.IntN(int(formula.Round-formula.Negate+1)))
	args := make([]*formula.Node, 2, 3)
	switch {
	case op == formula.Clamp:
		args = args[:3]
	case op <= formula.Not || op >= formula.Abs:
		args = args[:1]
	}
	for i := range args {
		args[i] = randomFormula(r, depth-1)
	}
	return formula.Call(op, args...)
}

// Plain play folds too, so the engine's own comparison cannot see a wrong fold.
func TestFoldingChangesNoValueAndHidesNoFailure(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 50_000 {
		c := Calc{formula.Arithmetic(i % 2)}
		names := map[string]*Expr{"whole": Whole(Global, 0, 8), "fraction": c.Fraction(Global, 1)}
		f, whole, fraction := randomFormula(r, 4), r.Int32N(9)-2, float32(r.IntN(17)-8)/5
		want, wantErr := f.Eval(c.Arithmetic, func(name string) float64 {
			return map[string]float64{"whole": float64(whole), "fraction": c.Widen(fraction)}[name]
		})
		e := At("here", c.Bind(f, func(name string) *Expr { return names[name] }))
		got, err := e.Eval(&State{Slots: []int32{whole, int32(math.Float32bits(fraction))}})
		if got != want || (err == nil) != (wantErr == nil) {
			t.Fatalf("formula %d: got %v, %v; want %v, %v", i, got, err, want, wantErr)
		}
	}
}
