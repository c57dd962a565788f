package ledger

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/sim/shard"
)

// format is the version of shard and checkpoint files.
const format = 1

// An envelope says which part of which work a file holds.
type envelope struct {
	Kind       string            `json:"kind"`
	Index      int               `json:"index"`
	Count      int               `json:"count"`
	Jobs       int               `json:"jobs"` // in the whole work
	Inputs     map[string]string `json:"inputs"`
	Checkpoint bool              `json:"checkpoint,omitempty"`
	// Sealed says that the file ends with a digest. Those of version 0.1.0 may have none.
	Sealed bool `json:"sealed,omitempty"`
}

func (w *Work[F]) envelope(part shard.Part) envelope {
	inputs := map[string]string{"version": version.String()}
	for key, value := range w.Inputs {
		inputs[key] = strings.ToValidUTF8(value, "\uFFFD") // as it will be read back
	}
	return envelope{Kind: w.Kind, Index: part.Index, Count: part.Count, Jobs: len(w.Jobs), Inputs: inputs}
}

func (e envelope) part() shard.Part { return shard.Part{Index: e.Index, Count: e.Count} }

// differs says how e is of other work than wanted, or returns "" if it is not.
func (e envelope) differs(wanted envelope) string {
	if e.Kind != wanted.Kind {
		return fmt.Sprintf("it is from `balance %s`, not `balance %s`", e.Kind, wanted.Kind)
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(e.Inputs)), maps.Keys(wanted.Inputs))
	slices.Sort(keys)
	for _, key := range keys {
		if got, want := e.Inputs[key], wanted.Inputs[key]; got != want {
			return fmt.Sprintf("it has %s %q, not %q", key, got, want)
		}
	}
	switch {
	case e.Count != wanted.Count:
		return fmt.Sprintf("it is one of %d shards, not %d", e.Count, wanted.Count)
	case e.Jobs != wanted.Jobs:
		return fmt.Sprintf("it is part of %d jobs, not %d", e.Jobs, wanted.Jobs)
	}
	return ""
}

// A piece is the total of a span. The total stays as text, which takes less memory.
type piece struct {
	span
	Goal  int64           `json:"goal,omitempty"` // where it was playing to; 0 once finished
	Total json.RawMessage `json:"total"`
}

func encode[F any](at span, goal int64, total Total[F]) (piece, error) {
	if total.Paired != nil {
		total.Tally = nil
	}
	text, err := jsonfile.Marshal(total)
	return piece{at, goal, text}, err
}

func decode[F any](p piece) (total Total[F], err error) {
	if err := json.Unmarshal(p.Total, &total); err != nil {
		return total, fmt.Errorf("job %d is damaged: %w", p.Job, err)
	}
	if total.Paired != nil {
		total.Tally = total.Paired.Changed
	}
	if total.Tally == nil || total.Tally.Trials() != p.To-p.From || p.From >= p.To {
		return total, fmt.Errorf("job %d is damaged: it does not hold trials %d to %d", p.Job, p.From, p.To)
	}
	return total, nil
}

// add merges other trials of the same job into t.
func (t Total[F]) add(other Total[F]) bool {
	switch {
	case t.Paired != nil && other.Paired != nil && t.Paired.Matches(other.Paired):
		t.Paired.Merge(other.Paired)
	case t.Paired == nil && other.Paired == nil && t.Tally.Matches(other.Tally):
		t.Tally.Merge(other.Tally)
	default:
		return false
	}
	return true
}

// A book collects the pieces of one shard. It is safe for concurrent use.
type book struct {
	envelope envelope
	header   any
	mu       sync.Mutex
	pieces   map[int]piece // by job
}

func newBook(e envelope, header any) *book {
	return &book{envelope: e, header: header, pieces: map[int]piece{}}
}

func (b *book) put(p piece) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pieces[p.Job] = p
}

func (b *book) write(out io.Writer, checkpoint bool) error {
	b.mu.Lock()
	pieces := slices.SortedFunc(maps.Values(b.pieces), func(p, q piece) int { return p.Job - q.Job })
	b.mu.Unlock()
	e := b.envelope
	e.Checkpoint, e.Sealed = checkpoint, true
	sum, err := digest(e, b.header, pieces)
	if err != nil {
		return err
	}
	w := jsonfile.NewWriter(out)
	w.Field("format", format)
	w.Field("shard", e)
	w.Field("header", b.header)
	jsonfile.List(w, "pieces", pieces)
	w.Field("digest", sum)
	return w.Finish()
}

// digest changes with any value of a file, but not with its spacing, line ends or encoding.
// It shows an edit or damage, and is no signature: anybody can work it out.
func digest(e envelope, header any, pieces []piece) (string, error) {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	err := cmp.Or(encoder.Encode(e), encoder.Encode(header))
	for _, p := range pieces {
		err = cmp.Or(err, encoder.Encode(p))
	}
	return hex.EncodeToString(hash.Sum(nil)), err
}

// A file is a shard or a checkpoint, as read.
type file struct {
	Shard  envelope        `json:"shard"`
	Header json.RawMessage `json:"header"`
	Digest string          `json:"digest"`
	path   string
	pieces []piece
}

// readFile reads a "shard" or a "checkpoint".
func readFile(path, kind string) (*file, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	f := &file{path: path}
	if f.pieces, err = jsonfile.Read[piece](in, kind, format, f, "pieces"); err == nil {
		err = f.check(kind)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func (f *file) check(kind string) error {
	switch e := f.Shard; {
	case kind == "checkpoint" && !e.Checkpoint:
		return errors.New("not a checkpoint file; name another, so that this one is not overwritten")
	case kind == "shard" && e.Checkpoint:
		return errors.New("this is a checkpoint, not a shard; resume its run and merge what that writes")
	case e.Kind == "":
		return errors.New("not a shard file: --shard writes those")
	}
	return cmp.Or(f.checkSeal(kind), f.Shard.part().Check())
}

func (f *file) checkSeal(kind string) error {
	if !f.Shard.Sealed && f.Digest == "" {
		return nil
	}
	if sum, err := digest(f.Shard, f.Header, f.pieces); err != nil || sum == f.Digest {
		return err
	}
	cure := "run it again"
	if f.Shard.Checkpoint {
		cure = "delete it to start again"
	}
	return fmt.Errorf("the %s was edited or damaged after it was written: it does not match its digest; %s", kind, cure)
}
