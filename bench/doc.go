// Package bench holds the benchmarks, and no code for other packages to use.
// docs/performance.md has the figures and the commands that give them.
package bench
