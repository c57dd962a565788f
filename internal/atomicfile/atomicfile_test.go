package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, writeErr := io.WriteString(w, text)
		return errors.Join(writeErr, err)
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %.20q (%v), want %q", path, got, err, want)
	}
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	old := filepath.Join(dir, "old")
	must(t, Write(old, writing("old", nil)), Check(old), Check(filepath.Join(dir, "checked")))
	for _, path := range []string{old, filepath.Join(dir, "new")} {
		if err := Write(path, writing(strings.Repeat("half", 1<<16), syscall.ENOSPC)); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("got %v, want the full disk", err)
		}
	}
	wantContent(t, old, "old")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLinksAndPermissionsAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "target")
	must(t, os.Symlink("target", link), Write(link, writing("through a dangling link", nil)))
	must(t, os.Chmod(target, 0o600), Write(link, writing("again", nil)))
	wantContent(t, target, "again")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions changed: %v, %v", info, err)
	}
	loop := filepath.Join(dir, "loop")
	must(t, os.Symlink("loop", loop))
	if err := Check(loop); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("got %v for a loop of links", err)
	}
}

func TestCheckNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "is a directory", filepath.Join(dir, "missing", "x"): "there is no folder"} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%s) = %v, want %q", path, err, want)
		}
	}
}

func TestAbandonLeavesNoDraft(t *testing.T) {
	t.Cleanup(func() { drafts.abandoned = false })
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	err := Write(path, func(io.Writer) error {
		Abandon()
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
		return nil
	})
	if later := Write(path, func(io.Writer) error { return nil }); err == nil || later == nil {
		t.Errorf("the write gave %v, and a later one %v", err, later)
	}
}
