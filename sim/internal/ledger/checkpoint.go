package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/balancelab/balancelab/internal/atomicfile"
)

// saveEvery is the least time between saves of a checkpoint.
const saveEvery = time.Second

// resume fills the book from a checkpoint, if there is one.
func (b *book) resume(path string) error {
	f, err := readFile(path, "checkpoint")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	difference := f.Shard.differs(b.envelope)
	if difference == "" && f.Shard.Index != b.envelope.Index {
		difference = fmt.Sprintf("it is of shard %s, not %s", f.Shard.part(), b.envelope.part())
	}
	if difference != "" {
		return fmt.Errorf("%s: the checkpoint is of another run: %s; delete it to start again, or name another file", path, difference)
	}
	for _, p := range f.pieces {
		b.put(p)
	}
	return nil
}

// saveDuring saves the book before play, all through it, and after it however it
// ends. A save that fails stops play.
func (b *book) saveDuring(ctx context.Context, path string, play func(context.Context) error) error {
	save := func() error {
		return atomicfile.Write(path, func(out io.Writer) error { return b.write(out, true) })
	}
	if err := save(); err != nil {
		return err
	}
	interrupted := ctx.Err
	ctx, stop := context.WithCancel(ctx)
	saved := make(chan error)
	go func() {
		err := repeat(ctx, save)
		stop()
		if err == nil && interrupted() != nil {
			err = save() // now, as the program may not wait for a long fight to end
		}
		saved <- err
	}()
	err := play(ctx)
	stop()
	return cmp.Or(<-saved, save(), err)
}

// repeat calls save until ctx ends, resting so that it takes at most a tenth of the time.
func repeat(ctx context.Context, save func() error) error {
	for rest := saveEvery; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(rest):
		}
		start := time.Now()
		if err := save(); err != nil {
			return err
		}
		rest = max(saveEvery, 10*time.Since(start))
	}
}
