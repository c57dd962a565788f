// Package shell writes the commands that reports suggest.
package shell

import (
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
)

var plain = lazy.Regexp(`^[\pL\pN_./:=,+@-]+$`)

// Word returns s as a POSIX shell must be given it, to take it for one argument.
func Word(s string) string {
	if plain().MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Flag returns a flag for each value, each after a space.
func Flag(name string, values ...string) string {
	var all strings.Builder
	for _, value := range values {
		all.WriteString(" " + name + " " + Word(value))
	}
	return all.String()
}
