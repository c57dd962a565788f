package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// A revision is a commit with its benchmarks built.
type revision struct{ name, dir string }

const program = "bench.exe"

// build checks a revision of the current repository out below scratch, and compiles its benchmarks.
func build(ctx context.Context, name, scratch string) (revision, error) {
	found, err := command(ctx, ".", "git", "rev-parse", "--show-toplevel", "--verify", "--end-of-options", name+"^{commit}")
	if err != nil {
		return revision{}, fmt.Errorf("no revision %q: %w", name, err)
	}
	repository, commit, _ := strings.Cut(strings.TrimSpace(string(found)), "\n")
	tree, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return revision{}, err
	}
	for _, step := range [][]string{
		{"git", "init", "--quiet"},
		{"git", "fetch", "--quiet", "--depth=1", repository, commit},
		{"git", "checkout", "--quiet", commit},
		// With -trimpath, packages that did not change come from the build cache.
		{"go", "test", "-C", "bench", "-c", "-trimpath", "-vet=off", "-o", program},
	} {
		if _, err := command(ctx, tree, step[0], step[1:]...); err != nil {
			return revision{}, fmt.Errorf("building %s: %w", name, err)
		}
	}
	return revision{name, filepath.Join(tree, "bench")}, nil
}

// A reading is one run of one benchmark.
type reading struct {
	name        string
	nanoseconds float64 // of processor time, for each op
	allocations float64 // for each op, rounded down
}

const timeUnit = "cpu-ns/op"

// run runs the benchmarks that match a pattern, each for so many ops.
func (r revision) run(ctx context.Context, pattern string, ops int) ([]reading, error) {
	out, err := command(ctx, r.dir, filepath.Join(r.dir, program),
		"-test.run=^$", "-test.cpu=1", "-test.bench="+pattern, fmt.Sprintf("-test.benchtime=%dx", ops))
	if err != nil {
		return nil, fmt.Errorf("running %s: %w", r.name, err)
	}
	return readings(out)
}

func readings(out []byte) ([]reading, error) {
	var all []reading
	lines := benchfmt.NewReader(bytes.NewReader(out), "")
	for lines.Scan() {
		result, ok := lines.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		seconds, timed := result.Value("cpu-sec/op") // as the reader tidies timeUnit
		if !timed || seconds <= 0 {
			return nil, fmt.Errorf("benchmark %s reports no %s", result.Name, timeUnit)
		}
		allocations, _ := result.Value("allocs/op")
		all = append(all, reading{result.Name.String(), seconds * 1e9, allocations})
	}
	return all, lines.Err()
}

func command(ctx context.Context, dir, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", filepath.Base(name), err, out, &complaints)
	}
	return out, nil
}
