// Package shell writes the commands that reports suggest.
package shell

import (
	"regexp"
	"strings"
)

var plain = regexp.MustCompile(`^[\pL\pN_./:=,+@-]+$`)

// Word returns s as a POSIX shell must be given it, to take it for one argument.
func Word(s string) string {
	if plain.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
