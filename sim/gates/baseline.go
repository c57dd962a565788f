package gates

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/result"
)

// A baseline is a result that a subject should keep to.
type baseline struct {
	path   string
	result *result.Result // nil if it is about to be written for the first time
}

// readBaselines returns a baseline for each subject, or none if none is asked for.
func (s *Suite) readBaselines(o Options) ([]baseline, error) {
	if o.Baseline == "" {
		return nil, nil
	}
	var baselines []baseline
	var faults []error
	owners := map[string]string{}
	for _, sub := range s.subjects {
		path := baselinePath(o.Baseline, sub.source)
		folded := strings.ToLower(path) // some file systems ignore case
		if owner, taken := owners[folded]; taken {
			return nil, fmt.Errorf("%s and %s would share the baseline %s; give --baseline a folder, and each scenario its own file name", owner, sub.source, path)
		}
		owners[folded] = sub.source
		b, err := readBaseline(path, o)
		baselines, faults = append(baselines, b), append(faults, err)
	}
	return baselines, errors.Join(faults...)
}

func baselinePath(place, source string) string {
	if hasExtension(place, ".json") {
		return place
	}
	name := filepath.Base(source)
	return filepath.Join(place, strings.TrimSuffix(name, filepath.Ext(name))+".json")
}

// readBaseline lets an update replace a damaged result, but never a file of another kind.
func readBaseline(path string, o Options) (baseline, error) {
	r, err := readResult(tree.Disk, path)
	absent, damaged := errors.Is(err, fs.ErrNotExist), errors.Is(err, jsonfile.ErrDamaged)
	switch {
	case o.Update && (absent || damaged):
		err = nil
	case absent:
		err = fmt.Errorf("%s: there is no baseline yet; save it with --update", path)
	case damaged:
		err = fmt.Errorf("%w with --update", err)
	}
	return baseline{path, r}, err
}

// compare sets each subject against its baseline, within one budget for them all.
func (s *Suite) compare(ctx context.Context, report *Report, baselines []baseline, budget float64, o Options) error {
	for i, b := range baselines {
		now, err := s.subjects[i].current(ctx, b, o)
		if err != nil {
			return err
		}
		c := &Comparison{Verdict: Pass, File: b.path, Strict: o.Strict, Tolerance: DefaultTolerance}
		if o.Strict {
			c.Tolerance = 0
		} else if o.Tolerance != nil {
			c.Tolerance = *o.Tolerance
		}
		if b.result != nil {
			c.compare(b.result, now, budget/float64(len(baselines)))
		}
		if o.Update {
			if err := save(b.path, judged(now)); err != nil {
				return err
			}
			c.Verdict, c.Updated = Pass, true
		}
		report.Scenarios[i].Baseline = c
	}
	return nil
}

// current returns a subject's result with its rule values.
func (s *subject) current(ctx context.Context, b baseline, o Options) (*result.Result, error) {
	if s.saved != nil {
		return s.saved, nil
	}
	now, err := s.playLike(ctx, b, o)
	if err != nil {
		return nil, err
	}
	now.Rules = s.scenario.RuleValues()
	return now, nil
}

// playLike plays a scenario as its baseline was played, so that no change gives no
// difference, unless the result is to become the baseline.
func (s *subject) playLike(ctx context.Context, b baseline, o Options) (*result.Result, error) {
	play := batch.Options{Seed: o.Seed, Trials: o.Trials, Workers: o.Workers, Progress: o.Progress}
	switch old := b.result; {
	case o.Update:
	case old.Method == result.Exact:
		now, err := exact.Solve(ctx, s.scenario, exact.Options{Workers: o.Workers, Progress: o.Progress})
		if err != nil {
			return nil, fmt.Errorf("%s is exact, so the scenario is solved as by `balance run --exact`: %w; --update saves a sampled baseline", b.path, err)
		}
		return now, nil
	default:
		play.Seed, play.Trials, play.Precision = &old.Seed, trialsOf(old), old.Precision
	}
	return batch.Run(ctx, s.scenario, play)
}

// trialsOf returns the batch.Options.Trials that a result was played with.
func trialsOf(r *result.Result) int64 {
	if r.Precision != 0 {
		return r.MaxTrials
	}
	return r.Cells[0].Trials
}

func save(path string, r *result.Result) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, r.WriteJSON)
}
