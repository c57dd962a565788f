// Package watch does work again whenever the files that it read are saved.
package watch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Loop calls work, and calls it again after each change to a watched file, until ctx ends.
//
// Work names files, or folders of TOML files, by calling watch, and they stay watched from then
// on, so a round that fails early loses none. A change during a round cancels its context.
func Loop(ctx context.Context, poll time.Duration, work func(ctx context.Context, watch func(paths ...string))) {
	w := watcher{stamps: map[string]string{}}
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
	stamps map[string]string // by path
}

func (w *watcher) add(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range paths {
		if _, known := w.stamps[path]; !known {
			w.stamps[path] = stamp(path)
		}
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
	for path, old := range w.stamps {
		w.stamps[path] = stamp(path)
		changed = changed || w.stamps[path] != old
	}
	return changed
}

// stamp returns text that changes whenever a file does, or a TOML file in a folder.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	if !info.IsDir() {
		return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
	}
	var all strings.Builder
	// What cannot be listed is left out, and its return counts as a change.
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && !entry.IsDir() && filepath.Ext(name) == ".toml" {
			fmt.Fprintln(&all, name, stamp(filepath.Join(path, name)))
		}
		return nil
	})
	return all.String()
}
