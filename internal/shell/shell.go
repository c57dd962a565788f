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
