package expr

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/balancelab/balancelab/internal/formula"
)

// The formulas read one slot, a few or too many for a table, and states stray outside their spans.
func TestTablesAndTreesGiveWhatTheFormulaDoes(t *testing.T) {
	const slots = 6
	r, shapes := rand.New(rand.NewPCG(3, 4)), [3]int{}
	for i := range 600 {
		c := Calc{formula.Arithmetic(i % 2)}
		tables, span := Tables{Calc: c}, []int32{2, 6, 40}[i%3]
		bind := func() *Expr {
			return Try(c.Bind(randomFormula(r, 4), func(string) *Expr { return Whole(Global, r.Int32N(slots), span) }), One)
		}
		x, y := c.Min(c.Max(bind(), Const(-999)), Const(999)), c.Less(bind(), bind())
		sum, flags := tables.Sum(x, y), tables.Flags(Part{x, 1}, Part{y, 2})
		for _, term := range sum.all {
			shapes[min(len(term.keys), 2)]++
		}
		m := tables.NewMemory(slots)
		for range 200 {
			m.Slots[r.IntN(slots)] = r.Int32N(5) - r.Int32N(8)/7
			wantX, wantY := m.Eval(x), m.Eval(y)
			if got := m.Get(&sum); got != int(m.Eval(c.Floor(x))+wantY) {
				t.Fatalf("formula %d at %v: the sum of %v and %v is %d", i, m.Slots, wantX, wantY, got)
			}
			if got := m.Test(&flags); got&1 != 0 != c.Holds(wantX) || got&2 != 0 != (wantY != 0) {
				t.Fatalf("formula %d at %v: the flags of %v and %v are %b", i, m.Slots, wantX, wantY, got&3)
			}
		}
	}
	if min(shapes[0], shapes[1], shapes[2]) < 50 {
		t.Errorf("too few singles, axes or trees were tried: %v", shapes)
	}
}

func TestADistanceComparesAsItsSquareDoes(t *testing.T) {
	const edge = 1_000_000_000
	r := rand.New(rand.NewPCG(5, 6))
	for i := range 400 {
		c, op := Calc{formula.Arithmetic(i % 2)}, formula.Less+formula.Op(i/2%4)
		bound := []float64{-1, 0, 0.1, 1.5, 5, 30, 2_828_427, 1e7}[r.IntN(8)]
		e := c.Op(op, c.Div(Length(Actor, Target, 0), Const(1000)), Const(bound))
		near := int32(min(max(bound*1000, 0), edge))
		for _, to := range [][2]int32{{0, 0}, {near - 1, 0}, {near, 0}, {near, 1}, {near / 5 * 3, near / 5 * 4}, {2 * edge, 2 * edge}} {
			s := State{Slots: []int32{-edge, -edge, to[0] - edge, to[1] - edge}, Frames: [frames]Slot{Target: 2}}
			distance, _ := c.Apply(formula.Divide, math.Sqrt(float64(int64(to[0])*int64(to[0])+int64(to[1])*int64(to[1]))), 1000, 0)
			want, _ := c.Apply(op, distance, bound, 0)
			if got, err := e.Eval(&s); got != want || err != nil {
				t.Fatalf("op %d, %v away against %v: got %v, %v; want %v", op, distance, bound, got, err, want)
			}
		}
	}
}
