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
	"syscall"

	"github.com/balancelab/balancelab/internal/printable"
)

// heapFloor spaces out garbage collections while little is live, as in a wide matrix, whose
// cells are compiled and dropped in turn. It is never touched, so it takes no memory itself.
const heapFloor = 32 << 20

func main() {
	floor := make([]byte, heapFloor)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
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
	err := root.ExecuteContext(ctx)
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	if ctx.Err() != nil {
		fmt.Fprintln(stderr, "interrupted")
		return exitInterrupted
	}
	printError(stderr, err)
	return exitBadInput
}

func printError(w io.Writer, err error) { fmt.Fprintln(w, printable.Lines(err.Error())) }
