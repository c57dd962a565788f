// Balance simulates fights in order to balance a game's rules.
//
// Run "balance help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/progress"
)

// heapFloor spaces out garbage collections while little is live, as in a wide matrix, whose
// cells are compiled and dropped in turn. It is never touched, so it takes no memory itself.
const heapFloor = 32 << 20

// firstHeapGoal is the runtime's, at a percentage of 100.
const firstHeapGoal = 4 << 20

// grace is how long an interrupted command has to save its checkpoint and return. Some work
// cannot be stopped midway, such as one long fight, and the program then ends without it.
const grace = 600 * time.Millisecond

func main() {
	// The floor itself would set off the first collection, which a short command can do without.
	usual := debug.SetGCPercent(100 * 2 * heapFloor / firstHeapGoal)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	floor := make([]byte, heapFloor)
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		atomicfile.Abandon()
		time.AfterFunc(grace/6, func() { os.Exit(int(exitInterrupted)) }) // nobody may be reading
		os.Exit(int(interrupted(os.Stderr)))
	})
	status := balance(ctx, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(floor)
	os.Exit(int(status))
}

// An exitStatus is how the program ends. A command returns one as its error once it has said why.
type exitStatus int

const (
	exitDone        exitStatus = 0
	exitFailed      exitStatus = 1 // an expectation or target failed
	exitBadInput    exitStatus = 2 // also what any other error means
	exitUndecided   exitStatus = 3 // within the trial budget
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// balance runs one command line.
func balance(ctx context.Context, args []string, stdout, stderr io.Writer) exitStatus {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	stopProgress := func() {}
	if isTerminal(stderr) {
		ctx, stopProgress = progress.On(ctx, stderr)
	}
	err := root.ExecuteContext(ctx)
	stopProgress()
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	if ctx.Err() != nil {
		return interrupted(stderr)
	}
	printError(stderr, err)
	return exitBadInput
}

func interrupted(stderr io.Writer) exitStatus {
	fmt.Fprintln(stderr, "interrupted")
	return exitInterrupted
}

func printError(w io.Writer, err error) { fmt.Fprintln(w, printable.Lines(err.Error())) }
