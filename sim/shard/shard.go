// Package shard names the parts of a run that is spread over several machines.
package shard

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxCount is the most parts that a run can be cut into.
const MaxCount = 1_000_000

// A Part is one of Count even shares of a run's trials. Index counts from 0.
type Part struct{ Index, Count int }

// String returns the part as Parse reads it.
func (p Part) String() string { return fmt.Sprintf("%d/%d", p.Index, p.Count) }

// Check reports why there is no such part, if there is none.
func (p Part) Check() error {
	if p.Count < 1 || p.Count > MaxCount {
		return fmt.Errorf("there is no shard %s: the number of shards must be from 1 to the limit of %d", p, MaxCount)
	}
	if p.Index < 0 || p.Index >= p.Count {
		return fmt.Errorf("there is no shard %s: shards count from 0, so the last is %s", p, Part{p.Count - 1, p.Count})
	}
	return nil
}

// Parse reads "I/N", or "auto" for this task's place in a Slurm job array, which it
// learns from getenv. A nil getenv is an empty environment.
func Parse(text string, getenv func(string) string) (Part, error) {
	if text == "auto" {
		return fromSlurm(getenv)
	}
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil {
		return Part{}, fmt.Errorf("%q is not a shard; write I/N, such as 0/4, or auto in a Slurm job array", text)
	}
	p := Part{index, count}
	return p, p.Check()
}

// fromSlurm accepts an evenly spaced array that starts at 0 or 1, such as 1-8 or 0-14:2. Any other
// is most likely the failed tasks of a larger one, which would be numbered anew and play other trials.
func fromSlurm(getenv func(string) string) (Part, error) {
	if getenv == nil {
		getenv = func(string) string { return "" }
	}
	var id, first, last, count int
	for _, v := range []struct {
		name  string
		value *int
	}{{"ID", &id}, {"MIN", &first}, {"MAX", &last}, {"COUNT", &count}} {
		var err error
		if *v.value, err = strconv.Atoi(getenv("SLURM_ARRAY_TASK_" + v.name)); err != nil {
			return Part{}, fmt.Errorf("auto needs a Slurm job array, but SLURM_ARRAY_TASK_%s is not set to a number; use sbatch --array, or write I/N", v.name)
		}
	}
	step, err := strconv.Atoi(getenv("SLURM_ARRAY_TASK_STEP"))
	if err != nil || step < 1 {
		step = 1
	}
	const cure = "to run some shards again, requeue them, submit the whole array, or write I/N"
	switch {
	case count == 1 && id != 0:
		return Part{}, fmt.Errorf("auto cannot tell which shard task %d is in an array of one; %s", id, cure)
	case last-first != step*(count-1) || (id-first)%step != 0 || count == 2 && step > 1: // any two tasks are evenly spaced
		return Part{}, errors.New("auto needs a whole job array, without gaps; " + cure)
	case first != 0 && first != 1:
		return Part{}, fmt.Errorf("auto needs a whole job array, which starts at 0 or 1, not %d; %s", first, cure)
	}
	p := Part{(id - first) / step, count}
	return p, p.Check()
}
