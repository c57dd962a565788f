//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// signalled starts a command line, signals it once it is ready, and wants it to end as interrupted.
func signalled(t *testing.T, line string, signal os.Signal, ready func() bool) {
	t.Helper()
	cmd := exec.Command("balance", strings.Fields(line)...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// The work never ends, so this only keeps a failure from hanging.
	deadline := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer deadline.Stop()
	for began := time.Now(); !ready() && time.Since(began) < time.Minute; {
		time.Sleep(5 * time.Millisecond)
	}
	if err := cmd.Process.Signal(signal); err != nil {
		t.Error(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != int(exitInterrupted) {
		t.Errorf("%s ended with %v", line, err)
	}
}

func TestASignalEndsWorkThatCannotBeStopped(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := syscall.Mkfifo("endless.json", 0o666); err != nil {
		t.Fatal(err)
	}
	signalled(t, "merge endless.json", syscall.SIGTERM, func() bool {
		pipe, err := os.OpenFile("endless.json", os.O_WRONLY|syscall.O_NONBLOCK, 0) // fails until it is being read
		if err == nil {
			t.Cleanup(func() { pipe.Close() })
		}
		return err == nil
	})
}

func TestASignalLeavesTheOldOutputAndNoDraft(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "rules.toml", smallRules)
	save(t, "fight.toml", longDuel(100_000, 50))
	save(t, "out.json", "old")
	drafts := func() []string {
		found, _ := filepath.Glob(".draft-*")
		return found
	}
	signalled(t, "replay fight.toml --out out.json", os.Interrupt, func() bool {
		info, err := os.Stat(strings.Join(drafts(), ""))
		return err == nil && info.Size() > 0
	})
	if text, _ := os.ReadFile("out.json"); string(text) != "old" || drafts() != nil {
		t.Errorf("the file starts %.20q, beside %v", text, drafts())
	}
}
