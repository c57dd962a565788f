//go:build unix

// Package cputime measures processor time, which other programs on the machine
// disturb far less than they do time on the clock.
package cputime

import (
	"syscall"
	"time"
)

// Used returns the processor time that this process has taken so far, on all cores.
func Used() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
