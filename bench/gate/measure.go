package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A series is the runs of one benchmark in the old revision and the new, in pairs.
type series struct {
	name        string
	nanoseconds [2][]float64 // empty if only one revision has the benchmark
	allocations [2]float64
}

// pilotOps is enough to learn roughly what an op costs.
const pilotOps = 2000

// measure runs every benchmark that both revisions have. Both play the same number of
// fights, and so the same fights.
func measure(ctx context.Context, revisions [2]revision, o options) ([]series, error) {
	var pilots [2][]reading
	for side, r := range revisions {
		var err error
		if pilots[side], err = r.run(ctx, o.pattern, pilotOps); err != nil {
			return nil, err
		}
	}
	var all []series
	for _, old := range pilots[0] {
		s := series{name: old.name}
		if slices.ContainsFunc(pilots[1], func(r reading) bool { return r.name == old.name }) {
			if err := s.fill(ctx, revisions, o.rounds, max(pilotOps, int(float64(o.benchtime)/old.nanoseconds))); err != nil {
				return nil, err
			}
		}
		all = append(all, s)
	}
	if !slices.ContainsFunc(all, series.compared) {
		return nil, fmt.Errorf("the revisions share no benchmark that matches %s", o.pattern)
	}
	return all, nil
}

func (s series) compared() bool { return len(s.nanoseconds[0]) > 0 }

func (s *series) fill(ctx context.Context, revisions [2]revision, rounds, ops int) error {
	for round := range rounds {
		for turn := range revisions {
			side := (round + turn) % 2 // each goes first equally often
			r, err := s.runOnce(ctx, revisions[side], ops)
			if err != nil {
				return err
			}
			s.nanoseconds[side], s.allocations[side] = append(s.nanoseconds[side], r.nanoseconds), r.allocations
		}
	}
	if s.allocations[1] == 0 {
		return nil
	}
	// What is allocated once, before the first fight, could pass for an allocation in each
	// or hide one. It fades from a longer run.
	longer := min(2*int(max(s.allocations[0], s.allocations[1])+1), 50)
	for side, revision := range revisions {
		r, err := s.runOnce(ctx, revision, longer*ops)
		if err != nil {
			return err
		}
		s.allocations[side] = r.allocations
	}
	return nil
}

func (s *series) runOnce(ctx context.Context, r revision, ops int) (reading, error) {
	pattern := "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(s.name), "/", "$/^") + "$"
	all, err := r.run(ctx, pattern, ops)
	if err != nil {
		return reading{}, err
	}
	if len(all) != 1 {
		return reading{}, fmt.Errorf("%s has %d benchmarks named %s", r.name, len(all), s.name)
	}
	return all[0], nil
}
