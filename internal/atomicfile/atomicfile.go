// Package atomicfile writes a file so that readers see its old content or all of its new
// content, never a part.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Write replaces the file at path with what write produces, and leaves it as it was if
// anything fails. It follows symbolic links and keeps the file's permissions. Devices, pipes
// and the process's own output cannot be replaced, so they are written directly.
func Write(path string, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	if err != nil || !isStream(info) {
		return explain(path, replace(path, write))
	}
	if f := ownOutput(info); f != nil {
		return explain(path, buffered(f, write))
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return explain(path, err)
	}
	defer f.Close()
	return explain(path, buffered(f, write))
}

// Check reports why Write could not write to path, without changing it.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return nil
	}
	draft, _, err := createDraft(path)
	if err != nil {
		return explain(path, err)
	}
	return discard(draft)
}

// drafts are the files being written.
var drafts = struct {
	sync.Mutex
	open      map[*os.File]bool
	abandoned bool
}{open: map[*os.File]bool{}}

// Abandon fails every write that is under way or yet to come, and removes what they have
// written. It is for a program that is about to exit without waiting for them.
func Abandon() {
	drafts.Lock()
	drafts.abandoned = true
	open := slices.Collect(maps.Keys(drafts.open))
	drafts.Unlock()
	for _, draft := range open {
		_ = discard(draft) // it may have just taken its place
	}
}

func discard(draft *os.File) error {
	draft.Close()
	drafts.Lock()
	defer drafts.Unlock()
	delete(drafts.open, draft)
	return os.Remove(draft.Name())
}

func replace(path string, write func(io.Writer) error) error {
	draft, target, err := createDraft(path)
	if err != nil {
		return err
	}
	defer discard(draft) //nolint:errcheck // once renamed, it is gone
	if err := buffered(draft, write); err != nil {
		return err
	}
	if info, err := os.Stat(target); err == nil {
		if err := draft.Chmod(info.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	if err := draft.Close(); err != nil {
		return err
	}
	return os.Rename(draft.Name(), target)
}

// createDraft creates an empty file beside the target that path leads to.
func createDraft(path string) (draft *os.File, target string, err error) {
	// A rename would replace a write-protected file, so ask to write it first.
	if f, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		f.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	target = followLinks(path)
	dir, _ := filepath.Split(target)
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.abandoned {
		return nil, "", errors.New("the program is ending")
	}
	// Unlike os.CreateTemp, this gives the permissions of any other new file.
	draft, err = os.OpenFile(dir+".draft-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		drafts.open[draft] = true
	} else if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no folder %s; create it first", filepath.Clean(dir))
	}
	return draft, target, err
}

// followLinks returns where the links from path end, whether or not a file is there yet.
// The links must not form a loop.
func followLinks(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(next) {
			dir, _ := filepath.Split(path)
			next = dir + next // not cleaned: dir may be a link itself, and next may start with ..
		}
		path = next
	}
}

func isStream(info fs.FileInfo) bool {
	return ownOutput(info) != nil || !info.Mode().IsRegular() && !info.IsDir()
}

// ownOutput returns standard output or error if that is the file, as it is for /dev/stdout.
func ownOutput(info fs.FileInfo) *os.File {
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := f.Stat(); err == nil && os.SameFile(own, info) {
			return f
		}
	}
	return nil
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriter(w)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// explain names the path that the caller gave, not the draft's.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
