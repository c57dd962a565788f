//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestResume runs testdata/unix, whose scripts also have "midway INT|KILL STATUS ARGS...".
// That runs balance, and signals it once it has saved new work in its --checkpoint.
func TestResume(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/unix",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus, "midway": signalMidway},
	})
}

func signalMidway(ts *testscript.TestScript, _ bool, args []string) {
	checkpoint := ts.MkAbs(args[slices.Index(args, "--checkpoint")+1])
	saved := func() []byte {
		text, _ := os.ReadFile(checkpoint) // there is none at first
		_, pieces, _ := bytes.Cut(text, []byte(`"pieces"`))
		return pieces
	}
	before := saved()
	cmd := exec.Command("balance", args[2:]...)
	cmd.Dir = ts.MkAbs(".")
	ts.Check(cmd.Start())
	defer cmd.Process.Kill() //nolint:errcheck // it has ended, unless the test failed
	// Checkpoints go by the clock. Held still most of the time, even a short run lasts for several.
	for deadline := time.Now().Add(time.Minute); bytes.Equal(saved(), before); {
		if time.Now().After(deadline) {
			ts.Fatalf("no work was saved")
		}
		ts.Check(cmd.Process.Signal(syscall.SIGCONT))
		time.Sleep(5 * time.Millisecond)
		ts.Check(cmd.Process.Signal(syscall.SIGSTOP))
		time.Sleep(100 * time.Millisecond)
	}
	ts.Check(cmd.Process.Signal(map[string]os.Signal{"INT": syscall.SIGINT, "KILL": syscall.SIGKILL}[args[0]]))
	ts.Check(cmd.Process.Signal(syscall.SIGCONT))
	err := cmd.Wait()
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != args[1] {
		ts.Fatalf("it ended with %v, want status %s", err, args[1])
	}
}
