// Package watch does work again whenever the files that it read are saved.
package watch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/balancelab/balancelab/internal/diag"
)

// Loop calls work, and calls it again after each change to a watched file, until ctx ends.
//
// Work names files, or folders of TOML files, by calling watch, and they stay watched from then
// on, so a round that fails early loses none. A file may be one of a folder of rules, so a TOML
// file that comes or goes beside it is a change too. A change during a round cancels its context.
func Loop(ctx context.Context, poll time.Duration, work func(ctx context.Context, watch func(paths ...string))) {
	w := watcher{stamps: map[target]string{}}
	for ctx.Err() == nil {
		round, cancel := context.WithCancel(ctx)
		go func() {
			defer cancel()
			w.awaitSave(round, poll)
		}()
		work(round, w.add)
		<-round.Done()
	}
}

type watcher struct {
	mu     sync.Mutex
	stamps map[target]string
}

// A target is a file or a folder, or only the listing of a folder.
type target struct {
	path    string
	listing bool
}

func (w *watcher) add(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range paths {
		w.note(target{path: path})
		if isFile(path) {
			w.note(target{path: filepath.Dir(path), listing: true})
		}
	}
}

func (w *watcher) note(t target) {
	if _, known := w.stamps[t]; !known {
		w.stamps[t] = t.stamp()
	}
}

// awaitSave returns once files have changed and then held still, as editors save in several steps.
func (w *watcher) awaitSave(ctx context.Context, poll time.Duration) {
	for changed := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(poll):
		}
		if w.refresh() {
			changed = true
		} else if changed {
			return
		}
	}
}

func (w *watcher) refresh() (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for t, old := range w.stamps {
		w.stamps[t] = t.stamp()
		changed = changed || w.stamps[t] != old
	}
	return changed
}

// stamp returns text that changes whenever a file does, or a TOML file in a folder.
func (t target) stamp() string {
	path := t.path
	if t.listing {
		return fmt.Sprint(In(path))
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return fileStamp(path)
	}
	var all strings.Builder
	// What cannot be listed is left out, and its return counts as a change.
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && name != "." && isHidden(entry):
			return fs.SkipDir
		case isTOML(entry):
			fmt.Fprintln(&all, name, fileStamp(filepath.Join(path, name)))
		}
		return nil
	})
	return all.String()
}

func fileStamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

// Blamed returns the files whose saving may cure an error: those that it points into, the
// rules beside them, and those that it misses, as a message about a file begins with its name.
func Blamed(err error) []string {
	var files []string
	for _, d := range diag.From(err) {
		missing, _, _ := strings.Cut(d.Message, ": ")
		files = append(files, d.File, missing)
	}
	slices.Sort(files)
	for _, file := range slices.Compact(slices.Clone(files)) {
		files = append(files, Beside(file)...)
	}
	return files
}

// Beside returns the TOML files in the folder of a file, or none if there is no such file.
func Beside(file string) []string {
	if !isFile(file) {
		return nil
	}
	return In(filepath.Dir(file))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// In returns the TOML files of a folder.
func In(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // what cannot be listed is left out
	for _, entry := range entries {
		if isTOML(entry) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// isTOML leaves out hidden files, as loading does: editors keep their locks and drafts in them.
func isTOML(entry fs.DirEntry) bool {
	return !entry.IsDir() && !isHidden(entry) && strings.EqualFold(filepath.Ext(entry.Name()), ".toml")
}

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }
