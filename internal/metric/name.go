// Package metric knows what the names of metrics mean, and reads those that a designer defines.
package metric

import (
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
)

// IsShare reports whether a built-in metric is a share of trials, from 0 to 1.
func IsShare(name string) bool {
	switch family, _, _ := strings.Cut(name, "."); family {
	case "win", "decided", "draw", "timeout", "first_mover_wins", "survival", "cleared", "reached", "wiped", "stalled",
		"downed", "downed_before_acting", "downed_from_full", "comeback":
		return true
	}
	return false
}

// IsSeat reports whether a word is the name of a seat, such as a1.
func IsSeat(word string) bool {
	return len(word) > 1 && IsSide(word[:1]) && word[1] != '0' && strings.Trim(word[1:], "0123456789") == ""
}

// IsSide reports whether a word is a or b.
func IsSide(word string) bool { return word == "a" || word == "b" }

// Shadowed reports whether a metric would take a combatant's name for that of a seat or a side.
func Shadowed(combatant string) bool {
	word, _, _ := strings.Cut(combatant, ".")
	return IsSeat(word) || IsSide(word)
}

// OfSeat splits the name of a seat's metric: uses.a1.bolt into uses, a1 and ".bolt".
func OfSeat(name string) (family, seat, rest string, ok bool) {
	family, subject, _ := strings.Cut(name, ".")
	seat, _, _ = strings.Cut(subject, ".")
	return family, seat, subject[len(seat):], IsSeat(seat)
}

// IsTotal reports whether a built-in metric is a sum over the seats of a side or a combatant.
func IsTotal(name string) bool {
	family, subject, _, ofSeat := OfSeat(name)
	return subject != "" && !ofSeat && !OfRoom(family) && (family == "survival" || !IsShare(name)) && !strings.Contains(family, "(")
}

// OfRoom reports whether a family's metrics are named after the rooms of a crawl.
func OfRoom(family string) bool {
	switch family {
	case "reached", "wiped", "stalled", "health", "pool", "standing", "left":
		return true
	}
	return false
}

// AddsUp reports whether a family's sum over several seats means something.
func AddsUp(family string) bool {
	return family != "survival" && family != "damage_per_stamina" && family != "time_to_kill"
}

var percentileName = lazy.Regexp(`^p(\d{1,2}(?:\.\d{1,3})?)\((.+)\)$`)

// Percentile splits a name such as p95(duration). The percentage is above 0 and below 100.
func Percentile(name string) (of string, percent float64, ok bool) {
	m := percentileName().FindStringSubmatch(name)
	if m == nil {
		return "", 0, false
	}
	percent, _ = strconv.ParseFloat(m[1], 64) // it is digits
	return m[2], percent, percent > 0
}
