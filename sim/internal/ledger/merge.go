package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Shards is every shard of some work, each once.
type Shards struct{ files []*file } // by index

// Open reads shards, given in any order. It names those that are unreadable, foreign,
// repeated or missing.
func Open(paths []string) (*Shards, error) {
	if len(paths) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	var files []*file
	var faults []error
	for _, path := range paths {
		f, err := readFile(path, "shard")
		files, faults = append(files, f), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	model, byIndex := commonest(files), map[int]*file{}
	for _, f := range files {
		if difference := f.Shard.differs(model.Shard); difference != "" {
			faults = append(faults, fmt.Errorf("%s: a shard of another run than %s: %s; leave it out, or run it again", f.path, model.path, difference))
		} else if twin := byIndex[f.Shard.Index]; twin != nil {
			faults = append(faults, fmt.Errorf("%s: shard %s is repeated: %s holds it too; leave one out", f.path, f.Shard.part(), twin.path))
		} else {
			byIndex[f.Shard.Index] = f
		}
	}
	if err := errors.Join(append(faults, missing(byIndex, model.Shard.Count))...); err != nil {
		return nil, err
	}
	return &Shards{slices.SortedFunc(maps.Values(byIndex), func(f, g *file) int { return f.Shard.Index - g.Shard.Index })}, nil
}

// commonest returns a file of the run that most are from, so that the stranger gets
// the blame even when it is named first. It is Boyer and Moore's majority vote.
func commonest(files []*file) *file {
	leader, lead := files[0], 0
	for _, f := range files {
		switch {
		case f.Shard.differs(leader.Shard) == "":
			lead++
		case lead == 0:
			leader, lead = f, 1
		default:
			lead--
		}
	}
	return leader
}

func missing(present map[int]*file, count int) error {
	const named = 20
	var absent []string
	for i := 0; i < count && len(absent) < named; i++ {
		if present[i] == nil {
			absent = append(absent, fmt.Sprintf("%d/%d", i, count))
		}
	}
	list := strings.Join(absent, ", ")
	switch n := count - len(present); {
	case n == 0:
		return nil
	case n == 1:
		return fmt.Errorf("shard %s is missing; run it with --shard %s", list, list)
	case n > named:
		list += fmt.Sprintf(" and %d more", n-named)
	}
	return fmt.Errorf("shards %s are missing; run each with --shard", list)
}

// Header decodes the work's Header, and returns its number of jobs. It fails if the
// shards are not of this kind.
func (s *Shards) Header(kind string, header any) (jobs int, err error) {
	first := s.files[0]
	if first.Shard.Kind != kind {
		return 0, fmt.Errorf("%s: a shard of `balance %s`, not of `balance %s`", first.path, first.Shard.Kind, kind)
	}
	if err := json.Unmarshal(first.Header, header); err != nil {
		return 0, first.damaged(err)
	}
	pieces := 0
	for _, f := range s.files {
		pieces += len(f.pieces)
	}
	if first.Shard.Jobs < 0 || first.Shard.Jobs > pieces {
		return 0, fmt.Errorf("the shards are damaged: they hold at most %d of %d jobs; run them again", pieces, first.Shard.Jobs)
	}
	return first.Shard.Jobs, nil
}

// Merge passes each job's total to finish, in order, as [Work.Play] would have. It
// uses the shards up, and must follow Header.
func Merge[F any](s *Shards, finish func(job int, total Total[F]) error) error {
	type source struct {
		piece
		file *file
	}
	byJob := make([][]source, s.files[0].Shard.Jobs)
	for _, f := range s.files {
		for _, p := range f.pieces {
			if p.Job < 0 || p.Job >= len(byJob) {
				return f.damaged(fmt.Errorf("there is no job %d", p.Job))
			}
			byJob[p.Job] = append(byJob[p.Job], source{p, f})
		}
		f.pieces = nil
	}
	for job, sources := range byJob {
		var sum Total[F]
		var next int64
		for _, from := range sources {
			total, err := decode[F](from.piece)
			if err != nil {
				return from.file.damaged(err)
			}
			if from.From != next || next > 0 && !sum.add(total) {
				return from.file.damaged(fmt.Errorf("job %d does not follow on from the shard before", job))
			}
			if next == 0 {
				sum = total
			}
			next = from.To
		}
		if next == 0 {
			return fmt.Errorf("the shards are damaged: none holds job %d; run them again", job)
		}
		byJob[job] = nil
		if err := finish(job, sum); err != nil {
			return err
		}
	}
	return nil
}

func (f *file) damaged(err error) error {
	return fmt.Errorf("%s: %w; run shard %s again", f.path, err, f.Shard.part())
}
