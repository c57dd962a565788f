package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestLoop(t *testing.T) {
	file, folder := filepath.Join(t.TempDir(), "a.csv"), t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		started := make(chan struct{}, 10)
		first := true
		go Loop(ctx, time.Second, func(ctx context.Context, watch func(...string)) {
			if first { // later rounds name nothing, as when loading fails
				watch(file, folder)
			}
			first = false
			started <- struct{}{}
			<-ctx.Done() // work that only a save ends
		})
		synctest.Wait()
		for _, step := range []struct {
			path, content string
			rounds        int
		}{
			{file, "created", 2},
			{file, "then edited", 3},
			{filepath.Join(folder, "report.html"), "not an input", 3},
			{filepath.Join(folder, "new.toml"), "x = 1", 4},
		} {
			if err := os.WriteFile(step.path, []byte(step.content), 0o666); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Minute)
			if len(started) != step.rounds {
				t.Fatalf("after %q: %d rounds, want %d", step.content, len(started), step.rounds)
			}
		}
	})
}

func TestLoopSeesFilesComeAndGo(t *testing.T) {
	for _, watched := range []string{".", "rules.toml"} {
		t.Chdir(t.TempDir())
		create := func(name string) error { return os.WriteFile(name, []byte("x = 1"), 0o666) }
		if err := create("rules.toml"); err != nil {
			t.Fatal(err)
		}
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			started := make(chan struct{}, 10)
			go Loop(ctx, time.Second, func(_ context.Context, watch func(...string)) {
				watch(watched)
				started <- struct{}{}
			})
			synctest.Wait()
			wantRounds := func(rounds int, after string, err error) {
				t.Helper()
				if time.Sleep(time.Minute); err != nil || len(started) != rounds {
					t.Fatalf("watching %s, after %s: error %v and %d rounds, want %d", watched, after, err, len(started), rounds)
				}
			}
			wantRounds(2, "a new file", create("More.TOML"))
			wantRounds(2, "an editor's lock", create(".#rules.toml"))
			wantRounds(2, "a report", create("out.json"))
			wantRounds(3, "renaming", os.Rename("More.TOML", "less.toml"))
			wantRounds(4, "removing", os.Remove("less.toml"))
		})
	}
}
