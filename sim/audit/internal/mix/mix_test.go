package mix

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestLopsidedRockPaperScissors(t *testing.T) {
	// Each of the three is picked in proportion to the margin between the other two.
	got := Equilibrium([][]float64{
		{0.5, 0.6, 0.2, 0.9},
		{0.4, 0.5, 0.7, 0.6},
		{0.8, 0.3, 0.5, 0.4},
		{0.1, 0.4, 0.6, 0.5},
	})
	if diff := cmp.Diff([]float64{2.0 / 6, 3.0 / 6, 1.0 / 6, 0}, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
}

func TestNothingBeatsTheMix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for game := range 40 {
		n, grain := 1+random.IntN(100), []int{2, 10_000}[game%2] // a coarse game is full of ties
		score := make([][]float64, n)
		for i := range score {
			score[i] = make([]float64, n)
			score[i][i] = 0.5
			for j := range i {
				score[i][j] = float64(random.IntN(grain+1)) / float64(grain)
				score[j][i] = 1 - score[i][j]
			}
		}
		mix, total := Equilibrium(score), 0.0
		for i, row := range score {
			against := 0.0
			for j, s := range row {
				against += s * mix[j]
			}
			if total += mix[i]; against > 0.5+1e-6 || mix[i] < 0 {
				t.Fatalf("game %d: class %d has %v of the mix and scores %v against it", game, i, mix[i], against)
			}
		}
		if math.Abs(total-1) > 1e-6 {
			t.Fatalf("game %d: the mix adds up to %v", game, total)
		}
	}
}
