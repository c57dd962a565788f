package main

import (
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

// noisy returns runs on a machine whose speed wanders by half, with up to 10% more on each run.
func noisy(seed uint64, slowdown float64) series {
	random, s := rand.New(rand.NewPCG(seed, 0)), series{name: "Fight/duel"}
	for range 30 {
		speed := 1000 + 500*random.Float64()
		s.nanoseconds[0] = append(s.nanoseconds[0], speed*(1+random.Float64()/10))
		s.nanoseconds[1] = append(s.nanoseconds[1], speed*(1+random.Float64()/10)*slowdown)
	}
	return s
}

func TestOnlyASlowdownPastTheThresholdFails(t *testing.T) {
	for slowdown, want := range map[float64]error{0.7: nil, 1: nil, 1.05: nil, 1.2: errRegression} {
		for seed := range uint64(100) {
			if got := report(io.Discard, []series{noisy(seed, slowdown)}, 0.1); !errors.Is(got, want) {
				t.Fatalf("%v times as slow, seed %d: got %v, want %v", slowdown, seed, got, want)
			}
		}
	}
}

func TestASlowdownWithinNoisePasses(t *testing.T) {
	s := noisy(1, 1.3)
	for i := range 13 {
		s.nanoseconds[0][i] *= 2
	}
	if change := s.change(); change.Center < 0.1 || s.faults(0.1) != nil {
		t.Errorf("a change of %+v gave %v", change, s.faults(0.1))
	}
}

func TestANewAllocationFailsEvenIfFaster(t *testing.T) {
	s := noisy(1, 0.5)
	s.allocations[1] = 1
	var out strings.Builder
	err := report(&out, []series{{name: "Fight/gone"}, s}, 0.1)
	if !errors.Is(err, errRegression) || !strings.Contains(out.String(), "ALLOCATES") || !strings.Contains(out.String(), "removed") {
		t.Errorf("got %v:\n%s", err, &out)
	}
}

func TestReadings(t *testing.T) {
	all, err := readings([]byte("goos: linux\nBenchmarkFight/duel 10 900 ns/op 500 cpu-ns/op 16 B/op 2 allocs/op\nPASS\n"))
	if err != nil || len(all) != 1 || all[0].name != "Fight/duel" || int(all[0].nanoseconds+0.5) != 500 || all[0].allocations != 2 {
		t.Errorf("got %v, %v", all, err)
	}
	if _, err := readings([]byte("BenchmarkLoad 10 900 ns/op\n")); err == nil {
		t.Error("a benchmark without processor time was accepted")
	}
}

func TestAnUnknownRevisionIsNamed(t *testing.T) {
	err := run(t.Context(), io.Discard, "no-such-branch", "HEAD", options{rounds: fewestRounds})
	if err == nil || !strings.Contains(err.Error(), `no revision "no-such-branch"`) {
		t.Errorf("got %v", err)
	}
}
