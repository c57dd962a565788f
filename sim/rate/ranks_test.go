package rate

import "testing"

func TestRankCorrelation(t *testing.T) {
	of := func(values ...float64) map[string]float64 {
		m := map[string]float64{}
		for i, v := range values {
			m[string(rune('a'+i))] = v
		}
		return m
	}
	printed := of(1, 2, 3, 4, 5)
	for want, played := range map[float64]map[string]float64{
		1: of(1, 10, 100, 101, 102), -1: of(5, 4, 3, 2, 1), 0.8: of(2, 1, 3, 5, 4),
		0.975: of(1, 1, 3, 4, 5), // ties share their ranks: the root of 0.95
	} {
		if got := rankCorrelation(printed, played); got == nil || *got != want {
			t.Errorf("%v: got %v, want %v", played, got, want)
		}
	}
	if got := rankCorrelation(printed, of(1, 1, 1, 1, 1)); got != nil {
		t.Errorf("ratings that are all alike correlate by %v", *got)
	}
}
