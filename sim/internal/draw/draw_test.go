package draw

import (
	"slices"
	"testing"
)

// Other draws would change which fights the exact solver refuses early.
func TestTheDrawsNeverChange(t *testing.T) {
	for seed, want := range map[uint64][]int{
		0:       {1, 2, 17, 19, 282, 79243358, 823029766},
		1 << 63: {1, 1, 7, 11, 990, 24995075, 1767402608},
	} {
		var got []int
		source := New(seed)
		for _, n := range []int{2, 6, 20, 64, 1000, 1 << 30, 1<<31 - 1} {
			got = append(got, source.Below(n))
		}
		if !slices.Equal(got, want) {
			t.Errorf("seed %d: got %#v, want %v", seed, got, want)
		}
	}
}
